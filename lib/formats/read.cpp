#include "formats/read.hpp"

#include "formats/import/import.hpp"
#include "formats/import/textures.hpp"
#include "formats/json/reader.hpp"
#include "formats/settings/slips.hpp"
#include "formats/svg/reader.hpp"
#include "formats/text/strings.hpp"
#include "platform/files.hpp"

namespace splinebake {
namespace {

using namespace formats;

bool is_svg(const SourceFile& file) {
    const std::string_view text = trimmed(file.text);
    if (text.empty()) file.place().fail("format", "the file is empty; save the level again");
    const std::string suffix = lower_case_suffix(file.path);
    if (suffix == ".svg" || suffix == ".svgz") return true;
    if (suffix == ".json") return false;
    if (!contains("<{[/", text.substr(0, 1))) {
        file.place().fail("format", "the file is neither SVG nor JSON; save the level as one of them");
    }
    return text.front() == '<';
}

void check_scale(const ReadOptions& options) {
    if (options.pixels_per_unit && !svg::is_sensible_scale(*options.pixels_per_unit)) {
        Place{}.fail("setting", "--pixels-per-unit must be " + std::string(svg::sensible_scale));
    }
}

Level read_file_of_level(const SourceFile& file, Import& import) {
    if (is_svg(file)) {
        svg::read(file, import);
    } else {
        json::read(file, import);
    }
    import.rules.report(import.warnings, file.place());
    Level level = std::move(import.builder.level());
    level.file = file.name;
    warn_of_physics_slips(level, import.warnings);
    level.sources = import.files.paths();
    load_textures(level, import.files, import.budget);
    level.sought = import.files.sought();
    level.warnings = import.warnings.take();
    return level;
}

}  // namespace

void validate(const ReadOptions& options) {
    check_scale(options);
    [[maybe_unused]] const Import parsed_options(options);
}

Level read_level(const std::filesystem::path& path, const ReadOptions& options) {
    return parse_level(read_bytes(path), path, options);
}

Level parse_level(std::string bytes, const std::filesystem::path& path, const ReadOptions& options) {
    check_scale(options);
    Import import(options);
    try {
        return read_file_of_level(import.files.add(std::move(bytes), path), import);
    } catch (InputError& error) {
        error.sought = import.files.sought();
        throw;
    }
}

}  // namespace splinebake
