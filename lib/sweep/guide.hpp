#pragma once

#include <cstdint>
#include <vector>
#include "sweep/curve.hpp"
#include "sweep/spine.hpp"

namespace splinebake {

/// A line in space with its frames, which can be asked for at any place.
///
/// Left is level wherever the line is no steeper than 60 degrees. Through a steeper stretch it is carried with the
/// least twist, and what it then lacks to come out level, upside down if that is nearer, is spread over the stretch.
class Guide {
public:
    /// A place where the frame is known. From one to the next in a span, the line turns little.
    struct Post {
        std::uint32_t span = 0;  ///< Among those that have a length.
        double t = 0;
        double distance = 0;
        Vec3 tangent, left;  ///< Before any tilt.
        bool is_steep = false;
        double roll = 0;  ///< Radians by which the next post's left is rolled from this one's, once carried there.
    };

    /// Points closer than `weld` are the same. Throws TooComplex past `most_posts`.
    Guide(const Subpath& subpath, Stance stance, double weld, std::size_t most_posts);

    /// Each span has its own, from t = 0 to t = 1.
    const std::vector<Post>& posts() const { return posts_; }
    /// Whether the span is straight, with no change of tilt.
    bool is_plain(std::uint32_t span) const;
    /// `t` lies from a post to the next of its span, and `distance` is that of `t`.
    Station station(std::size_t post, double t, double distance) const;
    /// `t` as for station().
    double distance_at(std::size_t post, double t) const;

private:
    struct Span {
        SpaceCurve curve;
        KnotProfile from, to;
        double start = 0, length = 0;
        double leaving_slope = 0, arriving_slope = 0;  ///< Of the tilt, in degrees a metre.
    };

    void add_posts(std::uint32_t span, double to, Vec3 tangent, int depth);
    void push(std::uint32_t span, double t, Vec3 tangent);
    void ease_tilts(bool closed);
    void stand_upright();
    void set_frames(bool closed);
    /// Carries left from post `first` through `count` more, forwards or backwards, wrapping round.
    void carry(std::size_t first, std::size_t count, bool forwards);
    /// Rolls the posts after `first` by more and more, so that the last of `count` is rolled by `angle`.
    void spread_roll(std::size_t first, std::size_t count, double angle);

    Stance stance_;
    double weld_;
    std::size_t most_posts_;
    std::vector<Span> spans_;
    std::vector<Post> posts_;
};

/// Throws TooComplex.
[[noreturn]] void refuse_large_sweep();

}  // namespace splinebake
