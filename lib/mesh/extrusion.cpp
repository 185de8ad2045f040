#include "mesh/extrusion.hpp"

namespace splinebake {
namespace {

struct OutlineEdge {
    std::uint32_t before, from, to, after;
};

/// Writes make(edge) for each edge of the outline.
template <class Make>
void put_each_edge(const Rings& outline, Emitter& out, Make make) {
    for (std::size_t ring = 0; ring < outline.size(); ++ring) {
        const std::uint32_t begin = outline.begin_of(ring);
        const std::uint32_t end = outline.ends[ring];
        const auto next = [=](std::uint32_t point) { return point + 1 == end ? begin : point + 1; };
        out.put_each(end - begin, [&](std::size_t offset) {
            const auto from = static_cast<std::uint32_t>(begin + offset);
            return make(OutlineEdge{(from == begin ? end : from) - 1, from, next(from), next(next(from))});
        });
    }
}

float next_below(float value) { return std::nextafter(value, -std::numeric_limits<float>::infinity()); }

}  // namespace

Extrusion Extrusion::solid(const Sheet& sheet, double back, double front, std::span<const Triangle> faces) {
    const auto top = static_cast<float>(front);
    Extrusion result{sheet, nullptr, std::min(static_cast<float>(back), next_below(top)), top};
    result.faces_ = faces;
    return result;
}

Extrusion Extrusion::seen(const Surface& surface, double back, double front) {
    return {surface.sheet, &surface, static_cast<float>(back), static_cast<float>(front)};
}

std::size_t Extrusion::face_vertex_count() const {
    return is_seen() ? surface_->vertex_count() : sheet_->outline.points.size();
}

std::size_t Extrusion::vertex_count() const {
    if (!is_thick()) return face_vertex_count();
    return 2 * face_vertex_count() + (is_seen() && has_walls() ? 4 * sheet_->outline.points.size() : 0);
}

std::size_t Extrusion::triangle_count() const {
    if (!faces_.empty()) return faces_.size();
    return (is_thick() ? 2 : 1) * sheet_->triangles.size() + (has_walls() ? 2 * sheet_->outline.points.size() : 0);
}

float Extrusion::z_at(float height, bool front) const {
    return front || !is_thick() ? height + front_ : std::min(height + back_, next_below(height + front_));
}

Float3 Extrusion::position(Plane plane, std::uint32_t point, bool front) const {
    const Vec2 place = sheet_->grid.metres(sheet_->outline.points[point]);
    const float z = surface_->heights.empty() ? (front ? front_ : back_) : z_at(surface_->heights[point], front);
    return oriented(plane, static_cast<float>(place.x), static_cast<float>(place.y), z);
}

void Extrusion::extend_bounds(Plane plane, Float3& low, Float3& high) const {
    float lowest = 0;
    float highest = 0;
    if (is_seen() && !surface_->heights.empty()) {
        const auto [least, most] = std::minmax_element(surface_->heights.begin(), surface_->heights.end());
        lowest = *least;
        highest = *most;
    }
    const Box& box = sheet_->box;
    for (const auto& [corner, z] : {std::pair{box.low, z_at(lowest, false)}, {box.high, z_at(highest, true)}}) {
        const Float3 place = oriented(plane, static_cast<float>(corner.x), static_cast<float>(corner.y), z);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], place[axis]);
            high[axis] = std::max(high[axis], place[axis]);
        }
    }
}

void Extrusion::write_positions(Plane plane, Emitter& out) const {
    const std::vector<GridPoint>& points = sheet_->outline.points;
    for (const bool front : {true, false}) {
        if (is_seen() && !surface_->heights.empty()) {
            out.put_each(points.size(),
                         [&](std::size_t i) { return position(plane, static_cast<std::uint32_t>(i), front); });
        } else {
            const auto step = static_cast<float>(sheet_->grid.step());
            out.put_each(points.size(), [point = points.data(), plane, step,
                                         z = front ? front_ : back_](std::size_t i) {
                return oriented(plane, static_cast<float>(point[i].x) * step, static_cast<float>(point[i].y) * step, z);
            });
        }
        if (is_seen()) {
            for (const std::uint32_t point : surface_->copies) out.put(position(plane, point, front));
        }
        if (!is_thick()) return;
    }
    if (!is_seen() || !has_walls()) return;
    put_each_edge(sheet_->outline, out, [&](const OutlineEdge& edge) {
        return std::array{position(plane, edge.from, true), position(plane, edge.from, false),
                          position(plane, edge.to, false), position(plane, edge.to, true)};
    });
}

std::vector<Float3> Extrusion::face_normals() const {
    std::vector<Float3> normals(sheet_->outline.points.size(), {0, 0, 1});
    if (surface_->heights.empty()) return normals;
    std::vector<std::array<double, 3>> sums(normals.size());
    for (const Triangle& triangle : sheet_->triangles) {
        const Triangle points{surface_->point_of(triangle[0]), surface_->point_of(triangle[1]),
                              surface_->point_of(triangle[2])};
        const auto flat = [&](int corner) { return sheet_->grid.metres(sheet_->outline.points[points[corner]]); };
        const auto rise = [&](int corner) {
            return double{surface_->heights[points[corner]]} - surface_->heights[points[0]];
        };
        const Vec2 a = flat(1) - flat(0);
        const Vec2 b = flat(2) - flat(0);
        const Vec2 lean = turned_left(b * rise(1) - a * rise(2));
        for (const std::uint32_t point : points) {
            sums[point] = {sums[point][0] + lean.x, sums[point][1] + lean.y, sums[point][2] + cross(a, b)};
        }
    }
    for (std::size_t point = 0; point < sums.size(); ++point) {
        const auto& [x, y, z] = sums[point];
        const double size = std::sqrt(x * x + y * y + z * z);
        if (size > 0)
            normals[point] = {static_cast<float>(x / size), static_cast<float>(y / size), static_cast<float>(z / size)};
    }
    return normals;
}

void Extrusion::write_normals(Plane plane, Emitter& out) const {
    const std::vector<Float3> normals = face_normals();
    for (const float way : {1.0F, -1.0F}) {
        out.put_each(face_vertex_count(), [&](std::size_t vertex) {
            const Float3& normal = normals[surface_->point_of(vertex)];
            return oriented(plane, way * normal[0], way * normal[1], way * normal[2]);
        });
        if (!is_thick()) return;
    }
    if (!has_walls()) return;
    const std::vector<GridPoint>& points = sheet_->outline.points;
    const auto outwards = [&](std::uint32_t from, std::uint32_t to) {
        return turned_left(normalized(as_vec2(points[from]) - as_vec2(points[to])));
    };
    put_each_edge(sheet_->outline, out, [&](const OutlineEdge& edge) {
        const Vec2 own = outwards(edge.from, edge.to);
        const auto blended = [&](Vec2 other) {
            const Vec2 normal = dot(own, other) > smooth_wall_alignment ? normalized(own + other) : own;
            return oriented(plane, static_cast<float>(normal.x), static_cast<float>(normal.y), 0.0F);
        };
        const Float3 from = blended(outwards(edge.before, edge.from));
        const Float3 to = blended(outwards(edge.to, edge.after));
        return std::array{from, from, to, to};
    });
}

void Extrusion::write_uvs(Emitter& out) const {
    if (surface_->uvs.empty()) return out.put_each(vertex_count(), [](std::size_t) { return Uv{}; });
    const Uv* uvs = surface_->uvs.data();
    const auto uv_of = [uvs](std::size_t vertex) { return uvs[vertex]; };
    out.put_each(face_vertex_count(), uv_of);
    if (!is_thick()) return;
    out.put_each(face_vertex_count(), uv_of);
    if (!has_walls()) return;
    const double scale = surface_->wall_scale;
    if (scale == 0) {
        return put_each_edge(sheet_->outline, out, [&](const OutlineEdge& edge) {
            return std::array{uvs[edge.from], uvs[edge.from], uvs[edge.to], uvs[edge.to]};
        });
    }
    // On the walls, u runs round the outline and v from the front to the back.
    const auto back = static_cast<float>((double{front_} - back_) * scale);
    const std::vector<GridPoint>& points = sheet_->outline.points;
    double distance = 0;
    put_each_edge(sheet_->outline, out, [&](const OutlineEdge& edge) {
        if (edge.before > edge.from) distance = 0;
        const auto from = static_cast<float>(distance);
        distance += scale * length(sheet_->grid.metres(points[edge.to]) - sheet_->grid.metres(points[edge.from]));
        const auto to = static_cast<float>(distance);
        return std::array{Uv{from, 0}, Uv{from, back}, Uv{to, back}, Uv{to, 0}};
    });
}

void Extrusion::write_tangents(Plane plane, Emitter& out) const {
    const Float3 way = as_float3(with_z(surface_->tangent.value_or(Vec2{}), 0));
    const Float3 turned = oriented(plane, way[0], way[1], way[2]);
    out.put_each(vertex_count(), [turned, front = face_vertex_count()](std::size_t vertex) {
        return Tangent{turned[0], turned[1], turned[2], vertex < front ? 1.0F : -1.0F};
    });
}

template <class Index>
void Extrusion::write_indices_as(std::uint32_t first_vertex, Emitter& out) const {
    const auto face = [](std::uint32_t base, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return std::array{static_cast<Index>(base + a), static_cast<Index>(base + b), static_cast<Index>(base + c)};
    };
    if (!faces_.empty())
        return out.put_each(faces_.size(), [=, faces = faces_](std::size_t i) {
            return face(first_vertex, faces[i][0], faces[i][1], faces[i][2]);
        });
    const auto back = static_cast<std::uint32_t>(face_vertex_count());
    out.put_each(sheet_->triangles.size(), [=, reader = sheet_->triangles.begin()](std::size_t) mutable {
        const Triangle corners = reader.take();
        return face(first_vertex, corners[0], corners[1], corners[2]);
    });
    if (!is_thick()) return;
    out.put_each(sheet_->triangles.size(), [=, reader = sheet_->triangles.begin()](std::size_t) mutable {
        const Triangle corners = reader.take();
        return face(first_vertex + back, corners[0], corners[2], corners[1]);
    });
    if (!has_walls()) return;
    if (is_seen()) {
        put_each_edge(sheet_->outline, out, [=](const OutlineEdge& edge) {
            const std::uint32_t wall = first_vertex + 2 * back + 4 * edge.from;
            return std::array{face(wall, 0, 1, 2), face(wall, 0, 2, 3)};
        });
        return;
    }
    put_each_edge(sheet_->outline, out, [=](const OutlineEdge& edge) {
        return std::array{face(first_vertex, edge.from, back + edge.from, back + edge.to),
                          face(first_vertex, edge.from, back + edge.to, edge.to)};
    });
}

void Extrusion::write_indices(std::uint32_t first_vertex, bool wide, Emitter& out) const {
    if (wide)
        write_indices_as<std::uint32_t>(first_vertex, out);
    else
        write_indices_as<std::uint16_t>(first_vertex, out);
}

}  // namespace splinebake
