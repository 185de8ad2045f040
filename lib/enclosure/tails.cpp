// Along each spine, this looks left and right through the wall to the first free space. What is seen can change only
// opposite a vertex of the union, so the spine is cut at those places, and every point of it is covered.
#include "enclosure/tails.hpp"

#include "enclosure/play_area.hpp"
#include "geometry/trig.hpp"

namespace splinebake {
namespace {

/// cos(25 degrees). An edge this near to parallel with a line is its side, and not that of a wall which it runs into.
constexpr double parallel = 0.9;

class TailFinder {
public:
    TailFinder(const Footprints& footprints, const Faces& seal, const std::vector<bool>& in_play)
        : footprints_(footprints), seal_(seal), in_play_(in_play), is_room_(in_play.size()) {
        result_.walls.resize(footprints.walls.size());
        for (std::uint32_t face = 0; face < is_room_.size(); ++face)
            is_room_[face] = is_room(seal, face, footprints.grid);
    }

    Tails run(std::span<const ArenaSpine> spines) {
        for (spine_ = 0; spine_ < spines.size(); ++spine_) follow(spines[spine_]);
        return std::move(result_);
    }

private:
    /// What is seen from the middle of a range of the segment, and the part of the range that sees the same edge.
    struct View {
        std::uint32_t face = Faces::outside;
        Vec2 point;
        double from = 0, to = 0;
        bool is_side = false;
    };

    double width_of(std::uint32_t wall) const {
        return footprints_.walls[wall].widest_stroke / footprints_.grid.step() + 4;
    }

    void follow(const ArenaSpine& spine) {
        const std::size_t first_tail = result_.tails.size();
        travelled_ = 0;
        for (std::size_t segment = 0; segment < spine.walls.size(); ++segment) {
            wall_ = spine.walls[segment];
            origin_ = spine.points[segment];
            const double size = length(spine.points[segment + 1] - origin_);
            along_ = normalized(spine.points[segment + 1] - origin_);
            survey(0, size);
            travelled_ += size;
            result_.walls[wall_].length += size;
            // With a room beside it, an unbroken loop has the outside on one side at most.
            if (spine.is_unbroken_loop && result_.walls[wall_].borders_room) {
                for (std::size_t rest = segment + 2; rest < spine.points.size(); ++rest)
                    result_.walls[wall_].length += length(spine.points[rest] - spine.points[rest - 1]);
                result_.tails.resize(first_tail);
                return;
            }
        }
        for (Tail& tail : std::span(result_.tails).subspan(first_tail)) {
            tail.reaches_end = {!spine.closed && tail.start < width_of(spine.walls.front()),
                                !spine.closed && tail.stop > travelled_ - width_of(spine.walls.back())};
            tail.turning = turning_of(tail);
        }
    }

    /// The view changes only opposite a vertex of the solid, so the segment is cut there and nowhere else.
    void survey(double from, double to) {
        if (to - from < 1) return;
        const View left = look(from, to, turned_left(along_));
        const View right = look(from, to, -turned_left(along_));
        const double middle = (from + to) / 2;
        const double start = std::min(middle - 0.5, std::max(left.from, right.from));
        const double stop = std::max(middle + 0.5, std::min(left.to, right.to));
        survey(from, start);
        record(start, stop, left, right);
        survey(stop, to);
    }

    View look(double from, double to, Vec2 side) const {
        const double middle = (from + to) / 2;
        const Vec2 eye = origin_ + along_ * middle;
        const std::optional<EdgeTree::Hit> hit = seal_.tree().cast(eye, side);
        if (!hit) return {Faces::outside, eye + side * 2, from, to};
        const auto local = [&](Vec2 point) { return Vec2{dot(point - origin_, along_), dot(point - origin_, side)}; };
        Vec2 low = local(as_vec2(hit->edge.from));
        Vec2 high = local(as_vec2(hit->edge.to));
        if (high.x < low.x) std::swap(low, high);
        const Vec2 heading = normalized(as_vec2(hit->edge.to) - as_vec2(hit->edge.from));
        View view{seal_.beside(hit->edge), eye + side * hit->distance - turned_left(heading) * 2, std::max(from, low.x),
                  std::min(to, high.x), std::abs(dot(heading, along_)) > parallel};

        // A vertex in front of the edge hides it.
        auto keep = [&](const GridBox& box) {
            const Vec2 half = (as_vec2(box.high) - as_vec2(box.low)) / 2;
            const Vec2 centre = local(as_vec2(box.low) + half);
            const auto reach = [&](Vec2 unit) { return std::abs(half.x * unit.x) + std::abs(half.y * unit.y); };
            return centre.x + reach(along_) > view.from && centre.x - reach(along_) < view.to &&
                   centre.y + reach(side) > 0 && centre.y - reach(side) < std::max(low.y, high.y);
        };
        auto visit = [&](const Edge& edge) {
            const Vec2 vertex = local(as_vec2(edge.from));
            if (vertex.x <= view.from || vertex.x >= view.to || vertex.y <= 0 || cross(high - low, vertex - low) >= 0)
                return;
            (vertex.x < middle ? view.from : view.to) = vertex.x;
        };
        seal_.tree().search_outwards(eye, keep, visit);
        return view;
    }

    void record(double start, double stop, const View& left, const View& right) {
        Surroundings& surroundings = result_.walls[wall_];
        bool is_tail = true;
        for (const View* view : {&left, &right}) {
            if (view->face == Faces::outside || !is_room_[view->face]) continue;
            is_tail = false;
            if (!view->is_side || stop - start <= 2) continue;
            surroundings.borders_room = true;
            surroundings.borders_play = surroundings.borders_play || in_play_[view->face];
        }
        if (!is_tail) return;
        surroundings.tail_length += stop - start;
        // Where a wall joins a tail, the view runs along that wall. So short a break does not end the tail.
        std::vector<Tail>& tails = result_.tails;
        if (tails.empty() || tails.back().spine != spine_ ||
            travelled_ + start - tails.back().stop > 2 * width_of(wall_))
            tails.push_back({.spine = spine_, .start = travelled_ + start});
        tails.back().stop = travelled_ + stop;
        tails.back().stretches.push_back(
            {origin_ + along_ * start, origin_ + along_ * stop, {left.point, right.point}, wall_});
    }

    /// Leaves out a width where the tail comes out of other walls, since a corner there belongs to the room.
    double turning_of(const Tail& tail) const {
        const double first = tail.reaches_end[0] ? 0 : width_of(tail.stretches.front().wall);
        double last = tail.reaches_end[1] ? 0 : -width_of(tail.stretches.back().wall);
        for (const Tail::Stretch& stretch : tail.stretches) last += length(stretch.to - stretch.from);
        double distance = 0;
        double angle = 0;
        double least = 0;
        double most = 0;
        std::optional<Vec2> heading;
        for (const Tail::Stretch& stretch : tail.stretches) {
            const Vec2 next = stretch.to - stretch.from;
            const double start = std::exchange(distance, distance + length(next));
            if (distance <= first || start >= last) continue;
            if (heading) angle += angle_of({dot(*heading, next), cross(*heading, next)});
            heading = next;
            least = std::min(least, angle);
            most = std::max(most, angle);
        }
        return most - least;
    }

    const Footprints& footprints_;
    const Faces& seal_;
    const std::vector<bool>& in_play_;
    std::vector<bool> is_room_;
    Tails result_;
    // The segment at hand.
    std::uint32_t spine_ = 0, wall_ = 0;
    Vec2 origin_, along_;
    double travelled_ = 0;
};

}  // namespace

Tails find_tails(const Footprints& footprints, std::span<const ArenaSpine> spines, const Faces& seal,
                 const std::vector<bool>& in_play) {
    return TailFinder(footprints, seal, in_play).run(spines);
}

}  // namespace splinebake
