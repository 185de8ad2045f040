#include "resolve/pickups.hpp"

#include "geometry/disjoint_sets.hpp"
#include "resolve/figures.hpp"

namespace splinebake {
namespace {

/// A group with more holds separate pickups.
constexpr std::size_t most_shapes = 64;

struct Holdings {
    std::vector<Box> shapes;  ///< Of the pickups that lie directly in the group.
    Box whole, heights;       ///< Round those.
    Box decor;                ///< Round all decor within it.
    bool has_more = false;    ///< Anything else, or a pickup deeper down.

    void add(const Box& shape, const Box& z) {
        shapes.push_back(shape);
        whole.add(shape);
        heights.add(z);
    }
    Vec3 middle() const { return with_z(whole.centre(), heights.centre().x); }
};

/// Shapes that hang together, and are no row of the same thing, with no decor but what adorns them.
bool is_one_drawing(const Holdings& held, const Group& group) {
    const std::vector<Box>& shapes = held.shapes;
    if (held.has_more || shapes.empty() || shapes.size() > most_shapes) return false;
    Box adorned = held.whole;
    adorned.add(held.decor);
    if (length(adorned.size()) > 2 * length(held.whole.size())) return false;
    // A lone line keeps its own name.
    if (shapes.size() == 1) return group.instance || group.is_clone || group.motion.is_own || !held.decor.empty();
    DisjointSets sets(shapes.size());
    bool is_row = true;
    for (std::uint32_t one = 0; one < shapes.size(); ++one) {
        is_row = is_row && length(shapes[one].size() - shapes[0].size()) < default_tolerance &&
                 (one == 0 || length(shapes[one].centre() - shapes[0].centre()) > default_tolerance);
        for (std::uint32_t other = 0; other < one; ++other) {
            if (shapes[one].grown(default_tolerance).overlaps(shapes[other])) sets.join(one, other);
        }
    }
    for (std::uint32_t shape = 0; shape < shapes.size(); ++shape) {
        if (sets.find(shape) != sets.find(0)) return false;
    }
    return !is_row;
}

class Pickups {
public:
    Pickups(Level& level, Plan& plan) : level_(level), plan_(plan), held_(level.groups.size()) {}

    void run() {
        gather();
        std::vector<bool> is_within(held_.size());
        for (std::size_t index = 0; index < held_.size(); ++index) {
            Group& group = level_.groups[index];
            if (group.parent != no_group && is_within[group.parent]) {
                group.body = level_.groups[group.parent].body;
            } else if (is_one_drawing(held_[index], group)) {
                group.body = pickup_of(group, group.body, held_[index]);
            } else {
                continue;
            }
            is_within[index] = true;
        }
        for (Placement& placed : plan_.placed) {
            const Line& line = level_.lines[placed.item];
            if (placed.group != no_group && is_within[placed.group]) {
                placed.body = level_.groups[placed.group].body;
            } else if (line.role == Role::pickup) {
                Holdings own;
                own.add(box_of(placed), heights_of(placed));
                placed.body = pickup_of(line, placed.body, own);
            }
        }
    }

private:
    Box box_of(const Placement& placed) const {
        const Line& line = level_.lines[placed.item];
        const Transform placement = level_.groups.placement(placed.group);
        return bounds(line.path, placement * line.transform).grown(half_width_of(line) * placement.largest_stretch());
    }

    Box heights_of(const Placement& placed) const {
        return Transform::translation({level_.groups.z(placed.group)}).box(z_range(level_.lines[placed.item].path));
    }

    void gather() {
        for (const Placement& placed : plan_.placed) {
            const Line& line = level_.lines[placed.item];
            if (placed.group == no_group || line.role == Role::cutout) continue;
            Holdings& held = held_[placed.group];
            if (line.role == Role::pickup) held.add(box_of(placed), heights_of(placed));
            if (line.role == Role::decor) held.decor.add(box_of(placed));
            held.has_more =
                held.has_more || line.motion.is_own || (line.role != Role::pickup && line.role != Role::decor);
        }
        for (const Marker& marker : level_.markers) {
            if (marker.group != no_group) held_[marker.group].has_more = true;
        }
        std::vector<int> members(held_.size() + 1);
        for (const Group& group : level_.groups) ++members[group.parent + 1];
        for (const Placement& placed : plan_.placed) ++members[placed.group + 1];
        for (std::size_t index = held_.size(); index-- > 0;) {
            const Group& group = level_.groups[index];
            if (group.parent == no_group) continue;
            Holdings& above = held_[group.parent];
            // A clone stands for the group that it shows.
            const Group& holder = level_.groups[group.parent];
            if ((holder.is_clone || holder.instance) && members[group.parent + 1] == 1 && !above.has_more &&
                !group.motion.is_own) {
                above = held_[index];
                continue;
            }
            above.decor.add(held_[index].decor);
            above.has_more =
                above.has_more || held_[index].has_more || !held_[index].shapes.empty() || group.motion.is_own;
        }
    }

    /// `body` is the holder's own, or the one that carries it.
    template <class Holder>
    int pickup_of(const Holder& holder, int body, const Holdings& held) {
        if (!holder.motion.is_own) {
            plan_.bodies.push_back(
                {.type = BodyType::fixed, .pivot = held.middle(), .parent = body, .name = holder.name});
            body = static_cast<int>(plan_.bodies.size() - 1);
        }
        plan_.bodies[body].is_pickup = true;
        return body;
    }

    Level& level_;
    Plan& plan_;
    std::vector<Holdings> held_;  ///< For each group.
};

}  // namespace

void add_pickups(Level& level, Plan& plan) {
    if (std::ranges::count(level.lines, Role::pickup, &Line::role) > 0) Pickups(level, plan).run();
}

}  // namespace splinebake
