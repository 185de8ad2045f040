#include "formats/read.hpp"

#include "formats/import/import.hpp"
#include "formats/import/textures.hpp"
#include "formats/json/reader.hpp"
#include "formats/json/skins.hpp"
#include "formats/settings/slips.hpp"
#include "formats/svg/reader.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

using namespace formats;

bool is_svg(const SourceFile& file) {
    const std::string_view text = trimmed(file.text);
    if (text.empty()) file.place().fail("format", {"the file is empty", "save the level again"});
    const std::string suffix = lower_case_suffix(file.path);
    if (suffix == ".svg" || suffix == ".svgz") return true;
    if (suffix == ".json") return false;
    if (!contains("<{[/", text.substr(0, 1))) {
        file.place().fail("format", {"the file is neither SVG nor JSON", "save the level as one of them"});
    }
    return text.front() == '<';
}

void check_scale(const ReadOptions& options) {
    if (options.pixels_per_unit && !svg::is_sensible_scale(*options.pixels_per_unit)) {
        Place{}.fail("setting", "--pixels-per-unit must be " + std::string(svg::sensible_scale));
    }
}

Level read_file_of_level(const SourceFile& file, Import& reading) {
    if (is_svg(file)) {
        svg::read(file, reading);
        json::settle_skins(nullptr, file, reading);
    } else {
        json::read(file, reading);
    }
    reading.rules.report(reading.warnings, file.place());
    Level level = std::move(reading.builder.level());
    level.file = file.name;
    level.pixels_per_unit = reading.options.pixels_per_unit.value_or(level.pixels_per_unit);
    warn_of_physics_slips(level, reading.warnings);
    load_textures(level, reading.files, reading.budget);
    level.sought = reading.files.sought();
    level.missing = reading.files.missing();
    level.file_names = reading.files.names();
    level.warnings = reading.warnings.take();
    return level;
}

}  // namespace

void validate(const ReadOptions& options) {
    check_scale(options);
    Budget budget;
    parse_flags(options.flags);
    [[maybe_unused]] const Rules rules(options.rules, budget);
}

Level parse_level(std::string bytes, const std::filesystem::path& path, const ReadOptions& options, FileSource& files) {
    check_scale(options);
    Import reading(options, files);
    try {
        return read_file_of_level(reading.files.add(std::move(bytes), path), reading);
    } catch (InputError& error) {
        error.sought = reading.files.sought();
        throw;
    }
}

}  // namespace splinebake
