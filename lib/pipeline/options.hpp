#pragma once

#include "bake/options.hpp"
#include "formats/options.hpp"
#include "output/gltf/write.hpp"

namespace splinebake {

/// All that flags can say about one level.
struct JobOptions {
    ReadOptions read;
    BakeOptions bake;
    GltfOptions gltf;
    bool strict = false;            ///< A warning fails the level.
    std::size_t max_triangles = 0;  ///< 0 is no budget.
    bool always_preview = false;    ///< Otherwise only a level that fails gets a preview.
    bool force = false;             ///< Bake even what is up to date.
    /// Stands for all the other options and the program's version. Empty turns off up-to-date checks.
    std::string fingerprint;
    bool is_last_job = false;  ///< The program ends after it, so its memory need not be freed.
};

}  // namespace splinebake
