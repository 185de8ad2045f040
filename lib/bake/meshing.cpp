#include "bake/meshing.hpp"

#include <fmt/format.h>

#include <numeric>

#include "bake/shape_builder.hpp"
#include "platform/parallel.hpp"

namespace splinebake {
namespace {

/// Past this, the meshes would not fit a GLB file's 4 GiB.
constexpr double max_samples = 32e6;
/// Metres. Lines within it share one grid, so that walls which meet in the drawing meet exactly when stored.
constexpr double shared_grid_reach = 1000;
/// Samples. Less work than this is done before another thread has started.
constexpr double work_worth_a_thread = 4000;

/// Removes the noise that factoring a matrix leaves, so that equal instances compare equal.
double tidy(double value) { return std::round(value * 0x1p36) * 0x1p-36 + 0.0; }

void find_heights(const Line& line, Shape& shape) {
    Box range;
    for (const Subpath& subpath : line.path) {
        if (subpath.profile.empty()) range.add(Vec2{});
        for (std::size_t knot = 0; knot < subpath.profile.size(); ++knot) {
            const KnotProfile& from = subpath.profile[knot];
            const KnotProfile& to = subpath.profile[subpath.knot_after(knot)];
            range.add(Vec2{from.z});
            if (knot >= subpath.span_count()) continue;
            const Cubic heights{{from.z}, {from.z + from.leaving_z}, {to.z + to.arriving_z}, {to.z}};
            heights.for_each_extreme([&](double t) { range.add(heights.at(t)); });
        }
    }
    shape.lowest_z = range.empty() ? 0 : range.low.x;
    shape.highest_z = range.empty() ? 0 : range.high.x;
}

class LevelMesher {
public:
    LevelMesher(BakedLevel& baked, const BakeOptions& options)
        : baked_(baked), level_(baked.level), options_(options) {}

    void run() {
        baked_.parts.reserve(level_.placed.size());
        placements_.resize(level_.lines.size());
        for (const PlacedLine& placed : level_.placed) ++placements_[placed.line];
        for (const PlacedLine& placed : level_.placed) place(placed);
        const Grid grid = shared_grid();
        Clips clips(grid);
        for (std::size_t shape = 0; shape < frames_.size(); ++shape) {
            if (!in_prefab_[shape]) frames_[shape].finest_grid = grid;
            blaming_line(shape, [&] { frames_[shape].clip = clips.region_of(line_of(shape).clip); });
        }
        build(estimate_work());
    }

private:
    enum class Meshes { both, paints, solid };

    const Line& line_of(std::size_t shape) const { return level_.lines[baked_.shapes[shape].line]; }

    template <class Work>
    void blaming_line(std::size_t shape, Work work) const {
        try {
            work();
        } catch (const TooComplex& error) {
            throw InputError(line_of(shape).location, "limit",
                             fmt::format("in \"{}\", {}", line_of(shape).name, error.what()));
        }
    }

    /// Splits a placement into what nodes can carry, and a mirror or shear that has to go into the vertices.
    void place(const PlacedLine& placed) {
        const Transform placement = level_.placement(placed.group);
        const bool in_prefab = placement != Transform{} && !options_.merge_render;
        Part part{.group = placed.group};
        Transform distortion = placement;
        if (in_prefab) {
            const Transform frame = rigid_frame(placement);
            const Transform rest = frame.inverse() * placement;
            part.scale = {tidy(rest.x_axis.x), tidy(std::abs(rest.y_axis.y))};
            if (!(part.scale.x > 0 && part.scale.y > 0)) return;
            distortion = {.y_axis = {tidy(rest.y_axis.x / rest.x_axis.x), rest.y_axis.y < 0 ? -1.0 : 1.0}};
            // Physics importers mishandle a scaled collider.
            if (options_.engine != Engine::generic) {
                distortion = Transform::scaling(part.scale.x, part.scale.y) * distortion;
                part.scale = {1, 1};
            }
            part.to_level = frame * Transform::scaling(part.scale.x, part.scale.y);
        }
        part.shape = shape_for(placed.line, distortion);
        ShapeFrame& frame = frames_[part.shape];
        const double magnification = std::max(part.scale.x, part.scale.y);
        frame.magnification =
            baked_.shapes[part.shape].uses++ == 0 ? magnification : std::max(frame.magnification, magnification);
        if (in_prefab) in_prefab_[part.shape] = true;
        baked_.parts.push_back(part);
    }

    std::uint32_t shape_for(std::uint32_t line, const Transform& distortion) {
        const auto fresh = static_cast<std::uint32_t>(baked_.shapes.size());
        if (placements_[line] > 1 && !options_.merge_render) {
            const std::tuple key{line, distortion.x_axis.x, distortion.y_axis.x, distortion.y_axis.y};
            if (const std::uint32_t known = shapes_.try_emplace(key, fresh).first->second; known != fresh) return known;
        }
        Shape& shape = baked_.shapes.emplace_back();
        shape.line = line;
        shape.depth = level_.lines[line].settings.depth.value_or(default_depth);
        find_heights(level_.lines[line], shape);
        frames_.push_back({.distortion = distortion, .finest_grid = Grid::reaching(0)});
        in_prefab_.push_back(false);
        return fresh;
    }

    Grid shared_grid() const {
        double reach = 0;
        for (const Part& part : baked_.parts) {
            if (in_prefab_[part.shape]) continue;
            const Line& line = baked_.line_of(part);
            const double width =
                std::max({line.stroke.width * line.transform.largest_stretch(), default_width,
                          line.settings.render_width.value_or(0), line.settings.collider_width.value_or(0)});
            Box knots;
            for (const Subpath& subpath : line.path) {
                for (const Knot& knot : subpath.knots) knots.add(knot.position);
            }
            reach = std::max(reach, (frames_[part.shape].distortion * line.transform).box(knots).reach() + 2 * width);
        }
        // The margin is for curves that swing out beyond their knots.
        return Grid::reaching(std::min(1.25 * reach, shared_grid_reach));
    }

    std::vector<double> estimate_work() const {
        std::vector<double> work(frames_.size());
        const unsigned threads = frames_.size() > 500 ? options_.threads : 1;
        parallel_for(work.size(), threads, [&](std::size_t shape) {
            work[shape] = ShapeBuilder(line_of(shape), frames_[shape]).estimate_work();
        });
        if (std::accumulate(work.begin(), work.end(), 0.0) <= max_samples) return work;
        const Line& worst =
            line_of(static_cast<std::size_t>(std::max_element(work.begin(), work.end()) - work.begin()));
        throw InputError(worst.location, "limit",
                         fmt::format("the level needs more than the limit of {:g} million samples, \"{}\" most of all; "
                                     "use a larger tolerance, a lower resolution or longer dashes",
                                     max_samples / 1e6, worst.name));
    }

    void build(const std::vector<double>& work) {
        std::vector<std::pair<std::size_t, Meshes>> tasks;
        // Long lines go first, each on two threads, so that no thread is left with one at the end.
        for (std::size_t shape = 0; shape < work.size(); ++shape) {
            if (work[shape] > work_worth_a_thread)
                tasks.insert(tasks.end(), {{shape, Meshes::solid}, {shape, Meshes::paints}});
        }
        for (std::size_t shape = 0; shape < work.size(); ++shape) {
            if (work[shape] <= work_worth_a_thread) tasks.emplace_back(shape, Meshes::both);
        }
        const bool is_small = std::accumulate(work.begin(), work.end(), 0.0) < work_worth_a_thread;
        parallel_for(tasks.size(), is_small ? 1 : options_.threads, [&](std::size_t task) {
            const std::size_t shape = tasks[task].first;
            const Meshes meshes = tasks[task].second;
            blaming_line(shape, [&] {
                ShapeBuilder builder(line_of(shape), frames_[shape]);
                // A line with no collider is still meshed, so that the level's size and emptiness are known.
                const bool wants_paint = options_.wants_paint || line_of(shape).role == Role::decor;
                if (meshes != Meshes::solid && wants_paint) baked_.shapes[shape].paints = builder.build_paints();
                if (meshes != Meshes::paints) baked_.shapes[shape].solid = builder.build_solid();
            });
        });
    }

    BakedLevel& baked_;
    const Level& level_;
    const BakeOptions& options_;
    std::vector<ShapeFrame> frames_;
    std::vector<bool> in_prefab_;
    std::vector<std::uint32_t> placements_;  ///< For each line.
    std::map<std::tuple<std::uint32_t, double, double, double>, std::uint32_t> shapes_;
};

}  // namespace

void mesh_lines(BakedLevel& baked, const BakeOptions& options) { LevelMesher(baked, options).run(); }

}  // namespace splinebake
