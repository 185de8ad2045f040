#include "formats/import/textures.hpp"

#include <fmt/format.h>

#include "image/inspect.hpp"
#include "text/strings.hpp"

namespace splinebake::formats {

Textures::Textures(Level& level, Files& files, Budget& budget) : level_(level), files_(files), budget_(budget) {
    for (const Texture& texture : level.textures)
        by_hash_.emplace(std::hash<std::string>{}(texture.bytes), static_cast<int>(by_hash_.size()));
}

int Textures::load(std::string_view reference, const SourceFile& from, Place place) {
    const std::pair key{&from, std::string(reference)};
    if (const auto known = by_reference_.find(key); known != by_reference_.end()) return known->second;
    const std::filesystem::path path = files_.locate(reference, from, place).lexically_normal();
    if (!by_path_.contains(path)) {
        const std::string name = "the texture " + excerpt(reference);
        std::string bytes = files_.read_binary(path, name, place);
        budget_.move_to(place);
        by_path_.emplace(path, add(checked_texture(std::move(bytes), name, place)));
    }
    return by_reference_[key] = by_path_[path];
}

int Textures::add(Texture texture) {
    const std::size_t hash = std::hash<std::string>{}(texture.bytes);
    for (auto [known, end] = by_hash_.equal_range(hash); known != end; ++known) {
        if (level_.textures[known->second].bytes == texture.bytes) return known->second;
    }
    budget_.spend_memory(texture.bytes.size());
    level_.textures.push_back(std::move(texture));
    return by_hash_.emplace(hash, static_cast<int>(level_.textures.size() - 1))->second;
}

Texture checked_texture(std::string bytes, std::string_view name, Place place, Transform* upright_to_stored) {
    const ImageFacts facts = inspect_image(bytes);
    if (!facts.fault.empty())
        place.fail(facts.is_past_limit ? "limit" : "format", fmt::format("{} ", name) + facts.fault);
    if (upright_to_stored != nullptr) *upright_to_stored = facts.upright_to_stored;
    return {std::move(bytes), std::string(facts.media_type), facts.has_alpha, facts.width, facts.height};
}

void load_textures(Level& level, Files& files, Budget& budget) {
    std::optional<Textures> textures;
    const SourceFile* from = nullptr;
    for (Line& line : level.lines) {
        const auto load = [&](const std::optional<std::string>& reference) {
            if (!reference || *reference == "none") return no_texture;
            if (!textures) textures.emplace(level, files, budget);
            if (from == nullptr || from->name != line.location.file) from = &files.named(line.location.file);
            return textures->load(*reference, *from, place_of(line.location));
        };
        if (line.role == Role::cutout) continue;
        line.texture = load(line.settings.texture);
        if (line.fill) line.fill_texture = load(line.settings.fill_texture);
    }
    level.sources = files.paths();
}

}  // namespace splinebake::formats
