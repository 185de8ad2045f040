#include "mesh/geometry.hpp"

namespace splinebake {
namespace {

/// Adds to `values` the bytes that write(emitter) gives.
template <class Value, class Write>
void append_emitted(std::vector<Value>& values, std::size_t count, Write write) {
    values.resize(values.size() + count);
    char* place = reinterpret_cast<char*>(values.data() + values.size() - count);
    const ByteSink keep = [&](std::string_view bytes) { place = std::copy(bytes.begin(), bytes.end(), place); };
    Emitter out(keep, 1 << 13);
    write(out);
    out.flush();
}

}  // namespace

Float3 StoredMesh::placed(Plane plane, const Float3& position) const {
    return oriented(plane, position[0], position[1], position[2] + lift_);
}

void StoredMesh::extend_bounds(Plane plane, Float3& low, Float3& high) const {
    const auto extend = [](const Float3& place, Float3& least, Float3& most) {
        least = {std::min(least[0], place[0]), std::min(least[1], place[1]), std::min(least[2], place[2])};
        most = {std::max(most[0], place[0]), std::max(most[1], place[1]), std::max(most[2], place[2])};
    };
    if (mesh_->positions.empty()) return;
    Float3 least = mesh_->positions[0];
    Float3 most = least;
    for (const Float3& position : mesh_->positions) extend(position, least, most);
    extend(placed(plane, least), low, high);
    extend(placed(plane, most), low, high);
}

void StoredMesh::write_positions(Plane plane, Emitter& out) const {
    out.put_each(vertex_count(), [own = *this, plane, positions = mesh_->positions.data()](std::size_t vertex) {
        return own.placed(plane, positions[vertex]);
    });
}

void StoredMesh::write_normals(Plane plane, Emitter& out) const {
    if (is_level())
        return out.put_each(vertex_count(),
                            [facing = oriented(plane, 0.0F, 0.0F, 1.0F)](std::size_t) { return facing; });
    out.put_each(vertex_count(), [plane, normals = mesh_->normals.data()](std::size_t vertex) {
        return oriented(plane, normals[vertex][0], normals[vertex][1], normals[vertex][2]);
    });
}

void StoredMesh::write_uvs(Emitter& out) const {
    out.put_each(vertex_count(), [uvs = mesh_->uvs.data()](std::size_t vertex) { return uvs[vertex]; });
}

void StoredMesh::write_tangents(Plane plane, Emitter& out) const {
    out.put_each(vertex_count(), [plane, tangents = mesh_->tangents.data()](std::size_t vertex) {
        const Tangent& own = tangents[vertex];
        const Float3 turned = oriented(plane, own[0], own[1], own[2]);
        return Tangent{turned[0], turned[1], turned[2], own[3]};
    });
}

void StoredMesh::write_indices(std::uint32_t first_vertex, bool wide, Emitter& out) const {
    const auto write_as = [&](auto type) {
        out.put_each(triangle_count(), [first_vertex, triangles = mesh_->triangles.data()](std::size_t index) {
            const auto corner = [&](int which) {
                return static_cast<decltype(type)>(first_vertex + triangles[index][which]);
            };
            return std::array{corner(0), corner(1), corner(2)};
        });
    };
    wide ? write_as(std::uint32_t{}) : write_as(std::uint16_t{});
}

bool Geometry::is_seen() const {
    return std::visit([](const auto& source) { return source.is_seen(); }, source_);
}

bool Geometry::is_level() const {
    return std::visit([](const auto& source) { return source.is_level(); }, source_);
}

bool Geometry::has_tangents() const {
    return std::visit([](const auto& source) { return source.has_tangents(); }, source_);
}

std::span<const std::array<float, 4>> Geometry::colors() const {
    if (const auto* stored = std::get_if<StoredMesh>(&source_)) return stored->mesh().colors;
    return {};
}

void Geometry::visit_footprint(const std::function<void(const Sheet&)>& visit) const {
    if (const auto* extrusion = std::get_if<Extrusion>(&source_)) return visit(extrusion->footprint());
    visit(silhouette_of(std::get<StoredMesh>(source_).mesh()));
}

std::size_t Geometry::vertex_count() const {
    return std::visit([](const auto& source) { return source.vertex_count(); }, source_);
}

std::size_t Geometry::triangle_count() const {
    return std::visit([](const auto& source) { return source.triangle_count(); }, source_);
}

void Geometry::extend_bounds(Plane plane, Float3& low, Float3& high) const {
    std::visit([&](const auto& source) { source.extend_bounds(plane, low, high); }, source_);
}

void Geometry::write_positions(Plane plane, Emitter& out) const {
    std::visit([&](const auto& source) { source.write_positions(plane, out); }, source_);
}

void Geometry::write_normals(Plane plane, Emitter& out) const {
    std::visit([&](const auto& source) { source.write_normals(plane, out); }, source_);
}

void Geometry::write_uvs(Emitter& out) const {
    std::visit([&](const auto& source) { source.write_uvs(out); }, source_);
}

void Geometry::write_tangents(Plane plane, Emitter& out) const {
    std::visit([&](const auto& source) { source.write_tangents(plane, out); }, source_);
}

void Geometry::write_indices(std::uint32_t first_vertex, bool wide, Emitter& out) const {
    std::visit([&](const auto& source) { source.write_indices(first_vertex, wide, out); }, source_);
}

void Geometry::append_to(TriangleMesh& mesh, Plane plane) const {
    const auto first_vertex = static_cast<std::uint32_t>(mesh.positions.size());
    append_emitted(mesh.positions, vertex_count(), [&](Emitter& out) { write_positions(plane, out); });
    append_emitted(mesh.triangles, triangle_count(), [&](Emitter& out) { write_indices(first_vertex, true, out); });
    if (!is_seen()) return;
    append_emitted(mesh.normals, vertex_count(), [&](Emitter& out) { write_normals(plane, out); });
    append_emitted(mesh.uvs, vertex_count(), [&](Emitter& out) { write_uvs(out); });
    std::ranges::copy(colors(), std::back_inserter(mesh.colors));
    if (has_tangents())
        append_emitted(mesh.tangents, vertex_count(), [&](Emitter& out) { write_tangents(plane, out); });
}

}  // namespace splinebake
