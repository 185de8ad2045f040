#include "ribbon/stroker.hpp"

#include <optional>
#include <utility>

#include "geometry/trig.hpp"

namespace splinebake {
namespace {

/// cos(30 degrees). A gentler turn within a curve is one mitred rib, even where that crosses its neighbours.
constexpr double gentle_turn = 0.866;
/// A sharper turn within a curve is a cusp, which is round.
constexpr double curve_miter_limit = 4;
/// A polyline with more points is a traced curve. Pivoting at each of its corners would take quadratic time.
constexpr std::size_t most_drawn_points = 64;

class Stroker {
public:
    Stroker(const Polyline& polyline, const Pen& pen, const Transform& to_metres)
        : polyline_(polyline),
          samples_(polyline.samples),
          pen_(pen),
          to_metres_(to_metres),
          mirrored_(to_metres.determinant() < 0) {}

    Strip run() {
        strip_.closed = polyline_.closed;
        strip_.ribs.reserve(samples_.size() + 2);
        distance_ = samples_[0].distance * to_metres_.largest_stretch();
        for (std::size_t index = 0; index < samples_.size(); ++index) {
            if (index > 0) distance_ += metres_along(samples_[index - 1], samples_[index].distance);
            if (!is_end(index)) {
                add_turn(index);
                continue;
            }
            if (index == 0) add_cap(index, -1);
            if (pen_.cap != Cap::square || !is_bare_end(index)) add_square_rib(samples_[index], index == 0);
            if (index + 1 == samples_.size()) add_cap(index, 1);
        }
        if (strip_.closed) distance_ += metres_along(samples_.back(), polyline_.length);
        strip_.length = static_cast<float>(distance_);
        return std::move(strip_);
    }

private:
    /// Where the inner edges of a corner meet, with the share of each edge that is cut off.
    struct Trim {
        Vec2 point;
        double side = 0;
        double before = 0, after = 0;
    };

    std::size_t before(std::size_t index) const { return (index == 0 ? samples_.size() : index) - 1; }
    std::size_t after(std::size_t index) const { return index + 1 == samples_.size() ? 0 : index + 1; }
    bool is_end(std::size_t index) const { return !polyline_.closed && (index == 0 || index + 1 == samples_.size()); }

    /// Whether the segment from a sample is a plain rectangle, whose edges a join or cap simply continues.
    bool is_plain(std::size_t index) const {
        const Sample& next = samples_[after(index)];
        return samples_[index].leaving == next.arriving && samples_[index].leaving_width == next.width;
    }
    bool is_bare_end(std::size_t index) const { return samples_.size() == 1 || is_plain(index == 0 ? 0 : index - 1); }

    double metres_along(const Sample& from, double distance) const {
        return (distance - from.distance) * length(to_metres_.vector(from.leaving));
    }

    void add_rib(const Sample& sample, Vec2 left, Vec2 right, Vec2 centre, double beyond = 0) {
        if (mirrored_) std::swap(left, right);
        strip_.ribs.push_back({to_metres_.point(left), to_metres_.point(right), to_metres_.point(centre),
                               static_cast<float>(distance_ + beyond), sample.z});
    }

    void add_centred_rib(const Sample& sample, Vec2 to_left) {
        add_rib(sample, sample.position + to_left, sample.position - to_left, sample.position);
    }

    Vec2 to_left(const Sample& sample, bool leaving) const {
        return turned_left(leaving ? sample.leaving : sample.arriving) *
               (pen_.half_width * (leaving ? sample.leaving_width : sample.width));
    }

    void add_square_rib(const Sample& sample, bool leaving) { add_centred_rib(sample, to_left(sample, leaving)); }

    /// How many corners a polygon round an arc needs.
    int round_steps(double angle, double radius) const {
        if (radius <= 0) return 1;
        const double bulge = pen_.tolerance / radius;
        const double step = std::min(pi / 4, 2 * angle_of({1, std::sqrt(bulge * (2 + bulge))}));
        return std::max(1, static_cast<int>(std::ceil(angle / step - 1e-9)));
    }

    /// `way` is -1 at the start of the line and 1 at its end.
    void add_cap(std::size_t index, double way) {
        if (pen_.cap == Cap::butt) return;
        const Sample& sample = samples_[index];
        const Vec2 across = to_left(sample, way < 0);
        const Vec2 outwards = turned_left(across) * -way;
        const int steps = pen_.cap == Cap::square ? 1 : round_steps(pi / 2, length(across));
        const double half_step = pi / 4 / steps;
        const double stretch = 1 / unit_at_radians(half_step).x;
        for (int step = 0; step < steps; ++step) {
            const int place = way < 0 ? steps - 1 - step : step;
            const Vec2 corner = steps == 1 ? Vec2{1, 1} : unit_at_radians((2 * place + 1) * half_step) * stretch;
            const Vec2 centre = sample.position + outwards * corner.y;
            add_rib(sample, centre + across * corner.x, centre - across * corner.x, centre,
                    way * corner.y * length(to_metres_.vector(outwards)));
        }
    }

    void add_turn(std::size_t index) {
        const Sample& sample = samples_[index];
        const Trim previous = std::exchange(latest_trim_, {});
        const double alignment = dot(sample.arriving, sample.leaving);
        if (sample.width == sample.leaving_width && alignment > gentle_turn &&
            (!sample.is_corner || is_traced(index))) {
            add_centred_rib(sample, miter(sample, sample.width * pen_.half_width));
            return;
        }
        // Left is 1 and right is -1.
        const double inner_side = cross(sample.arriving, sample.leaving) >= 0 ? 1 : -1;
        const auto add_from_inner = [&](Vec2 inner, Vec2 outer) {
            add_rib(sample, inner_side > 0 ? inner : outer, inner_side > 0 ? outer : inner, sample.position);
        };
        const std::optional<Trim> trim = find_trim(index, inner_side, previous);
        const Vec2 pivot = trim ? trim->point : sample.position;
        const std::vector<Vec2>& outer = outer_join(sample, inner_side);
        if (!trim) add_square_rib(sample, false);
        if (!trim || outer.empty() || !is_plain(before(index))) {
            add_from_inner(pivot, sample.position - to_left(sample, false) * inner_side);
        }
        for (const Vec2 point : outer) add_from_inner(pivot, point);
        if (!trim || outer.empty() || !is_plain(index)) {
            add_from_inner(pivot, sample.position - to_left(sample, true) * inner_side);
        }
        if (!trim) add_square_rib(sample, true);
        latest_trim_ = trim.value_or(Trim{});
        if (index == 0) first_trim_ = latest_trim_;
    }

    /// From the sample to where its two left edges meet.
    static Vec2 miter(const Sample& sample, double half_width) {
        const double alignment = dot(sample.arriving, sample.leaving);
        return turned_left(sample.arriving + sample.leaving) * (half_width / (1 + alignment));
    }

    static bool miter_fits(const Sample& sample, double limit) {
        return limit * limit * (1 + dot(sample.arriving, sample.leaving)) >= 2;
    }

    bool is_traced(std::size_t index) const {
        if (samples_.size() <= most_drawn_points || !is_plain(index) || !is_plain(before(index))) return false;
        const Sample& sample = samples_[index];
        if (pen_.join == Join::miter && miter_fits(sample, pen_.miter_limit)) return true;
        const double half_width = sample.width * pen_.half_width;
        const double overshoot = length(miter(sample, half_width)) - half_width;
        return overshoot * (pen_.join == Join::round ? 1 : 2) <= pen_.tolerance;
    }

    /// The points that a join adds between the two outer edges; none for a bevel.
    const std::vector<Vec2>& outer_join(const Sample& sample, double inner_side) {
        outer_.clear();
        const double radius = pen_.half_width * std::min(sample.width, sample.leaving_width);
        const Join join = sample.is_corner                        ? pen_.join
                          : miter_fits(sample, curve_miter_limit) ? Join::miter
                                                                  : Join::round;
        if (join == Join::miter && miter_fits(sample, sample.is_corner ? pen_.miter_limit : curve_miter_limit)) {
            outer_.push_back(sample.position - miter(sample, radius) * inner_side);
        } else if (join == Join::round && radius > 0) {
            const double angle =
                angle_of({dot(sample.arriving, sample.leaving), std::abs(cross(sample.arriving, sample.leaving))});
            const int steps = round_steps(angle, radius);
            const Vec2 half_turn = unit_at_radians(inner_side * angle / (2 * steps));
            Vec2 spoke = turned_left(sample.arriving) * (-inner_side * radius / half_turn.x);
            for (int step = 0; step < steps; ++step) {
                spoke = rotated(spoke, half_turn);
                outer_.push_back(sample.position + spoke);
                spoke = rotated(spoke, half_turn);
            }
        }
        return outer_;
    }

    /// Trimming is right only if each segment covers what is cut from the other. Otherwise the inner edge pivots
    /// through the centre line, and the overlap is left for the polygon kernel.
    std::optional<Trim> find_trim(std::size_t index, double side, const Trim& previous) const {
        const Sample& from = samples_[before(index)];
        const Sample& sample = samples_[index];
        const Sample& to = samples_[after(index)];
        if (sample.width != sample.leaving_width) return std::nullopt;
        const Vec2 end = sample.position + to_left(sample, false) * side;
        const Vec2 start = sample.position + to_left(sample, true) * side;
        const Vec2 back = from.position + to_left(from, true) * side - end;
        const Vec2 ahead = to.position + to_left(to, false) * side - start;
        const double spread = cross(back, ahead);
        if (spread * side >= 0 || dot(back, sample.arriving) >= 0 || dot(ahead, sample.leaving) <= 0)
            return std::nullopt;
        Trim trim{{}, side, cross(start - end, ahead) / spread, cross(start - end, back) / spread};
        trim.point = end + back * trim.before;

        const Trim& next = after(index) == 0 ? first_trim_ : Trim{};
        const double room_before = 1 - (previous.side == side ? previous.after : 0);
        const double room_after = 1 - (next.side == side ? next.before : 0);
        const auto continues = [&](std::size_t other) { return !is_end(other) && !samples_[other].is_corner; };
        const bool fits = trim.before > 0 && trim.before < room_before && trim.after > 0 && trim.after < room_after;
        const bool covered = (continues(after(index)) || dot(end - to.position, to.arriving) <= 0) &&
                             (continues(before(index)) || dot(start - from.position, from.leaving) >= 0);
        return fits && covered ? std::optional(trim) : std::nullopt;
    }

    const Polyline& polyline_;
    const std::vector<Sample>& samples_;
    const Pen& pen_;
    const Transform& to_metres_;
    bool mirrored_;
    Strip strip_;
    double distance_ = 0;
    Trim first_trim_, latest_trim_;
    std::vector<Vec2> outer_;
};

}  // namespace

Strip stroke(const Polyline& polyline, const Pen& pen, const Transform& to_metres) {
    return Stroker(polyline, pen, to_metres).run();
}

}  // namespace splinebake
