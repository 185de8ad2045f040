#pragma once

#include <string_view>

namespace splinebake::cli {

/// A hash of the sources and the toolchain, made at build time: the same in every copy of a build, and in no other.
std::string_view build_identity();

}  // namespace splinebake::cli
