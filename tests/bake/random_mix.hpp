#pragma once

#include "support/random.hpp"
#include "support/space.hpp"

namespace splinebake::test {

/// A floor, which is a road or a green, with a random choice of all that can be done to it. It also works out from its
/// own numbers where the floor's surface must be, with none of the baker's geometry.
class RandomMix {
public:
    explicit RandomMix(int seed);

    struct Variant {
        bool has_cuts = true;
    };

    /// The floor is named "floor", and a line that rides on it "rider".
    std::string level(Variant variant) const;

    /// A place on top of the floor, in the level's space.
    struct Probe {
        Vec3 place;

        bool is_exact =
            true;  ///< False near a sharp corner or on an uneven green, where the level does not fix the height.
        bool is_on_rider = false;
        bool is_cut = false;
    };

    /// Nothing if it fell too near an edge to tell.
    std::optional<Probe> probe(Random& random) const;

    /// Of the floor's collider with no cuts, where that is plain to work out.
    std::optional<double> volume() const;

    enum class Rider { none, paint, kerb, barrier };

    Rider rider = Rider::none;
    double tolerance = 0.001;
    BakeOptions options;
    bool is_upright = false;

private:
    struct Node {
        Vec3 place, arriving, leaving;
    };

    void add_road(Random& random);
    void add_green(Random& random);
    std::string floor_members() const;
    std::array<Vec3, 2> place_and_tangent(std::size_t span, double t) const;
    Vec3 on_road(std::size_t span, double t, double side) const;
    double turn_at(std::size_t node) const;
    Vec3 placed(Vec3 point) const;

    std::vector<Node> nodes_;
    bool is_green_ = false, is_uneven_ = false, has_section_ = false, is_instance_ = false, clips_ = false;
    double width_ = 0, depth_ = 0, tilt_ = 0, bevel_ = 0, side_offset_ = 0, rider_width_ = 0;
    Vec2 gradient_;
    std::string further_;  ///< Members that must not move the surface.
    std::vector<Box> holes_;
    Vec2 scale_{1, 1};
    double rotation_ = 0;
    Vec3 shift_;
};

}  // namespace splinebake::test
