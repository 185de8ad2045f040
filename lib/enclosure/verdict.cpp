#include "enclosure/verdict.hpp"

#include "enclosure/play_area.hpp"
#include "polygon/point_tree.hpp"

namespace splinebake {
namespace {

/// cos(45 degrees). Two ends that point at each other within this are the two sides of a break in one wall.
constexpr double head_on = 0.7;

/// The end of a tail at which its spine ends too.
struct TailEnd {
    std::size_t tail;
    Vec2 position, heading;
    Vec2 root;  ///< The tail's other end.
    std::uint32_t wall;
};

std::vector<TailEnd> ends_of(const Tail& tail, std::size_t index) {
    const Tail::Stretch& first = tail.stretches.front();
    const Tail::Stretch& last = tail.stretches.back();
    std::vector<TailEnd> ends;
    if (tail.reaches_end[0])
        ends.push_back({index, first.from, normalized(first.from - first.to), last.to, first.wall});
    if (tail.reaches_end[1]) ends.push_back({index, last.to, normalized(last.to - last.from), first.from, last.wall});
    return ends;
}

}  // namespace

Judge::Judge(const Footprints& footprints, std::vector<const Marker*> spawns)
    : footprints_(footprints), spawns_(std::move(spawns)), spines_(spines_of_arenas(footprints)), owners_(footprints) {}

Verdict Judge::verdict_on(const Faces& seal) {
    Verdict verdict{.encloses_nothing = true};
    std::vector<bool> in_play(seal.region().size());
    for (std::uint32_t face = 0; face < in_play.size(); ++face) {
        if (!is_room(seal, face, footprints_.grid)) continue;
        verdict.encloses_nothing = false;
        in_play[face] = spawns_.empty() && seal.depth(face) % 2 == 1;
    }
    for (const Marker* spawn : spawns_) {
        const std::uint32_t face = face_of_spawn(seal, footprints_.grid.steps(spawn->position));
        if (Faces::is_bounded(face)) {
            in_play[face] = true;
        } else if (seal.at(footprints_.grid.snap(spawn->position)) == Faces::outside || !is_blocked(*spawn)) {
            verdict.escaped_spawns.push_back(spawn);
        }
    }

    Tails found = find_tails(footprints_, spines_, seal, in_play);
    std::vector<bool> is_loose(found.tails.size());
    for (std::size_t index = 0; index < found.tails.size(); ++index) {
        const Tail& tail = found.tails[index];
        const bool turns = tail.turning >= least_tail_turn;
        // Lines that overshoot a closed room do not leak, even if no spawn puts that room in play.
        const auto encloses_nothing = [&](const Tail::Stretch& stretch) {
            const Surroundings& wall = found.walls[stretch.wall];
            return 2 * wall.tail_length > wall.length && !wall.borders_play && (turns || !wall.borders_room);
        };
        is_loose[index] = std::any_of(tail.stretches.begin(), tail.stretches.end(), encloses_nothing) ||
                          (turns && ends_near_a_wall(tail, seal));
    }
    add_broken_walls(found.tails, is_loose);
    for (std::size_t index = 0; index < found.tails.size(); ++index) {
        if (is_loose[index]) verdict.loose_tails.push_back(std::move(found.tails[index]));
    }
    return verdict;
}

/// A spawn in a wall goes nowhere, and has a message of its own. One above the wall can drop off it.
bool Judge::is_blocked(const Marker& spawn) {
    const Wall* cover = owners_.over(footprints_.grid.snap(spawn.position));
    return cover == nullptr || cover->heights.distance_to(spawn.z) <= std::max(0.0, spawn.radius - default_tolerance);
}

bool Judge::ends_near_a_wall(const Tail& tail, const Faces& seal) {
    const double reach = (tail.stop - tail.start) / 2;
    for (const int side : {0, 1}) {
        if (!tail.reaches_end[side]) continue;
        const Vec2 end = side == 0 ? tail.stretches.front().from : tail.stretches.back().to;
        bool is_near = is_near_a_spine(tail, end, side == 0 ? tail.start : tail.stop, reach);
        auto keep = [&](const GridBox& box) { return !is_near && box.squared_distance(end) < reach * reach; };
        auto visit = [&](const Edge& edge) {
            const Vec2 point = edge.nearest_to(end);
            if (is_near || length(point - end) >= reach) return;
            const Wall& wall = footprints_.walls[footprints_.wall_of_point(edge.from_index)];
            // A frame is no part of the seal.
            is_near = (wall.role != Role::arena || wall.has_area) &&
                      (seal.tree().nearest(point, 2) || seal.at(Grid::nearest(point)) == Faces::solid);
        };
        owners_.tree().search_outwards(end, keep, visit);
        if (is_near) return true;
    }
    return false;
}

/// `at` is the distance along the tail's spine at which its `end` lies.
bool Judge::is_near_a_spine(const Tail& tail, Vec2 end, double at, double reach) {
    if (!tree_) {
        for (const ArenaSpine& spine : spines_) {
            double distance = 0;
            for (std::size_t i = 0; i < spine.points.size(); ++i) {
                distance += i > 0 ? length(spine.points[i] - spine.points[i - 1]) : 0;
                lines_.add(Grid::nearest(spine.points[i]));
                distances_.resize(lines_.points.size(), distance);
            }
            lines_.end_line();
        }
        tree_.emplace(lines_, EdgeTree::Shape::open_lines);
    }
    const double width = footprints_.walls[tail.stretches.front().wall].widest_stroke / footprints_.grid.step() + 4;
    const Vec2 other_end = at == tail.start ? tail.stretches.back().to : tail.stretches.front().from;
    bool is_near = length(other_end - end) < reach;
    auto keep = [&](const GridBox& box) { return !is_near && box.squared_distance(end) < reach * reach; };
    auto visit = [&](const Edge& edge) {
        const double share = nearest_share(end, as_vec2(edge.from), as_vec2(edge.to));
        const double distance = length(lerp(as_vec2(edge.from), as_vec2(edge.to), share) - end);
        const double along = lerp(distances_[edge.from_index], distances_[edge.to_index], share);
        const bool is_own =
            lines_.ring_of(edge.from_index) == tail.spine && along > tail.start - width && along < tail.stop + width;
        // The tail is a wall to itself only where it curls back to well within the way that it has come.
        is_near = is_near || distance < (is_own ? (std::abs(along - at) - 4 * width) / 4 : reach);
    };
    tree_->search_outwards(end, keep, visit);
    return is_near;
}

/// Marks pairs of tails that hardly turn, but are one line with a break in it: they point at each other across a gap
/// far smaller than they are. That is how a round or long arena leaks when a divider cuts off a shallow room.
void Judge::add_broken_walls(const std::vector<Tail>& tails, std::vector<bool>& is_loose) const {
    std::vector<TailEnd> ends;
    std::vector<Vec2> places;
    for (std::size_t index = 0; index < tails.size(); ++index) {
        for (const TailEnd& end : ends_of(tails[index], index)) places.push_back(ends.emplace_back(end).position);
    }
    const PointTree tree(std::move(places));
    for (const TailEnd& end : ends) {
        if (is_loose[end.tail]) continue;
        for (const std::uint32_t near : tree.nearest(end.position, 3)) {
            const TailEnd& other = ends[near];
            const bool is_one_line = other.wall == end.wall || tails[other.tail].spine == tails[end.tail].spine;
            if (other.tail != end.tail && is_one_line && dot(end.heading, other.heading) < -head_on &&
                dot(end.heading, other.position - end.position) > 0 &&
                4 * length(other.position - end.position) < length(other.root - end.root))
                is_loose[end.tail] = true;
        }
    }
}

}  // namespace splinebake
