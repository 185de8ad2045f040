#pragma once

#include <geos_c.h>

#include <memory>
#include <vector>

#include "polygon/grid.hpp"

namespace splinebake::test {

/// A GEOS geometry: the independent judge of our polygon code.
class Geos {
public:
    static GEOSContextHandle_t context();
    static Geos polygon(const std::vector<Vec2>& outline, const std::vector<std::vector<Vec2>>& holes = {});
    static Geos line(const std::vector<Vec2>& points);
    static Geos point(Vec2 place);
    static Geos collection(const std::vector<Geos>& parts, int type = GEOS_GEOMETRYCOLLECTION);
    /// Anticlockwise outlines and clockwise holes as one multipolygon, as they stand: nothing is repaired.
    static Geos from_rings(const std::vector<std::vector<Vec2>>& rings);
    static Geos region(const Rings& rings, Grid grid);

    const GEOSGeometry* get() const { return geometry_.get(); }
    /// With a spatial index, made on first use.
    const GEOSPreparedGeometry* prepared() const;
    double area() const;
    double length() const;
    bool is_valid() const;
    bool contains(Vec2 place) const;
    double distance(const Geos& other) const;
    Vec2 inner_point() const;
    Geos united() const;
    /// GEOS's plain union can lose whole pieces whose edges nearly coincide. On a grid it does not.
    Geos united_on_grid(double step) const;
    Geos boundary() const;
    Geos buffer(double distance, int quarter_segments = 32) const;
    Geos minus(const Geos& other) const;
    /// The faces into which a collection of lines cuts the plane.
    std::vector<Geos> faces() const;
    std::vector<Geos> parts() const;

private:
    explicit Geos(GEOSGeometry* geometry);

    std::shared_ptr<GEOSGeometry> geometry_;
    mutable std::shared_ptr<const GEOSPreparedGeometry> prepared_;
};

}  // namespace splinebake::test
