#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace splinebake::formats {

/// Turns each %HH into its byte.
std::string percent_decoded(std::string_view text);

/// The bytes in a URI that starts with "data:"; nothing if it is malformed.
std::optional<std::string> data_uri_bytes(std::string_view uri);

}  // namespace splinebake::formats
