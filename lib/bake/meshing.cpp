#include "bake/meshing.hpp"

#include <fmt/format.h>

#include <numeric>

#include "bake/blame.hpp"
#include "bake/shape_builder.hpp"
#include "bake/sweep_builder.hpp"
#include "polygon/region.hpp"
#include "threads/parallel.hpp"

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

class LevelMesher {
public:
    LevelMesher(const Level& level, const BakeOptions& options) : level_(level), options_(options) {}

    LevelMeshes run() {
        result_.parts.reserve(level_.placed.size());
        placements_.resize(level_.lines.size());
        for (const PlacedLine& placed : level_.placed) ++placements_[placed.line];
        for (const PlacedLine& placed : level_.placed) {
            if (level_.lines[placed.line].role != Role::route) place(placed);
        }
        const Grid grid = shared_grid();
        Clips clips(grid);
        for (std::size_t shape = 0; shape < frames_.size(); ++shape) {
            if (!in_prefab_[shape]) frames_[shape].finest_grid = grid;
            blaming(line_of(shape), [&] { settle_frame(shape, clips); });
        }
        build(estimate_work());
        return std::move(result_);
    }

private:
    enum class Meshes { both, seen, solid };
    struct Copy {
        ShapeFrame* frame;
        Transform into_vertices;
    };

    const Line& line_of(std::size_t shape) const { return level_.lines[result_.shapes[shape].line]; }

    void settle_frame(std::size_t shape, Clips& clips) {
        const Line& line = line_of(shape);
        ShapeFrame& frame = frames_[shape];
        frame.clip = clips.region_of(line.clip, frame.distortion);
        if (const auto copy = copies_.find(shape); copy != copies_.end() && copy->second.frame->clip == nullptr)
            copy->second.frame->clip = clips.region_of(line.clip, copy->second.frame->distortion);
        // Skinned instances have a shape for each turn, and their colliders must still be the one that they would
        // share.
        if (const auto alike = skinned_.find(shape); alike != skinned_.end())
            frame.magnification = alike->second->magnification;
    }

    /// Splits a placement into what nodes can carry, and a mirror or shear that has to go into the vertices.
    void place(const PlacedLine& placed) {
        const Transform placement = level_.placement(placed.group);
        const bool is_instance = placement != Transform{};
        Part part{.group = placed.group, .body = level_.body_type(level_.lines[placed.line].body, placed.group)};
        Transform distortion;
        if (is_instance) {
            const Transform frame = rigid_frame(placement);
            const Transform rest = frame.inverse() * placement;
            part.scale = {tidy(rest.x_axis.x), tidy(std::abs(rest.y_axis.y))};
            if (!(part.scale.x > 0 && part.scale.y > 0)) return;
            distortion = {.y_axis = {tidy(rest.y_axis.x / rest.x_axis.x), rest.y_axis.y < 0 ? -1.0 : 1.0}};
            part.to_level = frame * Transform::scaling(part.scale.x, part.scale.y);
        }
        ShapeFrame* shared = nullptr;
        if (is_instance || placements_[placed.line] > 1) {
            shared = &shared_frames_
                          .try_emplace(key_of(placed.line, distortion),
                                       ShapeFrame{distortion, 0, Grid::reaching(0), nullptr, options_.plane})
                          .first->second;
            shared->magnification = std::max({shared->magnification, part.scale.x, part.scale.y});
        }

        Transform into_vertices;
        if (options_.merge_render) {
            into_vertices = std::exchange(part.to_level, {});
            part.scale = {1, 1};
        } else if (profile_of(options_.engine).unscaled_nodes && is_instance) {
            // Physics importers mishandle a scaled collider.
            into_vertices = Transform::scaling(part.scale.x, part.scale.y);
            part.to_level = rigid_frame(placement);
            part.scale = {1, 1};
        }
        const bool is_skinned = level_.lines[placed.line].skin != no_skin;
        part.shape = shape_for(placed.line, into_vertices * distortion, is_skinned ? upright_of(part) : Transform{});
        ShapeFrame& frame = frames_[part.shape];
        const double magnification = std::max(part.scale.x, part.scale.y);
        frame.magnification =
            result_.shapes[part.shape].uses++ == 0 ? magnification : std::max(frame.magnification, magnification);
        if (is_instance && !options_.merge_render) in_prefab_[part.shape] = true;
        if (shared != nullptr && (options_.merge_render || profile_of(options_.engine).unscaled_nodes))
            copies_[part.shape] = {shared, into_vertices};
        else if (shared != nullptr && is_skinned)
            skinned_[part.shape] = shared;
        result_.parts.push_back(part);
    }

    static Transform upright_of(const Part& part) {
        const auto tidied = [](Vec2 axis) { return Vec2{tidy(axis.x), tidy(axis.y)}; };
        return {tidied(part.to_level.x_axis), tidied(part.to_level.y_axis)};
    }

    using ShapeKey = std::pair<std::uint32_t, std::array<double, 7>>;

    static ShapeKey key_of(std::uint32_t line, const Transform& distortion, const Transform& upright = {}) {
        return {line,
                {distortion.x_axis.x, distortion.y_axis.x, distortion.y_axis.y, upright.x_axis.x, upright.x_axis.y,
                 upright.y_axis.x, upright.y_axis.y}};
    }

    std::uint32_t shape_for(std::uint32_t line, const Transform& distortion, const Transform& upright) {
        const auto fresh = static_cast<std::uint32_t>(result_.shapes.size());
        if (placements_[line] > 1 && !options_.merge_render) {
            if (const std::uint32_t known = shapes_.try_emplace(key_of(line, distortion, upright), fresh).first->second;
                known != fresh)
                return known;
        }
        const int skin = level_.lines[line].skin;
        Shape& shape = result_.shapes.emplace_back();
        shape.line = line;
        shape.is_trigger = level_.lines[line].role == Role::trigger;
        shape.depth = level_.lines[line].settings.depth.value_or(default_depth);
        shape.is_floor = level_.lines[line].role == Role::floor;
        if (const Box heights = z_range(level_.lines[line].path); !heights.empty()) {
            shape.lowest_z = heights.low.x;
            shape.highest_z = heights.high.x;
        }
        frames_.push_back({.distortion = distortion,
                           .finest_grid = Grid::reaching(0),
                           .plane = options_.plane,
                           .wants_pieces = options_.wants_convex(shape.is_trigger),
                           .max_convex_vertices = options_.max_convex_vertices,
                           .skin = skin == no_skin ? nullptr : &level_.skins[skin],
                           .upright = upright});
        in_prefab_.push_back(false);
        return fresh;
    }

    Grid shared_grid() const {
        double reach = 0;
        for (const Part& part : result_.parts) {
            if (in_prefab_[part.shape] || line_of(part.shape).is_image) continue;
            const Line& line = line_of(part.shape);
            const double width =
                std::max({line.stroke.width * line.transform.largest_stretch(), default_width,
                          line.settings.render_width.value_or(0), line.settings.collider_width.value_or(0)});
            Box knots;
            for (const Subpath& subpath : line.path) {
                for (const Knot& knot : subpath.knots) knots.add(knot.position);
            }
            reach = std::max(reach, (frames_[part.shape].distortion * line.transform).box(knots).reach() + 2 * width);
            if (const Sweeping sweeping = sweeping_for(line, options_.plane);
                sweeping.follows_heights || sweeping.sweeps_seen) {
                const Recipe recipe = recipe_for(line);
                const double section = std::max(
                    section_box(line, recipe.seen_stroke.value_or(fallback_stroke), SweepUse::seen, options_.plane)
                        .reach(),
                    section_box(line, recipe.solid_stroke.value_or(fallback_stroke), SweepUse::solid, options_.plane)
                        .reach());
                reach = std::max(
                    reach, section + std::max(z_range(line.path).reach(),
                                              (frames_[part.shape].distortion * line.transform).box(knots).reach()));
            }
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
                         {fmt::format("the level needs more than the limit of {:g} million samples, \"{}\" most of all",
                                      max_samples / 1e6, worst.name),
                          "use a larger tolerance, a lower resolution or longer dashes"});
    }

    /// A collider whose placement goes into its vertices is a copy of the one that instances would share. Sampled
    /// afresh, it would round differently, and the same level would answer queries differently from one engine to the
    /// next.
    void copy_solid(std::size_t index, const Copy& copy) {
        ShapeBuilder builder(line_of(index), *copy.frame);
        Shape& shape = result_.shapes[index];
        const Sheet shared = builder.build_solid();
        const Grid grid =
            frames_[index].finest_grid.coarser(Grid::reaching(copy.into_vertices.box(shared.box).reach()));
        Rings rings;
        add_moved(shared.outline, shared.grid, copy.into_vertices, grid, rings);
        shape.solid = mesh_region(polygon_boolean(rings, Inside::positive, grid), grid);
        shape.centres = builder.build_centres();
        for (CentreLine& centre : shape.centres) {
            for (Vec2& point : centre.points) point = copy.into_vertices.point(point);
        }
    }
    void build(const std::vector<double>& work) {
        std::vector<std::pair<std::size_t, Meshes>> tasks;
        const double total = std::accumulate(work.begin(), work.end(), 0.0);
        const auto run = [&](unsigned threads) {
            parallel_for(tasks.size(), threads, [&](std::size_t task) {
                blaming(line_of(tasks[task].first), [&] { build(tasks[task].first, tasks[task].second); });
            });
            tasks.clear();
        };
        const auto add_halves = [&](double least, double most) {
            for (std::size_t shape = 0; shape < work.size(); ++shape) {
                if (work[shape] > least && work[shape] <= most)
                    tasks.insert(tasks.end(), {{shape, Meshes::solid}, {shape, Meshes::seen}});
            }
        };
        // A line that is more than one thread's share has all threads. Other long ones go next, so that no thread is
        // left with one at the end.
        const double share = std::max(work_worth_a_thread, total / std::max(options_.threads, 1U));
        add_halves(share, HUGE_VAL);
        run(options_.threads);
        add_halves(work_worth_a_thread, share);
        for (std::size_t shape = 0; shape < work.size(); ++shape) {
            if (work[shape] <= work_worth_a_thread) tasks.emplace_back(shape, Meshes::both);
        }
        run(total < work_worth_a_thread ? 1 : options_.threads);
    }

    void build(std::size_t index, Meshes meshes) {
        ShapeBuilder builder(line_of(index), frames_[index]);
        Shape& shape = result_.shapes[index];
        // A line with no collider is still meshed, so that the level's size and emptiness are known.
        const bool is_decor = line_of(index).role == Role::decor;
        if (meshes != Meshes::solid && (options_.wants_paint || is_decor)) shape.meshes = builder.build_meshes();
        if (meshes != Meshes::seen) {
            const auto copy = copies_.find(index);
            if (copy != copies_.end() && builder.is_prism()) return copy_solid(index, copy->second);
            builder.build_collider(shape);
            shape.centres = builder.build_centres();
        }
        // The two meshes may be built at once, so only one of them tells of its faults.
        if (meshes == (is_decor ? Meshes::solid : Meshes::seen)) return;
        shape.tight_bend = builder.tight_bend();
        shape.ignores_clip = builder.ignores_clip();
    }

    LevelMeshes result_;
    const Level& level_;
    const BakeOptions& options_;
    std::vector<ShapeFrame> frames_;
    std::vector<bool> in_prefab_;
    std::vector<std::uint32_t> placements_;  ///< For each line.
    std::map<ShapeKey, std::uint32_t> shapes_;
    std::map<ShapeKey, ShapeFrame> shared_frames_;
    std::map<std::size_t, Copy> copies_;                ///< By shape.
    std::map<std::size_t, const ShapeFrame*> skinned_;  ///< By shape, the frame that it would have shared.
};

}  // namespace

LevelMeshes mesh_level(const Level& level, const BakeOptions& options) { return LevelMesher(level, options).run(); }

}  // namespace splinebake
