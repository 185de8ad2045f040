#include "geometry/path.hpp"

namespace splinebake {

Path transformed(Path path, const Transform& transform) {
    for (Subpath& subpath : path) {
        for (Knot& knot : subpath.knots) {
            knot = {transform.point(knot.position), transform.vector(knot.arriving), transform.vector(knot.leaving)};
        }
    }
    return path;
}

Box bounds(const Path& path, const Transform& transform) {
    Box box;
    for (const Subpath& subpath : path) {
        for (const Knot& knot : subpath.knots) box.add(transform.point(knot.position));
        for (std::size_t index = 0; index < subpath.span_count(); ++index) {
            if (!subpath.is_curved(index)) continue;
            const Cubic own = subpath.span(index);
            const Cubic curve{transform.point(own.p0), transform.point(own.p1), transform.point(own.p2),
                              transform.point(own.p3)};
            if (box.overlaps({curve.p1, curve.p1}) && box.overlaps({curve.p2, curve.p2})) continue;
            curve.for_each_extreme([&](double t) { box.add(curve.at(t)); });
        }
    }
    return box;
}

}  // namespace splinebake
