#include "enclosure/cells.hpp"

namespace splinebake {
namespace {

/// In steps: just enough to survive rounding.
constexpr double bar_reach = 2;

/// Gates cross only as the diagonals of four corners on one circle, whose sides are gates or walls as well.
void drop_crossing(std::vector<Gate>& gates) {
    Rings lines;
    for (const Gate& gate : gates) {
        // Shortened, so that gates which share an end do not count.
        lines.points.push_back(Grid::nearest(lerp(gate.from, gate.to, 0.25)));
        lines.points.push_back(Grid::nearest(lerp(gate.from, gate.to, 0.75)));
        lines.end_line();
    }
    std::vector<bool> crossed(gates.size());
    EdgeTree(lines, EdgeTree::Shape::open_lines).for_each_pair(0, [&](const Edge& a, const Edge& b) {
        if (cross_properly(a, b)) crossed[std::max(a.from_index, b.from_index) / 2] = true;
        return true;
    });
    std::size_t kept = 0;
    for (std::size_t gate = 0; gate < gates.size(); ++gate) {
        if (!crossed[gate]) gates[kept++] = gates[gate];
    }
    gates.resize(kept);
}

Rings with_gates_shut(Rings region, std::vector<Gate>& gates, Grid grid) {
    drop_crossing(gates);
    for (const Gate& gate : gates) add_bar(gate, gate.middle(), gate.width() / 2 + 2 * bar_reach, bar_reach, region);
    return polygon_boolean(region, Inside::positive, grid);
}

}  // namespace

Cells::Cells(const Rings& region, std::vector<Gate> gates, Grid grid)
    : faces_(with_gates_shut(region, gates, grid)), doors_of_(faces_.region().size() + 1), visits_(doors_of_.size()) {
    for (const Gate& gate : gates) {
        const Vec2 left = turned_left(normalized(gate.to - gate.from));
        // The outside is the highest face number, so adding one wraps it round to cell 0.
        const std::uint32_t one = faces_.emerge(gate.middle(), left).second + 1;
        const std::uint32_t other = faces_.emerge(gate.middle(), -left).second + 1;
        if (one == other && one != none) inner_gates_.push_back(gate);
        if (one == other || one == none || other == none) continue;
        for (const std::uint32_t cell : {one, other})
            doors_of_[cell].push_back(static_cast<std::uint32_t>(doors_.size()));
        doors_.push_back({gate, one, other});
    }
}

std::uint32_t Cells::at(Vec2 steps) const {
    const std::uint32_t cell = faces_.at(Grid::nearest(steps)) + 1;
    // A point that is in a shut gate belongs to the cell beside it.
    const std::optional<Edge> edge = cell == none ? faces_.tree().nearest(steps, 2 * bar_reach) : std::nullopt;
    return edge ? faces_.beside(faces_.region().ring_of(edge->from_index)) + 1 : cell;
}

}  // namespace splinebake
