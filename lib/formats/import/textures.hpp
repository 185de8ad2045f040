#pragma once

#include <map>
#include <string_view>
#include <unordered_map>

#include "formats/import/files.hpp"
#include "formats/settings/overrides.hpp"
#include "level/level.hpp"

namespace splinebake::formats {

/// Adds images to a level, once each, whatever they are called. Its methods throw InputError.
class Textures {
public:
    Textures(Level& level, Files& files, Budget& budget);

    /// The index of the image that `reference` in `from` names.
    int load(std::string_view reference, const SourceFile& from, Place place);
    int add(Texture texture);
    const Texture& operator[](int index) const { return level_.textures[index]; }

private:
    Level& level_;
    Files& files_;
    Budget& budget_;
    std::map<std::pair<const SourceFile*, std::string>, int> by_reference_;
    std::map<std::filesystem::path, int> by_path_;
    std::unordered_multimap<std::size_t, int> by_hash_;
};

/// Refuses bytes that are no whole PNG or JPEG, or too large a one. `name` starts the message.
Texture checked_texture(std::string bytes, std::string_view name, Place place, Transform* upright_to_stored = nullptr);

/// Reads the images that each line's settings name, and adds them to the level and its sources.
void load_textures(Level& level, Files& files, Budget& budget);

}  // namespace splinebake::formats
