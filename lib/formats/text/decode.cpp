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
/// More undecodable bytes than this mean that the file is not text at all.
constexpr int max_bad_characters = 100;

[[noreturn]] void refuse_binary(Place file) {
    file.fail("format", "the file is not text; save the level as SVG or JSON");
}

void append_within_limit(std::string& text, std::string_view more, std::string_view stage, Place file) {
    if (text.size() + more.size() > max_file_bytes) {
        file.fail("limit", fmt::format("once {}, the file is larger than the size limit of {} MiB; split the level",
                                       stage, max_file_bytes >> 20));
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
            file.fail("format", "the gzip data is damaged or cut short; save the file again");
        }
        append_within_limit(text, {chunk.data(), chunk_bytes - stream.avail_out}, "gzip is unpacked", file);
        if (status == Z_OK) continue;
        if (!std::string_view(bytes).substr(bytes.size() - stream.avail_in).starts_with(gzip_magic)) return text;
        inflateReset(&stream);
    }
}

struct Encoding {
    std::string name;
    std::size_t unit_bytes = 1;
};

/// UTF-16 and UTF-32 show by their byte-order mark, or by the zeros in their first character.
std::optional<Encoding> wide_encoding(std::string_view bytes) {
    if (bytes.size() < 4) return std::nullopt;
    if (bytes.starts_with("\0\0"sv)) return Encoding{"UTF-32BE", 4};
    if (bytes.substr(2, 2) == "\0\0"sv) return Encoding{"UTF-32LE", 4};
    if (bytes.starts_with("\xFE\xFF") || bytes[0] == 0) return Encoding{"UTF-16BE", 2};
    if (bytes.starts_with("\xFF\xFE") || bytes[1] == 0) return Encoding{"UTF-16LE", 2};
    return std::nullopt;
}

/// The encoding that the XML declaration names, in lower case; empty if there is none.
std::string declared_encoding(std::string_view bytes) {
    Scanner start(trimmed(bytes));
    if (!start.take("<?xml")) return {};
    Scanner declaration(start.take_until("?>").value_or(""));
    if (!declaration.take_until("encoding")) return {};
    declaration.take_while([](char c) { return is_space(c) || c == '=' || c == '"' || c == '\''; });
    return lowered(declaration.take_while([](char c) { return is_ascii(c) && is_word_character(c); }));
}

DecodedText transcode(std::string& bytes, const Encoding& from, Place file) {
    iconv_t converter = iconv_open("UTF-8", from.name.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        file.fail("encoding", fmt::format("the encoding {} is unknown; save the file as UTF-8", excerpt(from.name)));
    }
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> closer(converter, iconv_close);
    DecodedText result;
    std::string chunk(chunk_bytes, '\0');
    char* input = bytes.data();
    std::size_t left = bytes.size();
    for (int bad_characters = 0; left > 0;) {
        char* output = chunk.data();
        std::size_t room = chunk_bytes;
        const bool stopped = iconv(converter, &input, &left, &output, &room) == SIZE_MAX && errno != E2BIG;
        append_within_limit(result.text, {chunk.data(), chunk_bytes - room}, "turned into UTF-8", file);
        if (!stopped) continue;
        if (++bad_characters > max_bad_characters) refuse_binary(file);
        append_utf8(result.text, U'\uFFFD');
        result.guessed = true;
        const std::size_t skipped = std::min(left, from.unit_bytes);
        input += skipped;
        left -= skipped;
    }
    if (!is_utf8(result.text)) refuse_binary(file);
    return result;
}

DecodedText to_utf8_text(std::string bytes, Place file) {
    if (const auto wide = wide_encoding(bytes)) return transcode(bytes, *wide, file);
    // Text in another encoding is hardly ever valid UTF-8, while re-saved files often keep an old declaration.
    if (is_utf8(bytes)) return {std::move(bytes)};
    if (bytes.starts_with(utf8_mark)) bytes.erase(0, utf8_mark.size());
    const std::string declared = declared_encoding(bytes);
    const bool undeclared = declared.empty() || declared.starts_with("utf") || declared.ends_with("ascii");
    // Like browsers, take Latin-1 to mean Windows-1252, which adds printable characters to it.
    const bool western =
        undeclared || declared == "iso-8859-1" || declared.starts_with("latin-1") || declared == "latin1";
    DecodedText result = transcode(bytes, {western ? "CP1252" : declared}, file);
    result.guessed = result.guessed || undeclared;
    return result;
}

}  // namespace

DecodedText decode(std::string bytes, Place file) {
    if (bytes.size() > max_file_bytes) {
        file.fail("limit", fmt::format("the file is larger than the size limit of {} MiB; split the level",
                                       max_file_bytes >> 20));
    }
    if (bytes.starts_with(gzip_magic)) bytes = gunzip(bytes, file);
    DecodedText result = to_utf8_text(std::move(bytes), file);
    std::string& text = result.text;
    std::size_t start = 0;
    while (std::string_view(text).substr(start).starts_with(utf8_mark)) start += utf8_mark.size();
    text.erase(0, start);
    // Old tools pad a file with zeros or end it with Ctrl-Z.
    text.resize(text.find_last_not_of("\0\x1A"sv) + 1);
    if (text.starts_with("version https://git-lfs.")) {
        file.fail("format", "the file is a Git LFS pointer, not the level itself; run \"git lfs pull\"");
    }
    if (contains(text, "\0"sv)) refuse_binary(file);
    return result;
}

}  // namespace splinebake::formats
