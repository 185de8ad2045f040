#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "level/level.hpp"

namespace splinebake {

namespace formats::json {
class Observer;
}

/// What becomes of the fills of lines that have no role.
enum class Fills { solid, decor, ignore };
/// The point of an SVG's page that becomes the level's origin.
enum class Origin { top_left, bottom_left, center };

/// A setting given on the command line, as typed: {"--render-width", "renderWidth", "0.2"}.
struct FlagSetting {
    std::string flag;
    std::string key;
    std::string value;
};

struct ReadOptions {
    std::vector<FlagSetting> flags;  ///< Stronger than a file's defaults, weaker than its groups and lines.
    std::vector<std::string> rules;  ///< Each "SELECTOR: key=value, ..."; the strongest source.
    Fills fills = Fills::solid;
    bool name_roles = true;
    Origin origin = Origin::top_left;
    std::optional<double> pixels_per_unit;  ///< Stronger than the file's own.
    std::vector<std::filesystem::path> include_folders;
    std::string page;  ///< The number or the label of the one Inkscape page to read; empty reads all.
    formats::json::Observer* observer = nullptr;  ///< Is told where the settings of a JSON level come from.
    std::optional<Plane> plane;                   ///< Stronger than the file's own.
    bool flat_paint = false;  ///< Gradients and patterns are one colour each, and images are left out.
};

}  // namespace splinebake
