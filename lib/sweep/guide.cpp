#include "sweep/guide.hpp"

#include "geometry/trig.hpp"
#include "polygon/grid.hpp"

namespace splinebake {
namespace {

/// Cosines of how far the line may turn from one post to the next. Where left is carried, it is 6 degrees, not 40.
constexpr double usual_alignment = 0.766;
constexpr double steep_alignment = 0.9945;
constexpr int deepest_post = 40;
/// Degrees. An upright wall that leant further would have no width left.
constexpr double greatest_lean = 80;

bool is_steep(Vec3 tangent) { return std::abs(tangent.z) > steep_rise; }

/// Zero for a vertical tangent.
Vec3 level_left(Vec3 tangent) { return with_z(turned_left(normalized(tangent.xy())), 0); }

}  // namespace

void refuse_large_sweep() {
    throw TooComplex({"a sweep passes the limit of 5 million steps or 32 million vertices",
                      "use a larger tolerance, fewer turns of tilt or a simpler section"});
}

Guide::Guide(const Subpath& subpath, Stance stance, double weld, std::size_t most_posts)
    : stance_(stance), weld_(weld), most_posts_(most_posts) {
    const auto profile_of = [&](std::size_t knot) {
        return subpath.profile.empty() ? KnotProfile{} : subpath.profile[knot];
    };
    spans_.reserve(subpath.span_count());
    for (std::size_t index = 0; index < subpath.span_count(); ++index) {
        Span span{{subpath, index, weld}, profile_of(index), profile_of(subpath.knot_after(index))};
        if (span.curve.control_length() <= weld) continue;
        // A closed line may make whole turns, and does not unwind them at its end.
        if (subpath.knot_after(index) == 0) span.to.tilt += 360 * std::round((span.from.tilt - span.to.tilt) / 360);
        span.start = posts_.empty() ? 0 : posts_.back().distance;
        const auto number = static_cast<std::uint32_t>(spans_.size());
        spans_.push_back(span);
        push(number, 0, span.curve.direction(0));
        add_posts(number, 1, span.curve.direction(1), 0);
        spans_.back().length = posts_.back().distance - span.start;
    }
    if (spans_.empty()) return;
    ease_tilts(subpath.closed);
    const auto has_heading = [](const Post& post) { return length(post.tangent.xy()) > 1e-6; };
    if (std::none_of(posts_.begin(), posts_.end(), has_heading)) stance_ = Stance::square;
    stance_ == Stance::upright ? stand_upright() : set_frames(subpath.closed);
}

void Guide::push(std::uint32_t span, double t, Vec3 tangent) {
    if (posts_.size() > most_posts_) refuse_large_sweep();
    const double distance = t == 0 ? spans_[span].start : distance_at(posts_.size() - 1, t);
    posts_.push_back({span, t, distance, tangent, level_left(tangent), is_steep(tangent)});
}

/// Adds posts after the latest, up to `to`.
void Guide::add_posts(std::uint32_t span, double to, Vec3 tangent, int depth) {
    const SpaceCurve& curve = spans_[span].curve;
    const double from = posts_.back().t;
    const Vec3 first = posts_.back().tangent;
    const double middle = (from + to) / 2;
    bool is_fine = true;
    bool enters_steep = is_steep(first) != is_steep(tangent);
    // Near a cusp, the speed changes too fast for its sum to be exact.
    if (!curve.is_straight() && depth < deepest_post && curve.length_between(from, to) > weld_) {
        const double halves = curve.length_between(from, middle) + curve.length_between(middle, to);
        is_fine = std::abs(halves - curve.length_between(from, to)) <= 1e-9 * halves + weld_ * 1e-6;
        for (const double share : {0.25, 0.5, 0.75, 1.0}) {
            const Vec3 way = share == 1 ? tangent : curve.direction(lerp(from, to, share));
            const bool is_carried = stance_ == Stance::square && (is_steep(first) || is_steep(way));
            is_fine = is_fine && dot(first, way) >= (is_carried ? steep_alignment : usual_alignment);
        }
        // The place where a steep stretch begins is found closely, so that left is level right up to it.
        enters_steep = enters_steep && stance_ == Stance::square && dot(first, tangent) < 1 - 1e-6;
        is_fine = is_fine && !enters_steep;
    }
    if (is_fine) return push(span, to, tangent);
    add_posts(span, middle, curve.direction(middle), depth + 1);
    add_posts(span, to, tangent, depth + 1);
}

/// Slopes as in a monotone cubic spline: no kink, no overshoot, and none at an end.
void Guide::ease_tilts(bool closed) {
    for (std::size_t index = closed ? 0 : 1; index < spans_.size(); ++index) {
        Span& before = spans_[(index + spans_.size() - 1) % spans_.size()];
        Span& after = spans_[index];
        const double first = (before.to.tilt - before.from.tilt) / before.length;
        const double second = (after.to.tilt - after.from.tilt) / after.length;
        before.arriving_slope = after.leaving_slope = first * second > 0 ? 2 * first * second / (first + second) : 0;
    }
}

/// A vertical stretch has no heading of its own, and takes that of the line before it, or else after it.
void Guide::stand_upright() {
    const auto has_heading = [](const Post& post) { return length(post.tangent.xy()) > 1e-6; };
    Vec3 left = std::find_if(posts_.begin(), posts_.end(), has_heading)->left;
    for (Post& post : posts_) post.left = left = has_heading(post) ? post.left : left;
}

void Guide::carry(std::size_t first, std::size_t count, bool forwards) {
    for (std::size_t at = first; count > 0; --count) {
        const Post& from = posts_[at];
        at = (at + (forwards ? 1 : posts_.size() - 1)) % posts_.size();
        posts_[at].left = carried(from.left, from.tangent, posts_[at].tangent);
    }
}

void Guide::spread_roll(std::size_t first, std::size_t count, double angle) {
    const auto gone_at = [&](std::size_t step) {
        const std::size_t at = first + step;
        return posts_[at % posts_.size()].distance - posts_[first].distance +
               (at >= posts_.size() ? posts_.back().distance : 0);
    };
    const double whole = gone_at(count);
    for (std::size_t step = 1; step <= count; ++step) {
        Post& post = posts_[(first + step) % posts_.size()];
        post.left = rolled(post.left, post.tangent, unit_at_radians(whole > 0 ? angle * gone_at(step) / whole : angle));
    }
}

void Guide::set_frames(bool closed) {
    const std::size_t count = posts_.size();
    const auto is_shallow = [](const Post& post) { return !post.is_steep; };
    std::size_t start =
        static_cast<std::size_t>(std::find_if(posts_.begin(), posts_.end(), is_shallow) - posts_.begin());
    if (start == count) {
        start = 0;
        if (posts_[0].left == Vec3{}) posts_[0].left = {0, 1, 0};
    }
    if (!closed) carry(start, start, false);

    // A closed line is followed round to the start again, where it must come out as it began.
    const std::size_t end = closed ? start + count : count - 1;
    std::size_t last_steep = end;
    while (last_steep > start && !posts_[last_steep % count].is_steep) --last_steep;
    double side = 1;
    for (std::size_t at = start; at < end;) {
        std::size_t next = at + 1;
        while (next < end && posts_[next % count].is_steep) ++next;
        Post& exit = posts_[next % count];
        const Vec3 level = exit.left;
        if (next > at + 1 || exit.is_steep) {
            carry(at % count, next - at, true);
            if (exit.is_steep && !closed) break;
            side = (closed && next >= last_steep) || dot(exit.left, level) >= -1e-9 ? 1 : -1;
            spread_roll(at % count, next - at, roll_between(exit.left, level * side, exit.tangent));
        }
        exit.left = level * side;
        at = next;
    }
    for (std::size_t at = 0; at + 1 < count; ++at) {
        Post& post = posts_[at];
        const Post& next = posts_[at + 1];
        if (post.is_steep || next.is_steep)
            post.roll = roll_between(carried(post.left, post.tangent, next.tangent), next.left, next.tangent);
    }
}

bool Guide::is_plain(std::uint32_t span) const {
    return spans_[span].curve.is_straight() && spans_[span].from.tilt == spans_[span].to.tilt;
}

double Guide::distance_at(std::size_t post, double t) const {
    const Post& from = posts_[post];
    return from.distance + spans_[from.span].curve.length_between(from.t, t);
}

Station Guide::station(std::size_t post, double t, double distance) const {
    const Post& from = posts_[post];
    const Post& to = posts_[post + 1];
    const Span& span = spans_[from.span];
    Station station{span.curve.at(t), span.curve.direction(t)};
    const Vec3 tangent = station.tangent;
    station.distance = distance;
    station.width = lerp(span.from.width, span.to.width, t);

    const double speed = length(span.curve.velocity(t));
    const Vec3 curvature =
        speed > weld_ ? square_to(span.curve.acceleration(t), tangent) * (1 / (speed * speed)) : Vec3{};
    const double run = dot(tangent.xy(), tangent.xy());
    double twist = run > 1e-12 ? cross(tangent.xy(), curvature.xy()) / run * tangent.z : 0;
    Vec3 left = run > 1e-12 ? level_left(tangent) : from.left;
    if (stance_ == Stance::square && (from.is_steep || to.is_steep)) {
        const double whole = to.distance - from.distance;
        const double share = whole > 0 ? (distance - from.distance) / whole : 0;
        left = rolled(carried(from.left, from.tangent, tangent), tangent, unit_at_radians(from.roll * share));
        twist = whole > 0 ? from.roll / whole : 0;
    } else if (stance_ == Stance::square && dot(from.left, level_left(from.tangent)) < 0) {
        left = -left;
    }

    const double share = span.length > 0 ? std::clamp((distance - span.start) / span.length, 0.0, 1.0) : 0;
    const Cubic tilts{{span.from.tilt},
                      {span.from.tilt + span.leaving_slope * span.length / 3},
                      {span.to.tilt - span.arriving_slope * span.length / 3},
                      {span.to.tilt}};
    const bool is_even = span.from.tilt == span.to.tilt;
    const double tilt = is_even ? span.from.tilt : tilts.at(share).x;
    if (!is_even && span.length > 0) twist += tilts.velocity(share).x / span.length * pi / 180;
    if (stance_ == Stance::upright) {
        const Vec2 lean = tilt == 0 ? Vec2{1, 0} : unit_at_degrees(std::clamp(tilt, -greatest_lean, greatest_lean));
        station.left = with_z(left.xy() * lean.x, lean.y);
    } else {
        station.left = tilt == 0 ? left : rolled(left, tangent, unit_at_degrees(tilt));
        station.up = cross(tangent, station.left);
    }
    station.bend = static_cast<float>(dot(curvature, station.left));
    station.twist = static_cast<float>(twist);
    station.flare = speed > weld_ ? static_cast<float>((span.to.width - span.from.width) / speed) : 0;
    return station;
}

}  // namespace splinebake
