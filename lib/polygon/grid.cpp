#include "polygon/grid.hpp"

namespace splinebake {

GridBox GridBox::around(std::span<const GridPoint> points) {
    GridBox box{points.front(), points.front()};
    for (const GridPoint point : points) box = box.joined({point, point});
    return box;
}

Grid Grid::reaching(double reach) {
    constexpr double smallest_reach = 1.0 / 16;
    int exponent = 0;
    std::frexp(std::max(reach, smallest_reach), &exponent);
    Grid grid;
    grid.step_ = std::ldexp(2.0, exponent) / grid_limit;
    grid.per_metre_ = 1 / grid.step_;
    return grid;
}

void Rings::close_ring() {
    const std::size_t begin = begin_of(size());
    if (points.size() > begin + 1 && points.back() == points[begin]) points.pop_back();
    if (points.size() < begin + 3)
        points.resize(begin);
    else
        end_line();
}

void Rings::add_ring(std::span<const GridPoint> ring, bool reversed) {
    if (reversed)
        points.insert(points.end(), ring.rbegin(), ring.rend());
    else
        points.insert(points.end(), ring.begin(), ring.end());
    close_ring();
}

void Rings::append(const Rings& other, bool reversed) {
    for (std::size_t ring = 0; ring < other.size(); ++ring) add_ring(other[ring], reversed);
}

void Rings::add_box(const GridBox& box) {
    for (const GridPoint corner : {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}) {
        add(Grid::nearest(as_vec2(corner)));
    }
    close_ring();
}

double signed_area(std::span<const GridPoint> ring) {
    // Unsigned, because partial sums may wrap round; the total is exact.
    std::uint64_t twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        twice += static_cast<std::uint64_t>(orientation(ring[0], ring[i - 1], ring[i]));
    }
    return static_cast<double>(static_cast<std::int64_t>(twice)) / 2;
}

double signed_area(const Rings& rings) {
    double area = 0;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) area += signed_area(rings[ring]);
    return area;
}

double perimeter(std::span<const GridPoint> ring) {
    double sum = 0;
    GridPoint previous = ring.back();
    for (const GridPoint point : ring) {
        sum += length(as_vec2(point) - as_vec2(previous));
        previous = point;
    }
    return sum;
}

Box bounds(const Rings& rings, Grid grid) {
    return rings.points.empty() ? Box{} : grid.metres(GridBox::around(rings.points));
}

void add_moved(const Rings& source, Grid from, const Transform& transform, Grid to, Rings& target) {
    if (from == to && transform == Transform{}) {
        target.append(source);
        return;
    }
    const bool mirrored = transform.determinant() < 0;
    for (std::size_t index = 0; index < source.size(); ++index) {
        const std::span<const GridPoint> ring = source[index];
        for (std::size_t i = 0; i < ring.size(); ++i) {
            target.add(to.snap(transform.point(from.metres(ring[mirrored ? ring.size() - 1 - i : i]))));
        }
        target.close_ring();
    }
}

}  // namespace splinebake
