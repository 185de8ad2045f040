#include "pipeline/product.hpp"

#include <fmt/format.h>

#include "bake/bake.hpp"
#include "scene/builder.hpp"

namespace splinebake {

Product::Product(Level level, const JobOptions& options) : gltf_(options.gltf) {
    gltf_.threads = options.bake.threads;
    baked_ = bake(std::move(level), options.bake);
    if (options.max_triangles > 0) check_budget(options.max_triangles);
    const auto fails = [&](const Diagnostic& each) {
        return each.severity == Severity::error || (options.strict && each.severity == Severity::warning);
    };
    has_passed_ = std::none_of(baked_.diagnostics.begin(), baked_.diagnostics.end(), fails);
}

const scene::Scene& Product::scene() { return scene_ ? *scene_ : scene_.emplace(make_scene(baked_)); }

const Outline& Product::outline() {
    return outline_ ? *outline_ : outline_.emplace(baked_.play_area ? make_outline(*baked_.play_area) : Outline{});
}

void Product::check_budget(std::size_t max_triangles) {
    const auto [render, collider] = count_triangles(scene());
    if (render + collider <= max_triangles) return;
    baked_.diagnostics.push_back(
        {Severity::error,
         "max-triangles",
         {fmt::format(
              "the level has {} triangles ({} render, {} collider), over the budget of {} set by --max-triangles",
              render + collider, render, collider, max_triangles),
          {"use a larger --tolerance or --collider-tolerance", "--tolerance"}},
         {baked_.plan.file}});
}

}  // namespace splinebake
