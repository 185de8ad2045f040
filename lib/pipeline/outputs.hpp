#pragma once

#include "pipeline/product.hpp"

namespace splinebake {

/// A kind of file that can be made of a level. No output changes another.
struct OutputFormat {
    std::string_view name;  ///< Also its flag.
    const char* help;
    std::vector<std::string_view>
        suffixes;              ///< A place with one of these is a file. With none, a place is always a folder.
    const char* added_suffix;  ///< That of a file in a folder.
    /// `suffix` is that of the file, in lower case. Throws InputError if the level does not fit the format.
    void (*write)(Product& product, std::string_view suffix, const ByteSink& sink);
    bool needs_play_area = false;
    bool shows_faults = false;  ///< It is written for a level that fails, and not for one that passes.
};

/// The model first.
std::span<const OutputFormat> output_formats();
/// Null if there is none of that name.
const OutputFormat* find_output(std::string_view name);
inline const OutputFormat& model_format() { return output_formats().front(); }

}  // namespace splinebake
