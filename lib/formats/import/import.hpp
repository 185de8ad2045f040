#pragma once

#include "formats/import/files.hpp"
#include "formats/import/level_builder.hpp"
#include "formats/import/models.hpp"
#include "formats/settings/rules.hpp"

namespace splinebake::formats {

/// All that the reading of one level shares, whatever its format.
struct Import {
    Import(const ReadOptions& read_options, FileSource& source)
        : options(read_options),
          flags(parse_flags(options.flags)),
          rules(options.rules, budget),
          files(options.include_folders, budget, source),
          builder(options.fills, budget) {}

    /// Takes what the level's own file says of it as a whole.
    void begin(std::optional<Plane> plane, std::vector<std::string> applied_rules) {
        builder.level().plane = options.plane ? options.plane : plane;
        rules.apply_once(builder.level().applied_rules = std::move(applied_rules));
    }

    const ReadOptions& options;
    Budget budget;
    Warnings warnings;
    Overrides flags;
    Rules rules;
    Files files;
    LevelBuilder builder;
    Textures textures{builder.level(), files, budget};
    Models models{files, textures, budget, warnings};
};

}  // namespace splinebake::formats
