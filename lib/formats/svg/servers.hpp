#pragma once

#include <vector>

#include "formats/svg/scene.hpp"

namespace splinebake::formats::svg {

/// A gradient or a pattern, with the others that it takes attributes and content from.
class Server {
public:
    Server(const Element& element, Scene& scene);

    /// An attribute of the first that has it. `from_own_kind` passes over gradients of the other kind.
    std::string_view value(std::string_view attribute, bool from_own_kind = false) const;
    /// The first that has stops or shapes, or null.
    const Element* content() const;
    /// A length that is `percent` by default; in a box's units, `metrics` has the viewport 1 x 1.
    double length(std::string_view attribute, Axis axis, double percent, const Metrics& metrics) const;

private:
    std::vector<const Element*> chain_;
};

}  // namespace splinebake::formats::svg
