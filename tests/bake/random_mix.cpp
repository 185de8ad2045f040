#include "bake/random_mix.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numbers>

namespace splinebake::test {
namespace {

constexpr double radians_a_degree = std::numbers::pi / 180;

Vec2 heading(double degrees) { return {std::cos(degrees * radians_a_degree), std::sin(degrees * radians_a_degree)}; }

std::string text_of(Vec3 point) { return fmt::format("[{}, {}, {}]", point.x, point.y, point.z); }

std::string corners_of(const Box& box) {
    return fmt::format("[[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}]]", box.low.x, box.low.y, box.high.x,
                       box.high.y);
}

}  // namespace

RandomMix::RandomMix(int seed) {
    Random random(seed);
    tolerance = random.chance(0.7) ? 0.004 : 0.001;
    depth_ = random.real(0.1, 0.6);
    is_green_ = random.chance(0.3);
    is_green_ ? add_green(random) : add_road(random);
    if (!has_section_ && random.chance(0.4)) {
        bevel_ = random.chance(0.5) ? random.real(0.01, 0.04) : 0;
        further_ += fmt::format(R"("renderDepth": {}, "renderBevel": {}, )", depth_, bevel_);
    }
    if (random.chance(0.2)) further_ += R"("terrainSkin": "turf", )";
    if (random.chance(0.2)) further_ += R"("bodyType": "moving", )";
    further_ += fmt::format(R"("join": "{}", )", std::array{"miter", "round", "bevel"}[random.integer(0, 2)]);
    for (int count = random.integer(-1, 2); count > 0; --count) {
        const Vec2 middle = is_green_ ? random.point(-5, 5)
                                      : on_road(random.integer(0, static_cast<int>(nodes_.size()) - 2),
                                                random.real(0, 1), random.real(-1, 1))
                                            .xy();
        holes_.push_back({middle - random.point(0.1, 1.5), middle + random.point(0.1, 1.5)});
    }
    is_instance_ = random.chance(0.4);
    clips_ = !is_instance_ && random.chance(0.4);
    if (is_instance_) {
        const double size = random.chance(0.5) ? 1 : random.real(0.6, 1.8);
        scale_ = {random.chance(0.5) ? -size : size, random.chance(0.2) ? random.real(0.6, 1.8) : size};
        rotation_ = random.real(0, 360);
        shift_ = with_z(random.point(-20, 20), random.real(-2, 2));
    }
    options.colliders =
        std::array{Colliders::joined, Colliders::merged, Colliders::convex, Colliders::seamless}[random.integer(0, 3)];
    options.engine = static_cast<Engine>(random.integer(0, 4));
    is_upright = random.chance(0.2);
}

void RandomMix::add_road(Random& random) {
    width_ = random.real(0.8, 3);
    tilt_ = random.chance(0.3) ? random.real(-20, 20) : 0;
    has_section_ = random.chance(0.25);
    double degrees = random.real(0, 360);
    const double way = random.chance(0.5) ? 1 : -1;
    double slope = random.real(-0.3, 0.3);
    nodes_.emplace_back();
    for (int span = 0, count = random.integer(1, 3); span < count; ++span) {
        // Corners go left and right by turns, so that the road never comes back over itself.
        if (span > 0 && random.chance(0.7)) {
            degrees += (span == 1 ? way : -way) * random.real(5, 125);
            slope = random.chance(0.2) ? 0 : random.real(-0.3, 0.3);
        }
        const double size = random.real(14, 18);
        const double bend = random.chance(0.4) ? random.real(-20, 20) : 0;
        const double last_slope = bend != 0 ? random.real(-0.3, 0.3) : slope;
        Node next{nodes_.back().place + with_z(heading(degrees + bend / 2), (slope + last_slope) / 2) * size};
        if (bend != 0) {
            nodes_.back().leaving = with_z(heading(degrees), slope) * (size / 3);
            next.arriving = with_z(heading(degrees += bend), slope = last_slope) * (-size / 3);
        }
        nodes_.push_back(next);
    }
    rider = static_cast<Rider>(random.integer(0, 3));
    rider_width_ = random.real(0.1, 0.3);
    side_offset_ = random.chance(0.2) ? 0 : random.real(-1, 1) * (width_ - rider_width_ - 0.1) / 2;
}

void RandomMix::add_green(Random& random) {
    width_ = random.chance(0.5) ? 0 : random.real(0.1, 0.5);
    is_uneven_ = random.chance(0.4);
    gradient_ = random.point(-0.2, 0.2);
    for (int corner = 0, count = random.integer(4, 8); corner < count; ++corner) {
        const Vec2 place = heading(360.0 * corner / count) * random.real(7, 9);
        nodes_.push_back({with_z(place, dot(place, gradient_) + (is_uneven_ ? random.real(-0.6, 0.6) : 0))});
    }
}

std::string RandomMix::floor_members() const {
    std::vector<std::string> points;
    points.reserve(nodes_.size());
    for (const Node& node : nodes_)
        points.push_back(fmt::format(R"({{"position": {}, "tangent1": {}, "tangent2": {}, "tilt": {}}})",
                                     text_of(node.place), text_of(node.arriving), text_of(node.leaving), tilt_));
    const std::string shape =
        is_green_      ? fmt::format(R"("closed": true, "fill": true, "strokeWidth": {}, "depth": {})", width_, depth_)
        : has_section_ ? fmt::format(R"("crossSection": [[{0}, 0], [-{0}, 0], [-{1}, -{2}], [{1}, -{2}]])", width_ / 2,
                                     width_ / 4, depth_)
                       : fmt::format(R"("renderWidth": {}, "depth": {})", width_, depth_);
    return fmt::format(R"({}{}, "points": [{}])", further_, shape, fmt::join(points, ", "));
}

std::string RandomMix::level(Variant variant) const {
    const bool has_clip = variant.has_cuts && clips_;
    const std::string clip = has_clip ? R"("clip": "c", )" : "";
    std::string lines = fmt::format(R"({{"name": "floor", "role": "floor", {}{}}})", clip, floor_members());
    const std::array kinds{"", R"("role": "decor")", R"("role": "floor", "depth": 0.05)",
                           R"("role": "floor", "crossSection": [[0.05, 0], [0.05, 0.5], [-0.05, 0.5], [-0.05, 0]])"};
    if (rider != Rider::none)
        lines += fmt::format(
            R"(, {{"name": "rider", {}{}, "alongLine": "floor", "sideOffset": {}, "strokeWidth": {}, "color": "red", "properties": {{"rider": 1}}}})",
            clip, kinds[static_cast<int>(rider)], side_offset_, rider_width_);
    std::string shapes = fmt::format(R"({{"points": {}}})", corners_of({{-99, -99}, {99, 99}}));
    for (const Box& hole : holes_) {
        shapes += fmt::format(R"(, {{"subtract": true, "points": {}}})", corners_of(hole));
        if (variant.has_cuts && !clips_)
            lines += fmt::format(R"(, {{"role": "cutout", "closed": true, "points": {}}})", corners_of(hole));
    }
    const std::string top =
        fmt::format(R"("plane": "{}", "defaults": {{"tolerance": {}}}, "clips": {{"c": {{"shapes": [{}]}}}},
        "skins": {{"turf": {{"fill": {{"color": "green"}}, "edges": [{{"color": "brown", "width": 0.1}}]}}}})",
                    is_upright ? "xy" : "xz", tolerance, shapes);
    if (!is_instance_) return fmt::format(R"({{{}, "lines": [{}]}})", top, lines);
    return fmt::format(
        R"({{{}, "prefabs": {{"p": {{"lines": [{}]}}}}, "instances": [{{"prefab": "p", "position": {}, "rotation": {}, "scale": [{}, {}]}}]}})",
        top, lines, text_of(shift_), rotation_, scale_.x, scale_.y);
}

std::array<Vec3, 2> RandomMix::place_and_tangent(std::size_t span, double t) const {
    const Node &from = nodes_[span], &to = nodes_[span + 1];
    if (from.leaving == Vec3{}) return {lerp(from.place, to.place, t), normalized(to.place - from.place)};
    const Vec3 middle = lerp(from.place + from.leaving, to.place + to.arriving, t);
    const Vec3 first = lerp(lerp(from.place, from.place + from.leaving, t), middle, t);
    const Vec3 second = lerp(middle, lerp(to.place + to.arriving, to.place, t), t);
    return {lerp(first, second, t), normalized(second - first)};
}

Vec3 RandomMix::on_road(std::size_t span, double t, double side) const {
    const auto [place, tangent] = place_and_tangent(span, t);
    const Vec3 level = normalized(Vec3{-tangent.y, tangent.x, 0});
    return place + (level * heading(tilt_).x + cross(tangent, level) * heading(tilt_).y) * side;
}

double RandomMix::turn_at(std::size_t node) const {
    if (node == 0 || node + 1 == nodes_.size()) return 0;
    const Vec2 in = place_and_tangent(node - 1, 1)[1].xy(), out = place_and_tangent(node, 0)[1].xy();
    const double turn = std::atan2(cross(in, out), dot(in, out));
    return std::abs(turn) < 1e-6 ? 0 : turn;
}

Vec3 RandomMix::placed(Vec3 point) const {
    return with_z(heading(rotation_) * (point.x * scale_.x) + heading(rotation_ + 90) * (point.y * scale_.y), point.z) +
           shift_;
}

std::optional<RandomMix::Probe> RandomMix::probe(Random& random) const {
    Probe probe{.is_exact = !is_uneven_};
    if (is_green_) {
        const Vec2 place = heading(random.real(0, 360)) * random.real(0, 4.5);
        probe.place = with_z(place, dot(place, gradient_));
    } else {
        const auto span = static_cast<std::size_t>(random.integer(0, static_cast<int>(nodes_.size()) - 2));
        const double near_end = random.real(0.02, random.chance(0.5) ? 0.25 : 0.5);
        const double t = random.chance(0.5) ? near_end : 1 - near_end;
        probe.is_on_rider = rider != Rider::none && random.chance(0.4);
        const double side = probe.is_on_rider ? side_offset_ + random.real(-0.03, 0.03)
                                              : random.real(-1, 1) * (width_ / 2 - bevel_ - 0.06);
        probe.place = on_road(span, t, side);
        const double turn = turn_at(t < 0.5 ? span : span + 1);
        // The inner side of a corner gives way to the other leg, and eases to meet it.
        const double mitre = std::tan(std::abs(turn) / 2) * std::abs(side) + 0.15 * width_;
        const double distance = length(place_and_tangent(span, t)[0] - nodes_[t < 0.5 ? span : span + 1].place);
        if (turn != 0 && distance < 1.2 * mitre + 0.3 && (probe.is_on_rider || turn * side > 0))
            probe.is_on_rider = false;
        const bool is_curved = nodes_[span].leaving != Vec3{};
        probe.is_exact = turn == 0 || (turn * side < 0 && distance > 0.2 * width_) || distance > 2.3 * mitre;
        for (const std::size_t node : {span, span + 1})
            probe.is_exact = probe.is_exact && !(is_curved && turn_at(node) * side > 0);
    }
    const double margin = 0.03 + (is_green_ ? width_ + bevel_ + 0.15 : 0);
    for (const Box& hole : holes_) {
        const Box point{probe.place.xy(), probe.place.xy()};
        const bool is_within =
            hole.size().x > 2 * margin && hole.size().y > 2 * margin && hole.grown(-margin).overlaps(point);
        if (!is_within && hole.grown(margin).overlaps(point)) return std::nullopt;
        probe.is_cut = probe.is_cut || is_within;
    }
    probe.place = placed(probe.place);
    return probe;
}

std::optional<double> RandomMix::volume() const {
    double size = 0;
    if (is_green_) {
        for (std::size_t node = 0; node < nodes_.size(); ++node)
            size += cross(nodes_[node].place.xy(), nodes_[(node + 1) % nodes_.size()].place.xy()) / 2;
        return width_ > 0 ? std::nullopt : std::optional(size * depth_ * std::abs(scale_.x * scale_.y));
    }
    for (std::size_t span = 0; span + 1 < nodes_.size(); ++span) {
        // The inner side loses more at a corner than the outer side gains.
        if (std::abs(turn_at(span)) > 0.8) return std::nullopt;
        const auto centroid = [&](double t) {
            const auto [place, tangent] = place_and_tangent(span, t);
            return place - cross(tangent, on_road(span, t, 1) - place) * (depth_ * (has_section_ ? 4.0 / 9 : 0.5));
        };
        for (int step = 0; step < 64; ++step) size += length(centroid((step + 1) / 64.0) - centroid(step / 64.0));
    }
    return size * width_ * depth_ * (has_section_ ? 0.75 : 1) * std::abs(scale_.x * scale_.y);
}

}  // namespace splinebake::test
