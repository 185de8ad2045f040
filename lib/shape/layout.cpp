#include "shape/layout.hpp"

#include "plan/blame.hpp"

namespace splinebake {
namespace {

/// Metres. Lines within it share one grid, so that walls which meet in the drawing meet exactly when stored.
constexpr double shared_grid_reach = 1000;

/// Removes the noise that factoring a matrix leaves, so that equal instances compare equal.
double tidy(double value) { return std::round(value * 0x1p36) * 0x1p-36 + 0.0; }
Vec2 tidy(Vec2 axis) { return {tidy(axis.x), tidy(axis.y)}; }

class Layouter {
public:
    Layouter(const Plan& plan, NodeFreedom freedom) : plan_(plan), freedom_(freedom), placements_(plan.items.size()) {}

    Layout run() {
        for (const Placement& placed : plan_.placed) ++placements_[shape_of(placed)];
        find_cuts();
        result_.parts.reserve(plan_.placed.size());
        result_.moulds.reserve(plan_.items.size());
        for (std::uint32_t index = 0; index < plan_.placed.size(); ++index) place(index);
        const Grid grid = shared_grid();
        result_.clips = Clips(grid);
        for (std::size_t index = 0; index < result_.moulds.size(); ++index) {
            Mould& mould = result_.moulds[index];
            if (!in_prefab_[index]) mould.frame.finest_grid = grid;
            for (Mould* each : {&mould, mould.shared.get()}) {
                if (each != nullptr && each->frame.clip == nullptr)
                    blaming(*mould.item, [&] {
                        each->frame.clip = result_.clips.region_of(each->cuts.clip, each->frame.distortion);
                    });
            }
            // Skinned instances have a mould for each turn, and their colliders must still be alike.
            if (mould.shared && freedom_ == NodeFreedom::scale)
                mould.frame.magnification = std::exchange(mould.shared, nullptr)->frame.magnification;
        }
        return std::move(result_);
    }

private:
    using CutItem = std::pair<std::uint32_t, std::uint32_t>;
    using MouldKey = std::pair<CutItem, std::array<double, 7>>;

    void find_cuts() {
        std::map<CutItem, double> scales;
        for (const Placement& placed : plan_.placed) {
            if (placed.cuts == 0) continue;
            double& scale = scales.try_emplace({placed.item, placed.cuts}, 1).first->second;
            while (scale < plan_.groups.placement(placed.group).largest_stretch() * (1 - 1e-9)) scale *= 2;
        }
        std::vector<std::unique_ptr<Hollow>> hollows;
        result_.is_cutout_used.resize(plan_.cutouts.size());
        for (const Cutout& cutout : plan_.cutouts)
            blaming(plan_.items[cutout.item], [&] { hollows.push_back(hollow_of(cutout)); });
        for (const auto& entry : scales) {
            std::vector<const Hollow*> own;
            const Item& item = plan_.items[entry.first.first];
            blaming(item, [&] {
                for (const std::uint32_t cutout : plan_.cut_lists[entry.first.second]) {
                    own.push_back(hollows[cutout].get());
                    if (!result_.is_cutout_used[cutout]) result_.is_cutout_used[cutout] = takes_from(*own.back(), item);
                }
                cuts_[entry.first] = cuts_of(item, own, entry.second);
            });
        }
    }

    std::uint32_t shape_of(const Placement& placed) const {
        return plan_.items[placed.item].twin.value_or(placed.item);
    }

    MouldKey key_of(const Placement& placed, const Transform& distortion, const Transform& upright = {}) const {
        return {{shape_of(placed), placed.cuts},
                {distortion.x_axis.x, distortion.y_axis.x, distortion.y_axis.y, upright.x_axis.x, upright.x_axis.y,
                 upright.y_axis.x, upright.y_axis.y}};
    }

    /// Splits a placement into what nodes can carry, and a mirror or shear that has to go into the vertices.
    void place(std::uint32_t index) {
        const Placement& placed = plan_.placed[index];
        const Item& item = plan_.items[placed.item];
        Mould fresh{&item,
                    placed.cuts == 0 ? Cuts{item.clip} : cuts_[{placed.item, placed.cuts}],
                    {.magnification = 0, .finest_grid = Grid::reaching(0)}};
        if (item.role == Role::route || fresh.cuts.leave_nothing()) return;

        const Transform placement = plan_.groups.placement(placed.group);
        const bool is_instance = placement != Transform{};
        Part part{.item = &item, .placed = index, .group = placed.group, .body = placed.body};
        Transform& distortion = fresh.frame.distortion;
        if (is_instance) {
            const Transform rest = placement.rigid().inverse() * placement;
            part.scale = {tidy(rest.x_axis.x), tidy(std::abs(rest.y_axis.y))};
            if (!(part.scale.x > 0 && part.scale.y > 0)) return;
            distortion = {.y_axis = {tidy(rest.y_axis.x / rest.x_axis.x), rest.y_axis.y < 0 ? -1.0 : 1.0}};
            part.to_level = placement.rigid() * Transform::scaling(part.scale.x, part.scale.y);
        }
        const bool is_skinned = item.is_skinned();
        // No physics importer sees a model that is not solid, and its copies would be large.
        const NodeFreedom freedom = item.model && !item.solid ? NodeFreedom::scale : freedom_;
        if ((is_instance || placements_[shape_of(placed)] > 1) && (freedom != NodeFreedom::scale || is_skinned)) {
            std::shared_ptr<Mould>& shared = shared_[key_of(placed, distortion)];
            if (!shared) shared = std::make_shared<Mould>(fresh);
            shared->frame.magnification = std::max({shared->frame.magnification, part.scale.x, part.scale.y});
            fresh.shared = shared;
        }
        if (freedom == NodeFreedom::rigid && is_instance) {
            fresh.from_shared = Transform::scaling(part.scale.x, part.scale.y);
            part.to_level = placement.rigid();
        }
        if (freedom != NodeFreedom::scale) part.scale = {1, 1};
        distortion = fresh.from_shared * distortion;
        if (is_skinned) fresh.frame.upright = {tidy(part.to_level.x_axis), tidy(part.to_level.y_axis)};

        part.mould = static_cast<std::uint32_t>(result_.moulds.size());
        if (placements_[shape_of(placed)] > 1)
            part.mould = moulds_.try_emplace(key_of(placed, distortion, fresh.frame.upright), part.mould).first->second;
        if (part.mould == result_.moulds.size()) result_.moulds.push_back(std::move(fresh));
        Mould& mould = result_.moulds[part.mould];
        ++mould.uses;
        mould.frame.magnification = std::max({mould.frame.magnification, part.scale.x, part.scale.y});
        in_prefab_.resize(result_.moulds.size());
        if (is_instance) in_prefab_[part.mould] = true;
        result_.parts.push_back(part);
    }

    Grid shared_grid() const {
        double reach = 0;
        for (std::size_t index = 0; index < result_.moulds.size(); ++index) {
            const Mould& mould = result_.moulds[index];
            const Item& item = *mould.item;
            if (in_prefab_[index] || item.is_image) continue;
            Box knots;
            for (const Subpath& subpath : mould.path()) {
                for (const Knot& knot : subpath.knots) knots.add(knot.position);
            }
            const double furthest = (mould.frame.distortion * item.course.transform).box(knots).reach();
            reach = std::max(reach, furthest + 2 * item.widest);
            if (item.section_reach > 0)
                reach = std::max(reach, item.section_reach + std::max(z_range(item.course.path).reach(), furthest));
        }
        // The margin is for curves that swing out beyond their knots.
        return Grid::reaching(std::min(1.25 * reach, shared_grid_reach));
    }

    const Plan& plan_;
    NodeFreedom freedom_;
    Layout result_;
    std::vector<std::uint32_t> placements_;  ///< For each item.
    std::vector<bool> in_prefab_;            ///< For each mould.
    std::map<CutItem, Cuts> cuts_;
    std::map<MouldKey, std::uint32_t> moulds_;
    std::map<MouldKey, std::shared_ptr<Mould>> shared_;
};

}  // namespace

Layout lay_out(const Plan& plan, NodeFreedom freedom) { return Layouter(plan, freedom).run(); }

}  // namespace splinebake
