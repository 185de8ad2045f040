#pragma once

#include "level_file.hpp"

// Tells the page what the baker makes of a level and of typed text, so that the page needs no copy of its rules.
namespace splinebake::editor {

/// Reads a level, and describes the part that is being edited: the prefab that `instances` leads to, as indices from
/// the top level inwards ("2 0"), or the level itself if that is empty. Throws InputError. The result is JSON:
///
///     {"settings": [{"depth": {"value": "5", "from": "flags", "name": "", "locked": true}, ...}, ...],
///      "defaults": 0, "lines": [1, 1, 2], "markers": [3], "areas": [{"prefab": null, "line": 2, "rule": "all"}]}
///
/// The numbers are indices into "settings". "from" is a kind of SettingSource, another key that stands in for this one,
/// or "built-in". A setting is locked if a value written there would be overruled. "areas" lists the lines, there and
/// in any prefab, that are solid within: by a fill rule, or wholly.
std::string describe_reading(const LevelFile& file, std::string text, std::string_view instances);

/// Typed text as the JSON value of the setting `key`, or as any number if `key` is empty. Throws InputError, whose
/// message follows the name of the field.
std::string typed_value(std::string_view key, std::string_view text);

}  // namespace splinebake::editor
