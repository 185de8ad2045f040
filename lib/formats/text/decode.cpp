#include "formats/text/decode.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <zlib.h>

#include <cerrno>
#include <cstdint>
#include <memory>

#include "formats/limits.hpp"
#include "formats/text/scanner.hpp"

namespace splinebake::formats {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view gzip_magic = "\x1F\x8B";
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::size_t chunk_bytes = std::size_t{1} << 16;

void append_within_limit(std::string& text, std::string_view more, std::string_view stage, Place file) {
    if (text.size() + more.size() > max_file_bytes) {
        file.fail("limit", {fmt::format("once {}, the file is larger than the size limit of {} MiB", stage,
                                        max_file_bytes >> 20),
                            "split the level"});
    }
    text += more;
}

std::string gunzip(std::string& bytes, Place file) {
    z_stream stream{};
    constexpr int gzip_window = MAX_WBITS + 16;
    if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    std::string text;
    std::string chunk(chunk_bytes, '\0');
    while (true) {
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = chunk_bytes;
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            file.fail("format", {"the gzip data is damaged or cut short", "save the file again"});
        }
        append_within_limit(text, {chunk.data(), chunk_bytes - stream.avail_out}, "gzip is unpacked", file);
        if (status == Z_OK) continue;
        if (!std::string_view(bytes).substr(bytes.size() - stream.avail_in).starts_with(gzip_magic)) return text;
        inflateReset(&stream);
    }
}

/// The encoding that a byte-order mark or the XML declaration names, or else UTF-8.
std::string encoding_of(std::string_view bytes) {
    constexpr std::array<std::pair<std::string_view, const char*>, 7> marks{{
        {utf8_mark, "UTF-8"},
        {"\xFF\xFE\0\0"sv, "UTF-32LE"},
        {"\0\0\xFE\xFF"sv, "UTF-32BE"},
        {"\xFF\xFE", "UTF-16LE"},
        {"\xFE\xFF", "UTF-16BE"},
        // A file that declares one of these two has no mark, and its declaration cannot be read as ASCII.
        {"<\0?\0"sv, "UTF-16LE"},
        {"\0<\0?"sv, "UTF-16BE"},
    }};
    for (const auto& [mark, encoding] : marks) {
        if (bytes.starts_with(mark)) return encoding;
    }
    Scanner start(trimmed(bytes));
    Scanner declaration(start.take("<?xml") ? start.take_until("?>").value_or("") : "");
    if (!declaration.take_until("encoding")) return "UTF-8";
    declaration.take_while([](char c) { return is_space(c) || c == '=' || c == '"' || c == '\''; });
    return std::string(declaration.take_while([](char c) { return is_ascii(c) && is_word_character(c); }));
}

/// `before` is the text up to the fault.
[[noreturn]] void refuse_byte(std::string_view before, char byte, const std::string& encoding, Place file) {
    PlaceFinder(before, file.file)
        .at(before.size())
        .fail("encoding",
              {fmt::format("the byte 0x{:02X} here is not text in {}", static_cast<unsigned char>(byte), encoding),
               "save the file as UTF-8"});
}

std::string transcode(std::string& bytes, const std::string& encoding, Place file) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        file.fail("encoding", {fmt::format("the encoding {} is unknown", excerpt(encoding)), "save the file as UTF-8"});
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> closer(converter, iconv_close);

    std::string text;
    std::string chunk(chunk_bytes, '\0');
    char* input = bytes.data();
    for (std::size_t left = bytes.size(); left > 0;) {
        char* output = chunk.data();
        std::size_t room = chunk_bytes;
        const bool stopped = iconv(converter, &input, &left, &output, &room) == SIZE_MAX && errno != E2BIG;
        append_within_limit(text, {chunk.data(), chunk_bytes - room}, "turned into UTF-8", file);
        if (stopped) refuse_byte(text, *input, encoding, file);
    }
    return text;
}

}  // namespace

std::string decode(std::string bytes, Place file) {
    if (bytes.size() > max_file_bytes) {
        file.fail("limit", {fmt::format("the file is larger than the size limit of {} MiB", max_file_bytes >> 20),
                            "split the level"});
    }
    if (bytes.starts_with(gzip_magic)) bytes = gunzip(bytes, file);
    const std::string encoding = encoding_of(bytes);
    const bool starts_as_xml = trimmed(bytes).starts_with('<');
    std::string text = equals_any_case(encoding, "UTF-8") ? std::move(bytes) : transcode(bytes, encoding, file);
    if (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
    if (text.starts_with("version https://git-lfs."))
        file.fail("format", {"the file is a Git LFS pointer, not the level itself", "run \"git lfs pull\""});
    if (contains(text, "\0"sv))
        file.fail("format", {"the file is not text in " + encoding, "save the level as SVG or JSON, in UTF-8"});
    if (const std::size_t valid = utf8_size(text); valid < text.size())
        refuse_byte(std::string_view(text).substr(0, valid), text[valid], encoding, file);
    // A file that was saved again as UTF-8 can keep its old declaration, and then reads as other letters.
    if (!trimmed(text).starts_with('<') && starts_as_xml)
        file.fail("encoding", {"the file is not in " + encoding + ", which it declares", "declare it as UTF-8"});
    return text;
}

}  // namespace splinebake::formats
