#include "splinebake/navigator.hpp"

#include "pathfinder.hpp"

namespace splinebake::runtime {

Navigator::Navigator(const World& world) : pathfinder_(std::make_unique<navigation::Pathfinder>(world.spaces_)) {}
Navigator::Navigator(Navigator&&) noexcept = default;
Navigator& Navigator::operator=(Navigator&&) noexcept = default;
Navigator::~Navigator() = default;

Answer<sb_path> Navigator::path(Point from, Point to, double radius) noexcept {
    return pathfinder_->guarded<sb_path>(are_valid(from, to, radius),
                                         [&] { return pathfinder_->path(from, to, radius); });
}

Answer<sb_path> Navigator::closest_path(Point from, Point to, double radius) noexcept {
    return pathfinder_->guarded<sb_path>(are_valid(from, to, radius),
                                         [&] { return pathfinder_->closest_path(from, to, radius); });
}

Answer<Point> Navigator::closest(Point from, Point to, double radius) noexcept {
    return pathfinder_->guarded<Point>(are_valid(from, to, radius),
                                       [&] { return pathfinder_->closest(from, to, radius); });
}

Answer<sb_steer> Navigator::steer(Point point, Point to, double radius) noexcept {
    return pathfinder_->guarded<sb_steer>(are_valid(point, to, radius),
                                          [&] { return pathfinder_->steer(point, to, radius); });
}

Answer<Point> Navigator::random(std::uint64_t seed, double radius) noexcept {
    return pathfinder_->guarded<Point>(is_valid(radius), [&] { return pathfinder_->random(seed, radius); });
}

}  // namespace splinebake::runtime
