#pragma once

#include "level_file.hpp"
#include "server.hpp"

// Tells the page what the baker makes of a level and of typed text, so that the page needs no copy of its rules.
namespace splinebake::editor {

/// Reads a level, and describes the part that is being edited: the prefab that `instances` leads to, as indices from
/// the top level inwards ("2 0"), or the level itself if that is empty. Throws InputError. The result is JSON:
///
///     {"settings": [{"depth": {"value": "5", "from": "flags", "name": "", "locked": true}, ...}, ...],
///      "defaults": 0, "lines": [1, 1, 2], "markers": [3], "instances": [0],
///      "groups": [{"kind": "lines", "member": 2, "above": 0, "settings": 4}],
///      "otherSkins": ["skins.json#meadow"], "scatteredPrefabs": ["tree"],
///      "extents": [{"prefab": null, "line": 2, "width": 0.1, "rule": "all"}]}
///
/// The numbers are indices into "settings". "from" is a kind of SettingSource, another key that stands in for this one,
/// or "built-in". A setting is locked if a value written there would be overruled. "extents" says what each line
/// covers, there and in any prefab. One that is solid within has a "rule": a fill rule, or "all". A group is named by
/// one of its members, and by how many steps it lies above that member's own group.
std::string describe_reading(const LevelFile& file, std::string text, std::string_view instances);

/// The body is the key of a setting, or nothing for any number, and on the next line typed text. The reply has its
/// JSON "value". Throws InputError, whose path is "value".
Reply read_typed_value(const Request& request);

}  // namespace splinebake::editor
