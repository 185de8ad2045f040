#pragma once

#include "formats/text/place.hpp"

namespace splinebake::formats {

/// A file's text as UTF-8, with no byte-order mark and no zero byte. It undoes gzip, and the encoding that a byte-order
/// mark or an XML declaration names. Throws InputError at `file` for all else, and for a Git LFS pointer.
std::string decode(std::string bytes, Place file);

}  // namespace splinebake::formats
