#include <stdexcept>

#include "spaces.hpp"

namespace splinebake::runtime {

const Space& Spaces::way_out(Point point) const {
    if (&home() == &solid()) return solid();
    const Point to_surface = solid().edges().nearest(point).point - point;
    const Point to_play = play.edges().nearest(point).point - point;
    if (length(to_play) <= 4 * length(to_surface)) return play;
    // Further off, it must be straight across the wall, with no free space on the way.
    const Point just_short = point + to_play * (1 - std::min(1.0, 1e-4 / length(to_play)));
    return dot(unit(to_surface), unit(to_play)) < -0.5 && !solid().is_free(just_short) &&
                   !solid().leaves_wall(point, just_short)
               ? play
               : solid();
}

Point Spaces::eased(Point point, double radius) const {
    const double least = std::max(radius, 2 * solid().tolerance());
    if (solid().fits(point, least)) return point;
    if (!solid().is_free(point)) {
        const std::optional<Point> surface = solid().nearest_fit(point, 0, 16 * solid().tolerance());
        if (surface && solid().is_free(*surface)) return eased(*surface, radius);
        const Space& space = way_out(point);
        const Point out = space.nearest_fit(point, 0).value_or(point);
        if (!solid().is_free(out)) return point;
        const std::optional<Point> nearest = space.nearest_fit(point, least, length(out - point) + 4 * least);
        return nearest && !solid().sweep(out, *nearest, 0).hit ? *nearest : eased(out, radius);
    }
    if (solid().is_in_tight_gap(point, least)) return point;
    const std::optional<Point> nearest = solid().nearest_fit(point, least, 4 * least);
    if (nearest && !solid().sweep(point, *nearest, 0).hit) return *nearest;
    // The nearest room is behind a wall, or far off, as it is from deep in a wedge.
    const sb_grow grown = solid().grow(point, least);
    return grown.radius >= least && !solid().sweep(point, grown.position, 0).hit ? grown.position : point;
}

std::optional<sb_move> Spaces::move(Point from, Point to, double radius, double restitution) const {
    const Point start = eased(from, radius);
    if (!solid().is_free(start)) return std::nullopt;
    sb_move result = solid().move(start, to - from, radius, restitution);
    if (result.bounces == 0 && start == from) result.position = to;
    // A step so long that rounding outgrows the skin is not taken.
    if (!solid().is_free(result.position)) result = {start, result.velocity, result.bounces, true};
    result.position = eased(result.position, radius);
    result.cut_short = result.cut_short || !solid().fits(result.position, radius - solid().storage_error(radius));
    return result;
}

void check_loops(std::span<const Loop> loops) {
    for (const Loop& loop : loops) {
        if (!is_valid(loop)) throw std::invalid_argument("a coordinate is not a number up to 1e15");
    }
}

Spaces::Spaces(std::span<const Loop> wall_loops, std::span<const Loop> play_area, const WorldData& rest)
    : play({}, true), surfaces(rest.lines, rest.doors), zones(rest.zones) {
    check_loops(wall_loops);
    check_loops(play_area);
    for (const Door& door : rest.doors) {
        if (door.loops.empty()) throw std::invalid_argument("a door needs a loop");
        check_loops(door.loops);
        doors.emplace(door.name, doors.size());
    }
    if (!play_area.empty()) play = Space(play_area, true, rest.doors);
    if (!wall_loops.empty() || play_area.empty()) walls.emplace(wall_loops, false, rest.doors);
    for (const Route& route : rest.routes) routes.try_emplace(route.name, route);
}

World::World(std::span<const Loop> walls, std::span<const Loop> play_area)
    : spaces_(std::make_shared<Spaces>(walls, play_area, WorldData{})) {}

World::World(const WorldData& data) : spaces_(std::make_shared<Spaces>(data.walls, data.play_area, data)) {}

sb_status World::set_door(std::string_view name, bool open) noexcept {
    const auto [first, end] = spaces_->doors.equal_range(name);
    for (auto door = first; door != end; ++door) {
        spaces_->play.set_door(door->second, !open);
        if (std::optional<Space>& walls = spaces_->walls) walls->set_door(door->second, !open);
    }
    return first == end ? SB_NOT_FOUND : SB_OK;
}

Answer<bool> World::is_open(std::string_view door) const noexcept {
    const auto found = spaces_->doors.find(door);
    if (found == spaces_->doors.end()) return {SB_NOT_FOUND};
    return {SB_OK, !spaces_->solid().doors().is_shut(found->second)};
}

Answer<bool> World::inside(Point point, double radius) const noexcept {
    if (!are_valid(point, radius)) return {SB_INVALID_ARGUMENT};
    return {SB_OK, spaces_->play.fits(point, radius - spaces_->play.storage_error(radius))};
}

Answer<std::size_t> World::crossings(Point point, Point direction) const noexcept {
    if (!are_valid(point, direction) || direction == Point{}) return {SB_INVALID_ARGUMENT};
    return {SB_OK, spaces_->play.crossings(point, direction)};
}

Answer<sb_sweep> World::sweep(Point from, Point to, double radius) const noexcept {
    if (!are_valid(from, to, radius)) return {SB_INVALID_ARGUMENT};
    return {SB_OK, spaces_->solid().sweep(from, to, radius)};
}

Answer<sb_move> World::move(Point from, Point to, double radius, double restitution) const noexcept {
    if (!are_valid(from, to, radius, restitution) || restitution > 1) return {SB_INVALID_ARGUMENT};
    const std::optional<sb_move> moved = spaces_->move(from, to, radius, restitution);
    if (!moved) return {SB_NO_ROOM};
    return {SB_OK, *moved};
}

Answer<sb_rescue> World::rescue(Point point, double radius) const noexcept {
    if (!are_valid(point, radius)) return {SB_INVALID_ARGUMENT};
    const std::optional<Point> place = spaces_->home().nearest_fit(point, radius);
    if (!place) return {SB_NO_ROOM};
    return {SB_OK, {*place, length(*place - point)}};
}

Answer<sb_stuck> World::stuck(Point point, double radius, std::span<const Point> given, std::span<Point> contacts,
                              double slop) const noexcept {
    if (!are_valid(point, radius, slop, given)) return {SB_INVALID_ARGUMENT};
    sb_stuck result = spaces_->solid().stuck(point, radius + slop, given, contacts);
    // A centre that is buried has wall on every side.
    result.stuck = result.stuck || !spaces_->solid().is_free(point);
    return {SB_OK, result};
}

Answer<sb_grow> World::grow(Point point, double radius, double max_radius) const noexcept {
    if (!are_valid(point, radius, max_radius)) return {SB_INVALID_ARGUMENT};
    const Point start = spaces_->eased(point, 0);
    if (!spaces_->solid().is_free(start)) return {SB_NO_ROOM};
    return {SB_OK, spaces_->solid().grow(start, std::max(radius, max_radius))};
}

}  // namespace splinebake::runtime
