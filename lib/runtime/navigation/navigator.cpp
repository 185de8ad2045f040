#include "splinebake/navigator.hpp"

#include "../spaces.hpp"
#include "polyline.hpp"
#include "sampler.hpp"
#include "wave.hpp"

namespace splinebake::runtime {
namespace {

using navigation::Mesh;
using navigation::none;
using navigation::Radius;
using navigation::Wave;

/// Shared searches that a navigator keeps at once.
constexpr std::size_t most_goals = 16;
/// Throws at the level's whole box, before `random` needs the mesh.
constexpr int plain_throws = 64;

}  // namespace

class Navigator::State {
public:
    explicit State(const World& world) : spaces_(world.spaces_), space_(spaces_->home()) {}

    sb_path path(Point from, Point to, double radius) {
        sb_path result{};
        radius = passing_radius(mesh_for(from, to, radius), radius);
        const std::optional<Point> start = settled(from, radius, result.moved_from);
        const std::optional<Point> end = settled(to, radius, result.moved_to);
        if (!start || !end) return result;
        const Mesh& mesh = mesh_for(*start, *end, radius);
        const Radius size = sizes_of(radius);
        const Wave::Spot source{*start, mesh.locate(*start, size)}, goal{*end, mesh.locate(*end, size)};
        if (source.place.side == none || goal.place.side == none) return result;
        const navigation::Leg last = wave_.find_path(mesh, size, source, goal);
        if (last.from == none) return result;
        const std::span<const Point> points =
            polyline_.trace(space_, mesh, wave_.funnels(), last.from, *end, size.of_arcs > 0 ? radius : 0);
        result.found = true;
        result.points = points.data();
        result.point_count = points.size();
        for (std::size_t i = 1; i < points.size(); ++i) result.length += length(points[i] - points[i - 1]);
        return result;
    }

    sb_steer steer(Point point, Point to, double radius) {
        sb_steer result{};
        const Mesh& mesh = mesh_for(point, to, radius);
        radius = passing_radius(mesh, radius);
        SharedSearch& search = search_for({to, radius, &mesh});
        result.moved_to = search.was_moved;
        const std::optional<Point> start = settled(point, radius, result.moved_from);
        if (!start || !search.is_in_play) return result;
        const Radius size = sizes_of(radius);
        const Wave::Spot spot{*start, mesh.locate(*start, size)};
        if (spot.place.side == none) return result;
        // A search that an exception cuts short is not used again.
        search.goal.mesh = nullptr;
        const navigation::Leg leg = search.wave.way_to(spot);
        search.goal.mesh = &mesh;
        if (leg.from == none) return result;
        result.found = true;
        result.distance = leg.distance;
        result.direction = Point{} - leg.direction;
        // `move` gives a point a size, so one that headed straight for a corner would stop there.
        const navigation::Funnels& turns = search.wave.funnels();
        const bool is_at_turn = leg.from != 0 && turns[leg.from].centre == *start;
        const navigation::Turn& turn = turns[is_at_turn ? turns[leg.from].parent : leg.from];
        if (size.of_arcs == 0 && turn.hand != 0)
            result.direction = navigation::tangent(turn.centre - *start, -4 * turn.hand * space_.tolerance()).direction;
        return result;
    }

    std::optional<Point> random(std::uint64_t seed, double radius) {
        if (space_.edges().empty()) return Point{};
        const Bounds& box = space_.edges().bounds();
        const Point size = box.high - box.low;
        navigation::Dice dice(seed);
        Point point{};
        for (int attempt = 0; attempt < plain_throws; ++attempt) {
            point.x = box.low.x + size.x * dice.share();
            point.y = box.low.y + size.y * dice.share();
            if (space_.fits(point, radius)) return point;
        }
        const std::optional<Point> place = sampler_.pick(space_, mesh_for(point, point, 0), box, radius, dice);
        return place || space_.is_bounded() ? place : space_.nearest_fit(point, radius);
    }

private:
    /// What agents that share a search have in common.
    struct Goal {
        Point point{};
        double radius = -1;
        const Mesh* mesh = nullptr;

        bool operator==(const Goal& other) const {
            return point == other.point && radius == other.radius && mesh == other.mesh;
        }
    };

    struct SharedSearch {
        Goal goal;
        bool is_in_play = false, was_moved = false;
        std::uint64_t last_use = 0;
        Wave wave;
    };

    Radius sizes_of(double radius) const { return {radius, std::max(space_.tolerance(), 1e-13 * radius)}; }

    /// A hair less, if rounding has narrowed a gap that was drawn just as wide as the circle.
    double passing_radius(const Mesh& mesh, double radius) const {
        return mesh.tightest_gap(space_.squeezed(radius), radius);
    }

    /// Where a path may start or end in place of the point. Nothing if it is out of play, or has no room.
    std::optional<Point> settled(Point point, double radius, bool& was_moved) const {
        if (space_.fits(point, radius)) return point;
        const Point eased = spaces_->eased(point, radius);
        was_moved = space_.fits(eased, radius);
        return was_moved ? std::optional(eased) : std::nullopt;
    }

    /// Open space is closed by a frame that no path comes near. A far larger one would cost digits, so ends that are
    /// further out get a mesh of their own.
    const Mesh& mesh_for(Point a, Point b, double radius) {
        if (space_.is_bounded() && meshes_[0] != nullptr) return *meshes_[0];
        const Bounds box = space_.edges().empty() ? Bounds{} : space_.edges().bounds();
        double margin = std::max({box.high.x - box.low.x, box.high.y - box.low.y, 1.0, 1e6 * space_.tolerance()});
        std::size_t level = 0;
        if (!space_.is_bounded()) {
            const double needed = std::sqrt(std::max(box.squared_distance(a), box.squared_distance(b))) + 8 * radius;
            for (margin *= 16; margin < 2 * needed; margin *= 256) ++level;
        }
        if (meshes_[level] != nullptr) return *meshes_[level];
        const std::lock_guard lock(spaces_->meshes_mutex);
        std::shared_ptr<const Mesh>& mesh = spaces_->meshes[level];
        if (!mesh) mesh = std::make_shared<const Mesh>(space_, box.grown(margin));
        return *(meshes_[level] = mesh.get());
    }

    /// A goal that moves needs one search, used afresh. Another is added only when a dropped goal comes back.
    SharedSearch& search_for(const Goal& goal) {
        SharedSearch* oldest = nullptr;
        for (SharedSearch& search : searches_) {
            if (search.goal == goal) {
                search.last_use = ++uses_;
                return search;
            }
            if (oldest == nullptr || search.last_use < oldest->last_use) oldest = &search;
        }
        const bool is_back = std::find(dropped_.begin(), dropped_.end(), goal) != dropped_.end();
        if (oldest == nullptr || (is_back && searches_.size() < most_goals))
            oldest = &searches_.emplace_back();
        else
            dropped_[drops_++ % dropped_.size()] = oldest->goal;
        SharedSearch& search = *oldest;
        search.goal = {};
        search.was_moved = false;
        const std::optional<Point> end = settled(goal.point, goal.radius, search.was_moved);
        const Radius size = sizes_of(goal.radius);
        const navigation::Place place = end ? goal.mesh->locate(*end, size) : navigation::Place{};
        search.is_in_play = end && place.side != none;
        if (end && search.is_in_play) search.wave.spread_from(*goal.mesh, size, {*end, place});
        search.goal = goal;
        search.last_use = ++uses_;
        return search;
    }

    std::shared_ptr<const World::Spaces> spaces_;
    const Space& space_;
    std::array<const Mesh*, std::tuple_size_v<decltype(World::Spaces::meshes)>> meshes_{};
    Wave wave_;
    navigation::Polyline polyline_;
    navigation::Sampler sampler_;
    std::vector<SharedSearch> searches_;
    std::array<Goal, most_goals> dropped_{};
    std::uint64_t uses_ = 0, drops_ = 0;
};

namespace {

template <class Value, class Ask>
Answer<Value> guarded(bool is_valid, Ask ask) noexcept {
    if (!is_valid) return {SB_INVALID_ARGUMENT};
    try {
        const std::optional<Value> value = ask();
        return value ? Answer<Value>{SB_OK, *value} : Answer<Value>{SB_NO_ROOM};
    } catch (const navigation::LoopsCross&) {
        return {SB_BAD_INPUT};
    } catch (...) {
        return {SB_OUT_OF_MEMORY};
    }
}

}  // namespace

Navigator::Navigator(const World& world) : state_(std::make_unique<State>(world)) {}
Navigator::Navigator(Navigator&&) noexcept = default;
Navigator& Navigator::operator=(Navigator&&) noexcept = default;
Navigator::~Navigator() = default;

Answer<sb_path> Navigator::path(Point from, Point to, double radius) noexcept {
    return guarded<sb_path>(are_valid(from, to, radius), [&] { return state_->path(from, to, radius); });
}

Answer<sb_steer> Navigator::steer(Point point, Point to, double radius) noexcept {
    return guarded<sb_steer>(are_valid(point, to, radius), [&] { return state_->steer(point, to, radius); });
}

Answer<Point> Navigator::random(std::uint64_t seed, double radius) noexcept {
    return guarded<Point>(is_valid(radius), [&] { return state_->random(seed, radius); });
}

}  // namespace splinebake::runtime
