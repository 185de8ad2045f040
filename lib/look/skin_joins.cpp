#include "look/skin_joins.hpp"

#include "geometry/disjoint_sets.hpp"
#include "look/finisher.hpp"
#include "look/neighbours.hpp"
#include "plan/blame.hpp"
#include "polygon/region.hpp"

namespace splinebake {
namespace {

/// Metres. A gap no wider was not meant.
constexpr double widest_crack = 0.002;
/// In widths of a strip, which follows its outline no more closely.
constexpr double contour_slack = 0.06;

const Coating* skinned_coating(const Item& item) {
    const auto found = std::ranges::find_if(item.look, [](const Coating& each) {
        return std::holds_alternative<Skinned>(each.finish) && !(each.figure.swept && each.figure.nib);
    });
    return found == item.look.end() || !item.solid || !is_solid(item.role) ? nullptr : &*found;
}

Grid grid_round(const Layout& layout, const std::vector<Look>& looks) {
    Box box;
    for (const Part& part : layout.parts) {
        for (const Visual& visual : looks[part.mould]) box.add(part.to_level.box(visual.box()));
    }
    return Grid::reaching(box.empty() ? 0 : box.reach());
}

class SkinJoiner {
public:
    SkinJoiner(const Plan& plan, const Layout& layout, const std::vector<Look>& looks)
        : plan_(plan),
          layout_(layout),
          grid_(grid_round(layout, looks)),
          neighbours_(plan, layout, looks, grid_),
          sets_(layout.parts.size()),
          bars_(layout.parts.size()) {}

    std::vector<Refit> run() {
        std::vector<std::uint32_t> skinned;
        for (std::uint32_t part = 0; part < layout_.parts.size(); ++part) {
            if (skinned_coating(item_of(part)) != nullptr && !neighbours_.box_of(part).empty()) skinned.push_back(part);
        }
        for (const std::uint32_t part : skinned) blaming(item_of(part), [&] { join_earlier(part); });
        std::map<std::uint32_t, std::vector<std::uint32_t>> groups;
        for (const std::uint32_t part : skinned) groups[sets_.find(part)].push_back(part);
        for (const auto& group : groups) blaming(item_of(group.first), [&] { refit(group.second); });
        return std::move(refits_);
    }

private:
    const Mould& mould_of(std::uint32_t part) const { return layout_.moulds[layout_.parts[part].mould]; }
    const Item& item_of(std::uint32_t part) const { return *mould_of(part).item; }
    double scale_of(std::uint32_t part) const {
        return (layout_.parts[part].to_level * mould_of(part).frame.distortion).mean_stretch() *
               item_of(part).course.plan_scale;
    }

    bool wear_the_same(std::uint32_t one, std::uint32_t other) const {
        const auto facts_of = [&](std::uint32_t part) {
            const Item& item = item_of(part);
            const Coating& coating = *skinned_coating(item);
            const auto& finish = std::get<Skinned>(coating.finish);
            const double z = plan_.groups.z(layout_.parts[part].group) + z_range(item.course.path).low.x;
            return std::tuple(finish.skin.get(), finish.bevel, coating.coat, coating.figure.span.bottom + z,
                              coating.figure.span.top + z, std::round(scale_of(part) * 1e6),
                              plan_.identity_of(plan_.placed[layout_.parts[part].placed]));
        };
        return skinned_coating(item_of(other)) != nullptr && !has_slope(item_of(one).course.path) &&
               !has_slope(item_of(other).course.path) && facts_of(one) == facts_of(other);
    }

    void join_earlier(std::uint32_t part) {
        for (const std::uint32_t other : neighbours_.near(part, neighbours_.box_of(part), widest_crack)) {
            if (other < part && wear_the_same(part, other) && neighbours_.touch(part, other, widest_crack, bars_[part]))
                sets_.join(part, other);
        }
    }

    /// In the space of the first of them.
    Sheet united(std::span<const std::uint32_t> members) {
        Rings rings;
        for (const std::uint32_t member : members) {
            rings.append(neighbours_.rings_of(member));
            rings.append(bars_[member]);
        }
        const Transform to_own = layout_.parts[members[0]].to_level.inverse();
        const Grid grid = Shaper(mould_of(members[0])).grid_for(to_own.box(bounds(rings, grid_)));
        Rings own;
        add_moved(rings, grid_, to_own, grid, own);
        own = polygon_boolean(own, Inside::positive, grid);
        fill_thin_holes(own, widest_crack * to_own.mean_stretch() / grid.step(), grid);
        return mesh_region(std::move(own), grid);
    }

    /// An edge is bare where a solid lies just outside it, or one that is painted later lies just inside it.
    std::vector<Shares> bare_along(std::uint32_t first, Vec2 from, Vec2 to, double reach) {
        const Vec2 outwards = turned_left(normalized(to - from)) * reach;
        Box box;
        box.add(from);
        box.add(to);
        std::vector<Shares> bare;
        for (const std::uint32_t other : neighbours_.near(first, box, reach)) {
            if (sets_.find(other) == first) continue;
            neighbours_.add_within(other, from + outwards, to + outwards, bare);
            if (sets_.find(other) > first) neighbours_.add_within(other, from - outwards, to - outwards, bare);
        }
        // The end of a probe pokes into whatever meets the edge at a corner.
        std::erase_if(bare, [&](Shares part) {
            return (part.to - part.from) * length(to - from) < 2 * reach && part.to - part.from < 1;
        });
        return bare;
    }

    void refit(std::span<const std::uint32_t> members) {
        const std::uint32_t first = members[0];
        double reach = widest_crack;
        for (const SkinEdge& edge : std::get<Skinned>(skinned_coating(item_of(first))->finish).skin->edges)
            reach = std::max(reach, contour_slack * edge.width * scale_of(first));
        if (members.size() == 1 && neighbours_.near(first, neighbours_.box_of(first), reach).empty()) return;

        bool has_changed = members.size() > 1;
        SkinSetting setting{has_changed ? std::optional(united(members)) : std::nullopt, [&](Vec2 from, Vec2 to) {
                                const Transform& to_level = layout_.parts[first].to_level;
                                std::vector<Shares> bare =
                                    bare_along(first, to_level.point(from), to_level.point(to), reach);
                                has_changed = has_changed || !bare.empty();
                                return bare;
                            }};
        for (const std::uint32_t member : members) {
            Shaper shaper(mould_of(member));
            std::optional<Vec3> tight_bend;
            Look look = look_of(shaper, tight_bend, setting);
            if (has_changed) refits_.push_back({member, std::move(look)});
            setting.sheet = Sheet{};
        }
    }

    const Plan& plan_;
    const Layout& layout_;
    Grid grid_;
    Neighbours neighbours_;
    DisjointSets sets_;
    std::vector<Rings> bars_;  ///< For each part, across its cracks with earlier ones.
    std::vector<Refit> refits_;
};

}  // namespace

std::vector<Refit> join_skins(const Plan& plan, const Layout& layout, const std::vector<Look>& looks) {
    if (layout.parts.size() < 2 || std::ranges::none_of(plan.items, skinned_coating)) return {};
    return SkinJoiner(plan, layout, looks).run();
}

}  // namespace splinebake
