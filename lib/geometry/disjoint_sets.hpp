#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace splinebake {

/// Union-find over the numbers below a count. A set is known by its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    /// Returns whether the two were apart.
    bool join(std::uint32_t one, std::uint32_t other) {
        one = find(one);
        other = find(other);
        parents_[std::max(one, other)] = std::min(one, other);
        return one != other;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace splinebake
