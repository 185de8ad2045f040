#pragma once

#include <string_view>

namespace splinebake::editor {

/// A file of page/, as embedded by the build. Empty if there is none of that name.
std::string_view page_file(std::string_view name);

}  // namespace splinebake::editor
