#pragma once

#include "formats/json/fields.hpp"

namespace splinebake::formats::json {

/// Reads the "points" of a line or a clip's shape, and its further "subpaths". Those too short to draw are left out.
Path read_path(Value owner, const std::optional<Value>& points, const std::optional<Value>& closed,
               const std::optional<Value>& subpaths, Import& reading);

FillRule read_fill_rule(const std::optional<Value>& value);

/// A file's "clips" by name.
using Clips = std::map<std::string, std::shared_ptr<const Clip>>;

/// A clip may refer to those before it.
Clips read_clips(Value object, Import& reading);
/// The clip that `name` refers to; null if there is no name.
std::shared_ptr<const Clip> find_clip(const std::optional<Value>& name, const Clips& clips);

}  // namespace splinebake::formats::json
