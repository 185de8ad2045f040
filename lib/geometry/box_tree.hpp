#pragma once

#include <cstdint>
#include <vector>

#include "geometry/vec2.hpp"

namespace splinebake {

/// Finds which of many boxes overlap another.
class BoxTree {
public:
    explicit BoxTree(const std::vector<Box>& boxes);

    /// Calls visit(index) for each box that overlaps `box`, until it returns false.
    template <class Visit>
    void for_each_in(const Box& box, Visit visit) const {
        search(0, items_.size(), box, visit);
    }

private:
    /// The middle item of a range stands for it, and its two halves are its children.
    struct Item {
        Box own, range;
        std::uint32_t index = 0;
    };

    void build(std::size_t first, std::size_t end);

    template <class Visit>
    bool search(std::size_t first, std::size_t end, const Box& box, Visit& visit) const {
        const std::size_t middle = (first + end) / 2;
        if (first == end || !items_[middle].range.overlaps(box)) return true;
        return (!items_[middle].own.overlaps(box) || visit(items_[middle].index)) &&
               search(first, middle, box, visit) && search(middle + 1, end, box, visit);
    }

    std::vector<Item> items_;
};

/// For each box, whether it overlaps another.
std::vector<bool> overlapping(const std::vector<Box>& boxes);

}  // namespace splinebake
