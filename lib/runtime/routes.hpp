#pragma once

#include <optional>

#include "segment_tree.hpp"

namespace splinebake::runtime {

class IndexedRoute {
public:
    /// Throws std::invalid_argument.
    explicit IndexedRoute(const Route& route);

    sb_route facts() const { return {closed_, distances_.back()}; }
    sb_along along(double distance) const;
    sb_nearest nearest(Point point, std::optional<double> z) const;

private:
    bool closed_;
    std::vector<double> distances_;
    std::vector<std::array<float, 6>> frames_;  ///< Tangent and up, as a world file stores them.
    SegmentTree tree_;
};

}  // namespace splinebake::runtime
