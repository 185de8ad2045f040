#include "exact.hpp"
#include "space.hpp"

namespace splinebake::runtime {
namespace {

constexpr double cells_per_edge = 8;
constexpr double most_cells = 1 << 24;

// Ties are broken as if the query's points lay an infinitesimal step to the right, and a far smaller one up. No ray
// then meets a vertex or runs along an edge, so one ray is always enough.

/// The side of the line from `a` to `b` on which a point lies once it is nudged that way, or the opposite way.
int nudged_side(Point a, Point b, int side, int way) {
    if (side != 0) return side;
    return way * (a.y != b.y ? (a.y > b.y ? 1 : -1) : (b.x > a.x ? 1 : -1));
}

}  // namespace

Space::Space(std::span<const Loop> loops, bool is_free_within, std::span<const Door> doors)
    : edges_(loops, doors), is_free_within_(is_free_within) {
    if (edges_.empty()) return;
    const Bounds& box = edges_.bounds();
    reach_ = std::max({-box.low.x, -box.low.y, box.high.x, box.high.y});
    tolerance_ = std::max(tolerance_, 1e-13 * reach_);
    // No baked level is on a coarser grid than this, unless it is very large.
    const double coarsest = std::max(0x1p-13, reach_ * 0x1p-22);
    double step = 0x1p10;
    edges_.for_each_in(box, [&](EdgeIndex::Id id) {
        for (const double value : {edges_.edge(id).from.x, edges_.edge(id).from.y}) {
            while (step > tolerance_ && std::floor(value / step) != value / step) step /= 2;
        }
    });
    // A few points can all lie on a coarser one by chance, but hardly on a far coarser one.
    step_ = step > tolerance_ && step <= 16 * coarsest ? std::min(step, coarsest) : 0;
    build_grid();
    doors_ = Doors(edges_, doors.size(), is_free_within);
    find_parities(grid_);
}

void Space::set_door(std::size_t door, bool is_shut) {
    if (door >= doors_.size() || doors_.is_shut(door) == is_shut) return;
    doors_.set_shut(edges_, door, is_shut);
    find_parities(doors_.box(door));
}

void Space::build_grid() {
    const Point size = edges_.bounds().high - edges_.bounds().low;
    const auto edges = static_cast<double>(edges_.id_limit());
    const double count = std::min(most_cells, std::min(4096.0, 64 * edges) + cells_per_edge * edges);
    cell_size_ = std::max({std::sqrt(size.x * size.y / count), (size.x + size.y) / count * 4, 64 * tolerance_});
    cells_per_metre_ = 1 / cell_size_;
    grid_ = edges_.bounds().grown(2 * cell_size_);
    columns_ = static_cast<std::size_t>((grid_.high.x - grid_.low.x) * cells_per_metre_) + 1;
    rows_ = static_cast<std::size_t>((grid_.high.y - grid_.low.y) * cells_per_metre_) + 1;
    cells_.resize(columns_ * rows_);
    edges_.for_each_in(grid_, [&](EdgeIndex::Id id) { mark_cells(edges_.edge(id)); });
}

/// Of the cells in a box, from those just to the left of it.
void Space::find_parities(const Bounds& box) {
    const std::size_t first = std::max<std::size_t>(column_of(box.low.x), 1), last = column_of(box.high.x);
    for (std::size_t row = row_of(box.low.y), top = row_of(box.high.y); row <= top; ++row) {
        bool is_odd = (cells_[row * columns_ + first - 1] & centre_is_odd) != 0;
        bool unused = false;
        for (std::size_t column = first; column <= last; ++column) {
            std::uint8_t& cell = cells_[row * columns_ + column];
            if (((cell | cells_[row * columns_ + column - 1]) & has_edges) != 0) {
                is_odd = is_odd != crosses_oddly(centre_of(column - 1, row), centre_of(column, row), unused);
            }
            cell = static_cast<std::uint8_t>((cell & has_edges) | (is_odd ? centre_is_odd : 0));
        }
    }
}

void Space::mark_cells(const Edge& edge) {
    const Point along = edge.to - edge.from;
    const auto pieces = static_cast<std::size_t>(length(along) * cells_per_metre_) + 1;
    const Point step = along * (1.0 / static_cast<double>(pieces));
    for (std::size_t piece = 0; piece < pieces; ++piece) {
        const Point start = edge.from + step * static_cast<double>(piece);
        const Bounds box = Bounds::around(start, start + step).grown(4 * tolerance_);
        for (std::size_t row = row_of(box.low.y); row <= row_of(box.high.y); ++row) {
            for (std::size_t column = column_of(box.low.x); column <= column_of(box.high.x); ++column)
                cells_[row * columns_ + column] |= has_edges;
        }
    }
}

std::size_t Space::column_of(double x) const {
    return static_cast<std::size_t>(
        std::clamp((x - grid_.low.x) * cells_per_metre_, 0.0, static_cast<double>(columns_ - 1)));
}

std::size_t Space::row_of(double y) const {
    return static_cast<std::size_t>(
        std::clamp((y - grid_.low.y) * cells_per_metre_, 0.0, static_cast<double>(rows_ - 1)));
}

Point Space::centre_of(std::size_t column, std::size_t row) const {
    return grid_.low + Point{static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5} * cell_size_;
}

bool Space::crosses_oddly(Point from, Point to, bool& starts_on_edge) const {
    bool is_odd = false;
    const Bounds reach = Bounds::around(from, to);
    edges_.for_each_in(reach, [&](EdgeIndex::Id id) {
        const auto [a, b] = edges_.edge(id);
        const Bounds box = Bounds::around(a, b);
        if (!box.overlaps(reach)) return;
        const int start = side_of(a, b, from);
        if (start == 0 && box.overlaps({from, from})) starts_on_edge = true;
        if (nudged_side(a, b, start, 1) == nudged_side(a, b, side_of(a, b, to), 1)) return;
        if (nudged_side(from, to, side_of(from, to, a), -1) != nudged_side(from, to, side_of(from, to, b), -1))
            is_odd = !is_odd;
    });
    return is_odd;
}

bool Space::is_free(Point point) const {
    if (cells_.empty()) return !is_free_within_;
    // Beyond the grid, the nearest cell is one of its empty rim.
    const std::size_t column = column_of(point.x);
    const std::size_t row = row_of(point.y);
    const std::uint8_t cell = cells_[row * columns_ + column];
    bool is_odd = (cell & centre_is_odd) != 0;
    bool is_on_edge = false;
    if ((cell & has_edges) != 0) is_odd = is_odd != crosses_oddly(point, centre_of(column, row), is_on_edge);
    return is_on_edge || is_odd == is_free_within_;
}

bool Space::is_surely_clear(const Bounds& box) const {
    constexpr std::size_t most_cells_looked_at = 64;
    if (cells_.empty()) return true;
    const std::size_t left = column_of(box.low.x);
    const std::size_t right = column_of(box.high.x);
    const std::size_t bottom = row_of(box.low.y);
    const std::size_t top = row_of(box.high.y);
    if ((right - left + 1) * (top - bottom + 1) > most_cells_looked_at) return false;
    for (std::size_t row = bottom; row <= top; ++row) {
        for (std::size_t column = left; column <= right; ++column) {
            if ((cells_[row * columns_ + column] & has_edges) != 0) return false;
        }
    }
    return true;
}

bool Space::fits(Point point, double radius) const {
    if (!is_free(point)) return false;
    return radius <= tolerance_ || is_surely_clear(Bounds{point, point}.grown(radius)) ||
           edges_.nearest(point, radius - tolerance_).distance == EdgeIndex::endless;
}

std::size_t Space::crossings(Point point, Point direction) const {
    // Scaling by a power of two is exact, and keeps products in range.
    int exponent = 0;
    std::frexp(std::max(std::abs(direction.x), std::abs(direction.y)), &exponent);
    direction = {std::ldexp(direction.x, -exponent), std::ldexp(direction.y, -exponent)};
    const auto side = [&](Point vertex) { return cross_sign({}, direction, point, vertex); };
    const auto is_ahead = [&](Point vertex) { return cross_sign(point, vertex, {}, {-direction.y, direction.x}) > 0; };
    std::size_t count = 0;
    const double slack = tolerance_ + 1e-13 * length(point);
    edges_.search(StepCost(point, direction, slack), EdgeIndex::endless, [&](EdgeIndex::Id id) {
        const auto [a, b] = edges_.edge(id);
        const int before = side(a);
        if (before == 0) return;
        if (side(b) != 0) {
            count += side(b) != before && side_of(a, b, point) == -before ? 1 : 0;
            return;
        }
        // The loop meets the ray at a vertex, and may run along it. It crosses if it leaves on the other side.
        bool all_ahead = is_ahead(b);
        std::size_t edges_left = edges_.id_limit();
        for (id = edges_.next(id); side(edges_.edge(id).to) == 0 && edges_left-- > 0; id = edges_.next(id))
            all_ahead = all_ahead && is_ahead(edges_.edge(id).to);
        count += all_ahead && side(edges_.edge(id).to) != before ? 1 : 0;
    });
    // A ray that starts on a loop starts in free space, and so crosses there if it heads into the wall.
    return count + ((count % 2 == 1) == (is_free(point) == is_free_within_) ? 0 : 1);
}

}  // namespace splinebake::runtime
