#include "formats/import/textures.hpp"

#include "text/strings.hpp"

namespace splinebake::formats {
namespace {

Texture read_texture(std::string content, std::string_view reference, Place place) {
    constexpr std::size_t colour_type_offset = 25;
    Texture texture{std::move(content)};
    const std::string_view bytes = texture.bytes;
    if (bytes.starts_with("\x89PNG\r\n\x1a\n") && bytes.size() > colour_type_offset && contains(bytes, "IEND")) {
        texture.media_type = "image/png";
        texture.has_alpha =
            (bytes[colour_type_offset] & 4) != 0 || contains(bytes.substr(0, bytes.find("IDAT")), "tRNS");
    } else if (bytes.starts_with("\xff\xd8\xff") && contains(bytes, "\xff\xd9")) {
        texture.media_type = "image/jpeg";
    } else {
        const bool is_pointer = bytes.starts_with("version https://git-lfs");
        place.fail("format", "the texture " + excerpt(reference) +
                                 (is_pointer ? " is a Git LFS pointer; run git lfs pull"
                                             : " is no whole PNG or JPEG; save it as one"));
    }
    return texture;
}

}  // namespace

void load_textures(Level& level, Files& files, Budget& budget) {
    std::map<std::pair<std::string, std::string>, int> by_reference;
    std::map<std::filesystem::path, int> by_path;
    for (Line& line : level.lines) {
        const std::optional<std::string>& reference = line.settings.texture;
        if (!reference || *reference == "none") continue;
        const auto [known, is_new] = by_reference.try_emplace({line.location.file, *reference});
        if (is_new) {
            const SourceFile& from = files.named(line.location.file);
            const Place place{&from.name, line.location.line, line.location.column};
            const std::filesystem::path path = files.locate(*reference, from, place).lexically_normal();
            const auto [image, is_unread] = by_path.try_emplace(path, static_cast<int>(level.textures.size()));
            if (is_unread) {
                budget.spend_memory(
                    level.textures.emplace_back(read_texture(files.read(path), *reference, place)).bytes.size());
                level.sources.push_back(path);
            }
            known->second = image->second;
        }
        line.texture = known->second;
    }
}

}  // namespace splinebake::formats
