#pragma once

#include "formats/import/level_builder.hpp"
#include "formats/import/textures.hpp"

namespace splinebake::formats {

/// Whether a `scatterItem` is the path of a model.
bool names_a_model(std::string_view item);

/// Reads a level's models, once each. Its methods throw InputError.
class Models {
public:
    Models(Files& files, Textures& textures, Budget& budget, Warnings& warnings)
        : files_(files), textures_(textures), budget_(budget), warnings_(warnings) {}

    /// A line that stands for the model that `reference` in `from` names.
    Line line_for(std::string_view reference, const SourceFile& from, Place place);
    /// Asks for copies of the model that the `scatterItem` of a placed line names.
    void scatter(std::size_t host, LevelBuilder& builder);

private:
    Line read(const std::filesystem::path& path, const std::string& name, Place place);

    Files& files_;
    Textures& textures_;
    Budget& budget_;
    Warnings& warnings_;
    std::map<std::pair<const SourceFile*, std::string>, const Line*> by_reference_;
    std::map<std::filesystem::path, Line> by_path_;
    std::map<const Model*, std::uint32_t> scattered_;  ///< Among the level's lines.
};

}  // namespace splinebake::formats
