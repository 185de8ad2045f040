#pragma once

#include "enclosure/outline.hpp"
#include "level/level.hpp"
#include "pipeline/options.hpp"
#include "scene/baked_level.hpp"

namespace splinebake {

/// A level that is baked and checked, with what outputs derive from it. Each of those is made when first asked for.
class Product {
public:
    /// Throws InputError past a limit.
    Product(Level level, const JobOptions& options);
    Product(const Product&) = delete;
    Product& operator=(const Product&) = delete;

    const BakedLevel& baked() const { return baked_; }
    const GltfOptions& gltf_options() const { return gltf_; }
    /// False if a diagnostic is an error, or with `strict` a warning.
    bool has_passed() const { return has_passed_; }
    const scene::Scene& scene();
    /// Empty unless the options wanted the play area.
    const Outline& outline();

    GltfCounts written;  ///< Of the latest glTF.

private:
    void check_budget(std::size_t max_triangles);

    BakedLevel baked_;
    GltfOptions gltf_;
    bool has_passed_ = false;
    std::optional<scene::Scene> scene_;
    std::optional<Outline> outline_;
};

}  // namespace splinebake
