#pragma once

#include "output/tscn/write.hpp"
#include "pipeline/product.hpp"

namespace splinebake {

/// Where the bytes of one output go.
struct Outlet {
    std::string suffix;  ///< Which kind is wanted, in lower case.
    std::string name;    ///< Of the file, without that.
    ByteSink sink;
    SideFileSink add_file;
};

/// A kind of file that can be made of a level. No output changes another.
struct OutputFormat {
    std::string_view name;  ///< Also its flag.
    const char* help;
    std::vector<std::string_view>
        suffixes;              ///< A place with one of these is a file. With none, a place is always a folder.
    const char* added_suffix;  ///< That of a file in a folder.
    /// Throws InputError if the level does not fit the format.
    void (*write)(Product& product, const Outlet& outlet);
    bool is_plan = false;
    bool shows_faults = false;  ///< It is written for a level that fails, and not for one that passes.

    bool needs_play_area(std::string_view suffix) const { return is_plan || suffix == ".level2d" || suffix == ".tscn"; }
};

/// The model first.
std::span<const OutputFormat> output_formats();
/// Null if there is none of that name.
const OutputFormat* find_output(std::string_view name);
inline const OutputFormat& model_format() { return output_formats().front(); }

}  // namespace splinebake
