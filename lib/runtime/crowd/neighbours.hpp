#pragma once

#include <cstdint>

#include "../point.hpp"
#include "splinebake/crowd.hpp"

namespace splinebake::runtime::crowd {

/// Agents by the cells of a grid. Its rows wrap round in one table, so its size does not depend on the level's.
class Neighbours {
public:
    struct Entry {
        Point position;
        double radius;
        std::uint32_t agent, rank;
    };

    /// `order` lists the agents by rank.
    template <class Order>
    void fill(std::span<const Agent> agents, const Order& order, double reach) {
        cells_per_metre_ = 1 / std::max(reach, 1e-3);
        std::size_t size = 256;
        for (row_ = 13; size < 2 * agents.size(); size *= 4) row_ = 2 * row_ + 1;
        mask_ = size - 1;
        // Two more, so that three cells in a row never wrap.
        starts_.assign(size + 4, 0);
        for (const Agent& agent : agents) ++starts_[cell_of(agent.position) + 2];
        for (std::size_t cell = 1; cell < starts_.size(); ++cell) starts_[cell] += starts_[cell - 1];
        entries_.resize(agents.size());
        places_.resize(agents.size());
        for (std::uint32_t rank = 0; rank < agents.size(); ++rank) {
            const Agent& agent = agents[order[rank].agent];
            places_[rank] = starts_[cell_of(agent.position) + 1]++;
            entries_[places_[rank]] = {agent.position, agent.radius, order[rank].agent, rank};
        }
    }

    /// It stays in the cell that it was put in.
    void move(std::uint32_t rank, Point position) { entries_[places_[rank]].position = position; }

    /// Whether any was put in the cell that holds a point.
    bool is_taken(Point point) const {
        const std::size_t cell = cell_of(point);
        // Far cells share a place in the table.
        return std::any_of(entries_.begin() + starts_[cell], entries_.begin() + starts_[cell + 1],
                           [&](const Entry& entry) {
                               return (std::abs(entry.position.x - point.x) + std::abs(entry.position.y - point.y)) *
                                          cells_per_metre_ <
                                      4;
                           });
    }

    /// Calls visit(entry) at least for all that were put within the reach of a point, until it returns false.
    template <class Visit>
    void for_each_near(Point point, Visit visit) const {
        const auto visit_cells = [&](std::size_t first, std::size_t end) {
            return std::all_of(entries_.begin() + starts_[first], entries_.begin() + starts_[end], visit);
        };
        const std::size_t middle = cell_of(point);
        for (const std::size_t cell : {middle, middle - row_, middle + row_}) {
            const std::size_t first = (cell - 1) & mask_;
            if (!visit_cells(first, first + 3) || (first + 2 > mask_ && !visit_cells(0, first + 2 - mask_))) return;
        }
    }

private:
    std::size_t cell_of(Point point) const {
        const auto whole = [&](double metres) {
            const double cells = metres * cells_per_metre_;
            return static_cast<std::size_t>(static_cast<std::int64_t>(cells) - (cells < 0 ? 1 : 0));
        };
        return (whole(point.x) + row_ * whole(point.y)) & mask_;
    }

    double cells_per_metre_ = 1;
    std::size_t row_ = 0, mask_ = 0;
    std::vector<std::uint32_t> starts_, places_;
    std::vector<Entry> entries_;
};

}  // namespace splinebake::runtime::crowd
