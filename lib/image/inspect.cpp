#include "image/inspect.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "text/strings.hpp"

namespace splinebake {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// Bytes past the end count as zero.
std::uint32_t number_at(std::string_view bytes, std::size_t at, std::size_t size, bool is_big_endian = true) {
    std::uint32_t number = 0;
    for (std::size_t byte = 0; byte < size; ++byte) {
        const std::size_t place = at + (is_big_endian ? byte : size - 1 - byte);
        number = number << 8 | (place < bytes.size() ? static_cast<std::uint8_t>(bytes[place]) : 0U);
    }
    return number;
}

bool take_size(std::uint32_t width, std::uint32_t height, ImageFacts& facts) {
    facts.is_past_limit = std::max(width, height) > max_image_side;
    if (facts.is_past_limit) {
        facts.fault = {fmt::format("has {} x {} pixels, past the limit of {} a side", width, height, max_image_side),
                       "scale it down"};
        return false;
    }
    facts.width = static_cast<int>(width);
    facts.height = static_cast<int>(height);
    return width > 0 && height > 0;
}

/// Checksums catch damage. This catches pixels that were never there, by unpacking the first of them.
bool starts_with_pixels(const std::vector<std::string_view>& chunks, std::uint64_t least_size) {
    constexpr std::uint64_t most_unpacked = 1 << 18;
    constexpr std::uint64_t best_compression = 1032;
    std::vector<Bytef> unpacked(static_cast<std::size_t>(std::min(least_size, most_unpacked)));
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    stream.next_out = unpacked.data();
    stream.avail_out = static_cast<uInt>(unpacked.size());
    std::uint64_t packed = 0;
    int status = Z_OK;
    for (const std::string_view chunk : chunks) {
        packed += chunk.size();
        if (status != Z_OK || stream.avail_out == 0 || chunk.empty()) continue;
        stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(chunk.data()));
        stream.avail_in = static_cast<uInt>(chunk.size());
        status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    return stream.avail_out == 0 && packed * best_compression >= least_size;
}

bool inspect_png(std::string_view bytes, ImageFacts& facts) {
    constexpr std::array<std::uint32_t, 7> channels{1, 0, 3, 1, 2, 0, 4};
    const std::uint32_t color_type = number_at(bytes, 25, 1);
    if (bytes.size() < 33 || bytes.substr(12, 4) != "IHDR" || color_type >= channels.size() ||
        !take_size(number_at(bytes, 16, 4), number_at(bytes, 20, 4), facts))
        return false;
    const std::uint64_t row_bits = std::uint64_t{number_at(bytes, 24, 1)} * channels[color_type] * facts.width;
    facts.has_alpha = (color_type & 4) != 0;
    std::vector<std::string_view> pixels;
    for (bytes.remove_prefix(png_signature.size()); bytes.size() >= 12;) {
        const std::size_t size = number_at(bytes, 0, 4);
        if (size > bytes.size() - 12) break;
        const std::string_view type = bytes.substr(4, 4);
        if (type == "IEND") return row_bits > 0 && starts_with_pixels(pixels, (1 + row_bits / 8) * facts.height);
        // Readers pass over a damaged chunk whose name starts in lower case.
        const bool is_critical = type[0] < 'a';
        if (is_critical && crc32(0, reinterpret_cast<const Bytef*>(type.data()), static_cast<uInt>(size + 4)) !=
                               number_at(bytes, size + 8, 4))
            break;
        facts.has_alpha = facts.has_alpha || type == "tRNS";
        if (type == "IDAT") pixels.push_back(bytes.substr(8, size));
        bytes.remove_prefix(size + 12);
    }
    return false;
}

Transform exif_orientation(std::string_view tiff) {
    constexpr std::uint32_t orientation_tag = 0x112;
    const auto number = [&](std::size_t at, std::size_t size) {
        return number_at(tiff, at, size, tiff.starts_with("MM"));
    };
    const std::size_t table = std::min<std::size_t>(number(4, 4), tiff.size());
    for (std::size_t entry = 0; entry < number(table, 2); ++entry) {
        if (number(table + 2 + 12 * entry, 2) != orientation_tag) continue;
        const std::uint32_t way = number(table + 10 + 12 * entry, 2);
        Transform result = way >= 5 && way <= 8 ? Transform{{0, 1}, {1, 0}} : Transform{};
        if (way == 2 || way == 3 || way == 7 || way == 8) result = Transform{{-1, 0}, {0, 1}, {1, 0}} * result;
        if (way == 3 || way == 4 || way == 6 || way == 7) result = Transform{{1, 0}, {0, -1}, {0, 1}} * result;
        return result;
    }
    return {};
}

/// What a JPEG's segments have defined so far. Decoders give up on a fault in these, and put up with one in the pixels.
class JpegTables {
public:
    bool add_quantisers(std::string_view segment) {
        while (!segment.empty()) {
            const std::uint32_t kind = number_at(segment, 0, 1);
            const std::size_t size = kind < 16 ? 65 : 129;
            if ((kind & 0xec) != 0 || segment.size() < size) return false;
            quantisers_ |= 1U << (kind & 3);
            segment.remove_prefix(size);
        }
        return true;
    }

    static bool are_huffman_tables(std::string_view segment) {
        while (!segment.empty()) {
            const std::uint32_t kind = number_at(segment, 0, 1);
            std::size_t count = 0;
            std::size_t codes_used = 0;
            for (std::size_t bits = 1; bits <= 16; ++bits) {
                count += number_at(segment, bits, 1);
                codes_used += std::size_t{number_at(segment, bits, 1)} << (16 - bits);
            }
            if ((kind & 0xec) != 0 || count > 256 || codes_used >= 1 << 16 || segment.size() < 17 + count) return false;
            if (kind < 16 &&
                std::ranges::any_of(segment.substr(17, count), [](unsigned char bits) { return bits > 15; }))
                return false;
            segment.remove_prefix(17 + count);
        }
        return true;
    }

    bool add_frame(std::string_view segment) {
        const std::uint32_t count = number_at(segment, 5, 1);
        if (!components_.empty() || number_at(segment, 0, 1) != 8 || count == 0 || count > 4 ||
            segment.size() != 6 + 3 * count)
            return false;
        for (std::size_t at = 6; at < segment.size(); at += 3) {
            const std::uint32_t sampling = number_at(segment, at + 1, 1);
            if (sampling / 16 - 1 > 3 || sampling % 16 - 1 > 3 || number_at(segment, at + 2, 1) > 3) return false;
            components_[segment[at]] = 1U << number_at(segment, at + 2, 1);
        }
        return true;
    }

    bool suffice_for(std::string_view scan) const {
        const std::uint32_t count = number_at(scan, 0, 1);
        if (count == 0 || count > 4 || scan.size() != 4 + 2 * count) return false;
        for (std::size_t at = 1; at < 2 * std::size_t{count}; at += 2) {
            const auto component = components_.find(scan[at]);
            if (component == components_.end() || (component->second & quantisers_) == 0 || (scan[at + 1] & 0xcc) != 0)
                return false;
        }
        return true;
    }

private:
    std::uint32_t quantisers_ = 0;
    std::map<char, std::uint32_t> components_;  ///< Each with the bit of its quantiser.
};

bool inspect_jpeg(std::string_view bytes, ImageFacts& facts) {
    constexpr std::string_view exif{"Exif\0\0", 6};
    constexpr std::uint32_t huffman = 0xc4, end = 0xd9, scan = 0xda, quantisers = 0xdb;
    JpegTables tables;
    bool has_scan = false;
    // Readers skip stray bytes between segments, and so this skips the pixels.
    for (std::size_t at = 2; (at = bytes.find_first_not_of('\xff', bytes.find('\xff', at))) < bytes.size();) {
        const std::uint32_t marker = number_at(bytes, at, 1);
        if (marker == end) return has_scan;
        if (marker <= 1 || marker >> 3 == 0xd0 >> 3) continue;
        const std::size_t size = number_at(bytes, at + 1, 2);
        if (marker < 0xc0 || size < 2 || size >= bytes.size() - at) break;
        const std::string_view segment = bytes.substr(at + 3, size - 2);
        at += 1 + size;
        if (segment.starts_with(exif)) facts.upright_to_stored = exif_orientation(segment.substr(exif.size()));
        has_scan = has_scan || marker == scan;
        // Browsers and engines read no lossless, hierarchical or arithmetic coding.
        const bool is_sound = marker == scan         ? tables.suffice_for(segment)
                              : marker == quantisers ? tables.add_quantisers(segment)
                              : marker == huffman    ? JpegTables::are_huffman_tables(segment)
                              : marker <= 0xc2 ? take_size(number_at(segment, 3, 2), number_at(segment, 1, 2), facts) &&
                                                     tables.add_frame(segment)
                                               : marker > 0xcf;
        if (!is_sound) break;
    }
    return false;
}

}  // namespace

ImageFacts inspect_image(std::string_view bytes) {
    ImageFacts facts;
    const bool is_png = bytes.starts_with(png_signature);
    if (is_png || bytes.starts_with("\xff\xd8\xff")) {
        facts.media_type = is_png ? "image/png" : "image/jpeg";
        if (!(is_png ? inspect_png(bytes, facts) : inspect_jpeg(bytes, facts)) && facts.fault.empty())
            facts.fault = {"is damaged or cut short", "save it again"};
    } else {
        facts.fault = bytes.starts_with("version https://git-lfs")
                          ? Message{"is a Git LFS pointer", "run git lfs pull"}
                          : Message{"is no whole PNG or JPEG", "save it as one"};
    }
    return facts;
}

}  // namespace splinebake
