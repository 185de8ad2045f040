#include "support/geos.hpp"

#include <stdexcept>

namespace splinebake::test {
namespace {

GEOSCoordSequence* sequence(std::vector<Vec2> points, bool closed) {
    if (closed) points.push_back(points.front());
    GEOSCoordSequence* result = GEOSCoordSeq_create_r(Geos::context(), static_cast<unsigned>(points.size()), 2);
    for (unsigned i = 0; i < points.size(); ++i) {
        GEOSCoordSeq_setXY_r(Geos::context(), result, i, points[i].x, points[i].y);
    }
    return result;
}

GEOSGeometry* ring(const std::vector<Vec2>& points) {
    return GEOSGeom_createLinearRing_r(Geos::context(), sequence(points, true));
}

}  // namespace

GEOSContextHandle_t Geos::context() {
    static GEOSContextHandle_t handle = GEOS_init_r();
    return handle;
}

Geos::Geos(GEOSGeometry* geometry) {
    if (geometry == nullptr) throw std::runtime_error("GEOS failed");
    geometry_.reset(geometry, [](GEOSGeometry* unused) { GEOSGeom_destroy_r(context(), unused); });
}

Geos Geos::polygon(const std::vector<Vec2>& outline, const std::vector<std::vector<Vec2>>& holes) {
    std::vector<GEOSGeometry*> inner;
    inner.reserve(holes.size());
    for (const std::vector<Vec2>& hole : holes) inner.push_back(ring(hole));
    return Geos(GEOSGeom_createPolygon_r(context(), ring(outline), inner.data(), static_cast<unsigned>(inner.size())));
}

Geos Geos::line(const std::vector<Vec2>& points) {
    return Geos(GEOSGeom_createLineString_r(context(), sequence(points, false)));
}

Geos Geos::point(Vec2 place) { return Geos(GEOSGeom_createPointFromXY_r(context(), place.x, place.y)); }

Geos Geos::collection(const std::vector<Geos>& parts, int type) {
    std::vector<GEOSGeometry*> copies;
    copies.reserve(parts.size());
    for (const Geos& part : parts) copies.push_back(GEOSGeom_clone_r(context(), part.get()));
    return Geos(GEOSGeom_createCollection_r(context(), type, copies.data(), static_cast<unsigned>(copies.size())));
}

Geos Geos::from_rings(const std::vector<std::vector<Vec2>>& rings) {
    std::vector<Geos> filled;
    std::vector<double> areas;
    for (const std::vector<Vec2>& points : rings) {
        filled.push_back(polygon(points));
        double area = 0;
        for (std::size_t i = 2; i < points.size(); ++i) area += cross(points[i - 1] - points[0], points[i] - points[0]);
        areas.push_back(area);
    }
    std::vector<std::vector<std::vector<Vec2>>> holes(rings.size());
    for (std::size_t hole = 0; hole < rings.size(); ++hole) {
        if (areas[hole] >= 0) continue;
        std::size_t owner = rings.size();
        for (std::size_t outline = 0; outline < rings.size(); ++outline) {
            const bool is_tighter = owner == rings.size() || areas[outline] < areas[owner];
            if (areas[outline] > 0 && is_tighter && filled[outline].contains(rings[hole][0])) owner = outline;
        }
        holes.at(owner).push_back(rings[hole]);
    }
    std::vector<Geos> polygons;
    for (std::size_t index = 0; index < rings.size(); ++index) {
        if (areas[index] >= 0) polygons.push_back(polygon(rings[index], holes[index]));
    }
    return collection(polygons, GEOS_MULTIPOLYGON);
}

Geos Geos::region(const Rings& rings, Grid grid) {
    std::vector<std::vector<Vec2>> metres(rings.size());
    for (std::size_t index = 0; index < rings.size(); ++index) {
        for (const GridPoint point : rings[index]) metres[index].push_back(grid.metres(point));
    }
    return from_rings(metres);
}

const GEOSPreparedGeometry* Geos::prepared() const {
    const auto destroy = [](const GEOSPreparedGeometry* unused) { GEOSPreparedGeom_destroy_r(context(), unused); };
    if (!prepared_) prepared_.reset(GEOSPrepare_r(context(), get()), destroy);
    return prepared_.get();
}

double Geos::area() const {
    double result = 0;
    GEOSArea_r(context(), get(), &result);
    return result;
}

double Geos::length() const {
    double result = 0;
    GEOSLength_r(context(), get(), &result);
    return result;
}

bool Geos::is_valid() const { return GEOSisValid_r(context(), get()) == 1; }

bool Geos::contains(Vec2 place) const { return GEOSContains_r(context(), get(), point(place).get()) == 1; }

double Geos::distance(const Geos& other) const {
    double result = 0;
    GEOSPreparedDistance_r(context(), prepared(), other.get(), &result);
    return result;
}

Vec2 Geos::inner_point() const {
    const Geos inner(GEOSPointOnSurface_r(context(), get()));
    Vec2 place;
    GEOSGeomGetX_r(context(), inner.get(), &place.x);
    GEOSGeomGetY_r(context(), inner.get(), &place.y);
    return place;
}

Geos Geos::united() const { return Geos(GEOSUnaryUnion_r(context(), get())); }

Geos Geos::united_on_grid(double step) const { return Geos(GEOSUnaryUnionPrec_r(context(), get(), step)); }

Geos Geos::boundary() const { return Geos(GEOSBoundary_r(context(), get())); }

Geos Geos::buffer(double distance, int quarter_segments) const {
    return Geos(GEOSBuffer_r(context(), get(), distance, quarter_segments));
}

Geos Geos::minus(const Geos& other) const { return Geos(GEOSDifference_r(context(), get(), other.get())); }

std::vector<Geos> Geos::faces() const {
    const Geos noded = united();
    const GEOSGeometry* lines = noded.get();
    return Geos(GEOSPolygonize_r(context(), &lines, 1)).parts();
}

std::vector<Geos> Geos::parts() const {
    std::vector<Geos> result;
    for (int i = 0; i < GEOSGetNumGeometries_r(context(), get()); ++i) {
        const Geos part(GEOSGeom_clone_r(context(), GEOSGetGeometryN_r(context(), get(), i)));
        if (GEOSisEmpty_r(context(), part.get()) == 0) result.push_back(part);
    }
    return result;
}

}  // namespace splinebake::test
