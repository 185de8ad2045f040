#pragma once

#include "../spaces.hpp"
#include "bends.hpp"
#include "cost_search.hpp"
#include "polyline.hpp"
#include "recent.hpp"
#include "rooms.hpp"
#include "sampler.hpp"
#include "wave.hpp"

namespace splinebake::runtime::navigation {

/// The searches of one navigator or crowd, with their scratch space. Numbers must be valid, and calls may throw.
class Pathfinder {
public:
    /// How a way starts.
    struct Heading : sb_steer {
        Point corner{};  ///< Where its first leg ends.
        bool is_last_leg = false;
        double cost = 0;
    };

    explicit Pathfinder(std::shared_ptr<const Spaces> spaces) : spaces_(std::move(spaces)), space_(spaces_->home()) {}

    sb_path path(Point from, Point to, double radius);
    sb_path closest_path(Point from, Point to, double radius);
    sb_steer steer(Point point, Point to, double radius);
    /// Never needs a second search, as `steer` may, but can cut corners by a hair.
    Heading heading(Point point, Point to, double radius);
    std::optional<Point> random(std::uint64_t seed, double radius);

    /// The place nearest to `to` that a circle can get to. Nothing if it has no room where it is.
    std::optional<Point> closest(Point from, Point to, double radius);
    /// One of a few sizes, which is a little smaller than the radius and gets through the same gaps.
    double size_class(double radius);

    /// The status and the value of ask(), whatever it throws.
    template <class Value, class Ask>
    Answer<Value> guarded(bool is_valid, Ask ask) noexcept {
        if (!is_valid) return {SB_INVALID_ARGUMENT};
        try {
            const std::optional<Value> value = ask();
            return value ? Answer<Value>{SB_OK, *value} : Answer<Value>{SB_NO_ROOM};
        } catch (const LoopsCross&) {
            return {SB_BAD_INPUT};
        } catch (...) {
            forget();
            return {SB_OUT_OF_MEMORY};
        }
    }

private:
    /// What agents that share a search have in common.
    struct Goal {
        Point point{};
        double radius = 0;
        const Mesh* mesh = nullptr;

        bool operator==(const Goal& other) const {
            return point == other.point && radius == other.radius && mesh == other.mesh;
        }
    };
    struct SharedSearch {
        std::uint64_t version = 0;  ///< Of the doors.
        Point end{};
        bool is_in_play = false, was_moved = false, has_costs = false;
        Wave wave;
        CostSearch costs;
    };
    struct KnownMesh {
        const Mesh* mesh = nullptr;
        std::uint64_t version = 0;
        bool has_shortcuts = false;
    };

    Radius sizes_of(double radius) const { return {radius, std::max(space_.tolerance(), 1e-13 * radius)}; }
    template <class Find, class Length>
    auto squeezing_if_needed(Point from, Point to, double radius, Find find, Length size);
    sb_path path_at(Point from, Point to, double radius);
    Heading heading_at(const Mesh& mesh, Point point, Point to, double radius);
    double passing_radius(const Mesh& mesh, double radius) const;
    std::optional<Point> settled(Point point, double radius, bool& was_moved) const;
    const Mesh& mesh_for(Point a, Point b, double radius, bool needs_shortcuts = false);
    const Mesh& inner_mesh(double radius);
    SharedSearch& search_for(const Goal& goal);
    Rooms& rooms_for(const Mesh& mesh, double radius);
    Roadmap& roadmap_for(double radius);
    std::span<const Point> cheapest(std::span<const Point> shortest, double radius);
    void weigh_costs(SharedSearch& search, Point start, Index turn, double radius, const Mesh& mesh, Heading& heading);
    /// Drops all that an exception may have left half made.
    void forget() noexcept;

    std::shared_ptr<const Spaces> spaces_;
    const Space& space_;
    std::array<KnownMesh, std::tuple_size_v<decltype(Spaces::meshes)>> meshes_{};
    Wave wave_;
    Polyline polyline_, steered_;
    Sampler sampler_;
    Recent<Goal, SharedSearch> searches_;
    Recent<double, Rooms> rooms_;
    Recent<double, Roadmap> roadmaps_;
    CostSearch costs_;
    Bends bends_;
    std::vector<Point> way_, cheapest_;
};

}  // namespace splinebake::runtime::navigation
