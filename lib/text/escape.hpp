#pragma once

#include <string>
#include <string_view>

// Ways to put a user's text into a file so that it stays text.
namespace splinebake {

/// For the content of an XML element or a quoted attribute.
std::string xml_text(std::string_view text);

/// With control characters written out, so that text cannot start a new line or drive a terminal.
std::string printable(std::string_view text);

/// Bytes as a URI that holds them.
std::string data_uri(std::string_view media_type, std::string_view bytes);

}  // namespace splinebake
