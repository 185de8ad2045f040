// In a bend tighter than the stroke's width, neighbouring ribs cross, and the outline follows their crossings. Routed
// through the centre line, it would have crossings by the square of their number. A wide stroke on a jittery line has
// that many anyway, so it is united in short pieces, which drops buried edges before they can cross any more.
#include "ribbon/strip_outline.hpp"

#include "polygon/region.hpp"

namespace splinebake {
namespace {

// Every cell must count as positive, or it would cancel a part of the stroke that overlaps it. Where two ribs cross,
// the cell is a bow tie with one inverted half. The outline skips that half by running through the crossing, and so
// follows the centres of curvature: unlike pivoting through the centre line, that adds few crossings.

enum class Fold { none, left, right };

struct Cell {
    Fold fold = Fold::none;
    Vec2 crossing;
};

double twice_area(Vec2 a, Vec2 b, Vec2 c) { return cross(b - a, c - a); }

class Outliner {
public:
    Outliner(const Strip& strip, Grid grid, Rings& rings) : strip_(strip), grid_(grid), rings_(rings) {}

    void run() {
        cells_.reserve(strip_.cell_count());
        for (std::size_t cell = 0; cell < strip_.cell_count(); ++cell) {
            cells_.push_back(classify(strip_.ribs[cell], strip_.ribs[strip_.rib_after(cell)]));
        }
        const std::vector<Vec2> left = side(Fold::left);
        for (const Vec2 point : side(Fold::right)) add(point);
        if (strip_.closed) rings_.close_ring();
        for (auto point = left.rbegin(); point != left.rend(); ++point) add(*point);
        rings_.close_ring();
        if (!strip_.closed) add_fans_near_ends();
    }

private:
    void add(Vec2 point) { rings_.add(grid_.snap(point)); }

    static Vec2 tip(const Rib& rib, Fold side) { return side == Fold::left ? rib.left : rib.right; }

    Cell classify(const Rib& a, const Rib& b) {
        const double noise =
            -1e-9 * (dot(a.left - a.right, a.left - a.right) + dot(b.left - b.right, b.left - b.right));
        const double left_ahead = twice_area(a.left, a.right, b.left);
        const double right_ahead = twice_area(a.left, a.right, b.right);
        const double left_behind = twice_area(a.left, b.right, b.left);
        const double right_behind = twice_area(a.right, b.right, b.left);
        if ((right_ahead >= noise && left_behind >= noise) || (left_ahead >= noise && right_behind >= noise)) return {};
        const bool left_folds = left_ahead < 0 && left_behind < 0 && right_ahead > 0 && right_behind > 0;
        const bool right_folds = left_ahead > 0 && left_behind > 0 && right_ahead < 0 && right_behind < 0;
        if (left_folds || right_folds) {
            return {left_folds ? Fold::left : Fold::right,
                    lerp(b.left, b.right, left_ahead / (left_ahead - right_ahead))};
        }
        // Any other inverted triangle is cancelled by its mirror image.
        if (right_ahead < noise) add_triangle(a.left, b.right, a.right);
        if (left_behind < noise) add_triangle(a.left, b.left, b.right);
        return {};
    }

    void add_triangle(Vec2 a, Vec2 b, Vec2 c) {
        for (const Vec2 corner : {a, b, c}) add(corner);
        rings_.close_ring();
    }

    std::vector<Vec2> side(Fold which) const {
        std::vector<Vec2> points;
        points.reserve(strip_.ribs.size() + strip_.ribs.size() / 4);
        bool folded_before = strip_.closed && cells_.back().fold == which;
        for (std::size_t rib = 0; rib < strip_.ribs.size(); ++rib) {
            const bool folded = rib < cells_.size() && cells_[rib].fold == which;
            if (!folded || !folded_before) points.push_back(tip(strip_.ribs[rib], which));
            if (folded) points.push_back(cells_[rib].crossing);
            folded_before = folded;
        }
        return points;
    }

    bool is_near_end(const Rib& rib) const {
        const double width = length(rib.left - rib.right);
        return length(rib.centre - strip_.ribs.front().centre) < width ||
               length(rib.centre - strip_.ribs.back().centre) < width;
    }

    /// The inverted halves are painted too. The rest of the stroke covers them, except beyond a flat end.
    void add_fans_near_ends() {
        for (std::size_t first = 0, end = 0; first < cells_.size(); first = end) {
            const Fold fold = cells_[first].fold;
            bool near_end = false;
            for (; end < cells_.size() && cells_[end].fold == fold; ++end) {
                near_end = near_end || (fold != Fold::none && is_near_end(strip_.ribs[end]));
            }
            if (!near_end) continue;
            std::vector<Vec2> fan;
            for (std::size_t rib = first; rib <= end; ++rib) fan.push_back(tip(strip_.ribs[rib], fold));
            for (std::size_t cell = end; cell-- > first;) fan.push_back(cells_[cell].crossing);
            if (fold == Fold::right) std::reverse(fan.begin(), fan.end());
            for (const Vec2 point : fan) add(point);
            rings_.close_ring();
        }
    }

    const Strip& strip_;
    Grid grid_;
    Rings& rings_;
    std::vector<Cell> cells_;
};

/// Ribs. Neighbouring pieces share a few, so that rounding cannot open a crack between them.
constexpr std::size_t piece_size = 48;
constexpr std::size_t piece_overlap = 4;
/// How many times longer than its centre line the edges of a strip are, when it is quicker to unite it in pieces.
constexpr double knotted_ratio = 24;

/// A wide stroke on a jittery line, such as a freehand one, has corners that each cross hundreds of others.
bool is_knotted(const Strip& strip) {
    if (strip.ribs.size() < 8 * piece_size) return false;
    const auto stride = [](Vec2 from, Vec2 to) { return std::abs(to.x - from.x) + std::abs(to.y - from.y); };
    double centre = 0;
    double edges = 0;
    for (std::size_t rib = 1; rib < strip.ribs.size(); ++rib) {
        const Rib& from = strip.ribs[rib - 1];
        const Rib& to = strip.ribs[rib];
        centre += stride(from.centre, to.centre);
        edges += stride(from.left, to.left) + stride(from.right, to.right);
    }
    return edges > knotted_ratio * centre;
}

/// The region of a range of cells. Buried edges are dropped at each step, before they can cross any more.
Rings unite_in_pieces(const Strip& strip, std::size_t first, std::size_t count, Grid grid) {
    Rings rings;
    if (count > piece_size) {
        const std::size_t parts = std::min<std::size_t>(4, (count + piece_size - 1) / piece_size);
        for (std::size_t part = 0; part < parts; ++part) {
            const std::size_t begin = count * part / parts;
            rings.append(unite_in_pieces(strip, first + begin, count * (part + 1) / parts - begin, grid));
        }
    } else {
        Strip piece;
        for (std::size_t rib = first; rib <= first + count + piece_overlap; ++rib) {
            if (strip.closed || rib < strip.ribs.size()) piece.ribs.push_back(strip.ribs[rib % strip.ribs.size()]);
        }
        Outliner(piece, grid, rings).run();
    }
    return polygon_boolean(rings, Inside::positive, grid);
}

}  // namespace

void add_outline(const Strip& strip, Grid grid, Rings& rings) {
    if (is_knotted(strip)) {
        rings.append(unite_in_pieces(strip, 0, strip.cell_count(), grid));
    } else if (strip.ribs.size() > 1) {
        Outliner(strip, grid, rings).run();
    }
}

}  // namespace splinebake
