#include "ribbon/sheet.hpp"

#include "polygon/region.hpp"

namespace splinebake {
namespace {

class CellMesher {
public:
    CellMesher(Sheet& sheet, std::vector<RibTip>* tips) : sheet_(sheet), points_(sheet.outline.points), tips_(tips) {}

    bool add(const Strip& strip, std::uint32_t strip_index) {
        const auto ring_size = [&] { return points_.size() - sheet_.outline.begin_of(sheet_.outline.size()); };
        add_side(strip, strip_index, false, right_);
        if (strip.closed) {
            if (ring_size() < 3) return false;
            sheet_.outline.end_line();
        }
        add_side(strip, strip_index, true, left_);
        if (ring_size() < 3) return false;
        sheet_.outline.end_line();
        for (std::size_t cell = 0; cell < strip.cell_count(); ++cell) {
            const std::size_t next = strip.rib_after(cell);
            if (!add_cell(right_[cell], right_[next], left_[next], left_[cell])) return false;
        }
        return true;
    }

private:
    /// The outline runs up the right side and back down the left. Ribs that share a tip share its point.
    void add_side(const Strip& strip, std::uint32_t strip_index, bool is_left, std::vector<std::uint32_t>& indices) {
        const auto count = static_cast<std::uint32_t>(strip.ribs.size());
        const auto first = static_cast<std::uint32_t>(points_.size());
        indices.resize(count);
        for (std::uint32_t step = 0; step < count; ++step) {
            const std::uint32_t rib = is_left ? count - 1 - step : step;
            const GridPoint point = sheet_.grid.snap(is_left ? strip.ribs[rib].left : strip.ribs[rib].right);
            if (step == 0 || point != points_.back()) {
                points_.push_back(point);
                if (tips_ != nullptr) tips_->push_back({strip_index, rib & 0x7fffffff, is_left ? 1U : 0U});
            }
            indices[rib] = static_cast<std::uint32_t>(points_.size() - 1);
        }
        if (!strip.closed || points_.size() == first + 1 || points_.back() != points_[first]) return;
        points_.pop_back();
        if (tips_ != nullptr) tips_->pop_back();
        std::replace(indices.begin(), indices.end(), static_cast<std::uint32_t>(points_.size()), first);
    }

    bool is_positive(const Triangle& t) const { return orientation(points_[t[0]], points_[t[1]], points_[t[2]]) > 0; }

    bool try_add(const Triangle& first, const Triangle& second) {
        if (!is_positive(first) || !is_positive(second)) return false;
        sheet_.triangles.push_back(first);
        sheet_.triangles.push_back(second);
        return true;
    }

    /// The corners go anticlockwise from the earlier rib's right tip.
    bool add_cell(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        if (a != b && c != d) return try_add({a, b, c}, {a, c, d}) || try_add({a, b, d}, {b, c, d});
        if (a == b && c == d) return true;
        const Triangle only = a == b ? Triangle{a, c, d} : Triangle{a, b, c};
        sheet_.triangles.push_back(only);
        return is_positive(only);
    }

    Sheet& sheet_;
    std::vector<GridPoint>& points_;
    std::vector<RibTip>* tips_;
    std::vector<std::uint32_t> left_, right_;
};

/// Whether a ring goes out along some direction and comes back, as a gentle ribbon does along its chord.
bool goes_out_and_back(std::span<const GridPoint> ring) {
    const GridPoint across{ring[ring.size() / 2].x - ring[0].x, ring[ring.size() / 2].y - ring[0].y};
    const auto advance = [&](GridPoint from, GridPoint to) {
        return std::int64_t{across.x} * (to.x - from.x) + std::int64_t{across.y} * (to.y - from.y);
    };
    int turns = 0;
    std::int64_t before = advance(ring.back(), ring[0]);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const std::int64_t now = advance(ring[i], ring[i + 1 == ring.size() ? 0 : i + 1]);
        if (now == 0) return false;
        turns += (now > 0) != (before > 0) ? 1 : 0;
        before = now;
    }
    return turns == 2;
}
}  // namespace

Box bounds(std::span<const Strip> strips) {
    Box box;
    for (const Strip& strip : strips) {
        for (const Rib& rib : strip.ribs) {
            box.add(rib.left);
            box.add(rib.right);
        }
    }
    return box;
}

std::optional<Sheet> mesh_cells(std::span<const Strip> strips, Grid grid, std::vector<RibTip>* tips) {
    std::size_t tip_count = 0;
    for (const Strip& strip : strips) tip_count += 2 * strip.ribs.size();
    Sheet sheet{grid};
    sheet.outline.points.reserve(tip_count);
    sheet.triangles.reserve(tip_count);
    if (tips != nullptr) tips->reserve(tip_count);
    CellMesher mesher(sheet, tips);
    for (std::uint32_t index = 0; index < strips.size(); ++index) {
        if (strips[index].ribs.size() > 1 && !mesher.add(strips[index], index)) return std::nullopt;
    }
    sheet.box = bounds(sheet.outline, grid);
    return sheet;
}

bool is_simple(const Sheet& sheet) {
    // Positive triangles within such a ring cover no place twice, which spares most lines the search for crossings.
    return (sheet.outline.size() == 1 && goes_out_and_back(sheet.outline[0])) || is_region(sheet.outline);
}
void move_by(Vec2 shift, Sheet& sheet) {
    if (!sheet.box.empty()) sheet.box = {sheet.box.low + shift, sheet.box.high + shift};
    const Vec2 steps = sheet.grid.steps(shift);
    for (GridPoint& point : sheet.outline.points) point = Grid::nearest(as_vec2(point) + steps);
}

Sheet mesh_region(Rings region, Grid grid, Slivers slivers) {
    PackedTriangles triangles = triangulate(region, slivers);
    const Box box = bounds(region, grid);
    return {grid, std::move(region), std::move(triangles), box};
}

}  // namespace splinebake
