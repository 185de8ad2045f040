#include "geometry/box_tree.hpp"

#include <algorithm>
#include <utility>

namespace splinebake {

BoxTree::BoxTree(const std::vector<Box>& boxes) {
    items_.reserve(boxes.size());
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        if (!boxes[index].empty()) items_.push_back({boxes[index], {}, index});
    }
    build(0, items_.size());
}

void BoxTree::build(std::size_t first, std::size_t end) {
    if (first == end) return;
    Box range;
    for (std::size_t item = first; item < end; ++item) range.add(items_[item].own);
    // The index breaks ties, so that the tree is the same with any standard library.
    const auto key = [is_wide = range.size().x > range.size().y](const Item& item) {
        return std::pair(is_wide ? item.own.centre().x : item.own.centre().y, item.index);
    };
    const std::size_t middle = (first + end) / 2;
    Item* items = items_.data();
    std::nth_element(items + first, items + middle, items + end,
                     [&](const Item& a, const Item& b) { return key(a) < key(b); });
    items_[middle].range = range;
    build(first, middle);
    build(middle + 1, end);
}

std::vector<bool> overlapping(const std::vector<Box>& boxes) {
    const BoxTree tree(boxes);
    std::vector<bool> has_neighbour(boxes.size());
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        if (has_neighbour[index]) continue;
        tree.for_each_in(boxes[index], [&](std::size_t other) {
            if (other != index) has_neighbour[index] = has_neighbour[other] = true;
            return other == index;
        });
    }
    return has_neighbour;
}

}  // namespace splinebake
