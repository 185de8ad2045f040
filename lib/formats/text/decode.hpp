#pragma once

#include <string>

#include "formats/text/place.hpp"

namespace splinebake::formats {

struct DecodedText {
    std::string text;      ///< Valid UTF-8 with no byte-order mark and no zero byte.
    bool guessed = false;  ///< The file was not in the encoding that it declared or implied.
};

/// Undoes gzip and any text encoding. Throws InputError at `file` for binary data and Git LFS pointers.
DecodedText decode(std::string bytes, Place file);

}  // namespace splinebake::formats
