#include "scene/bulk.hpp"

#include "scene/draft.hpp"

namespace splinebake {
namespace {

Vec3 squared(Vec3 vector) { return {vector.x * vector.x, vector.y * vector.y, vector.z * vector.z}; }

}  // namespace

Bulk bulk_of(const BakedLevel& baked, std::span<const std::size_t> parts, const Transform& frame, double z) {
    Bulk bulk;
    Vec3 first_moment, second_moment;
    for (const std::size_t index : parts) {
        const Part& part = baked.layout.parts[index];
        const Volume& volume = baked.collision.solids.of_part(index);
        const std::size_t first_point = bulk.mesh.positions.size(), first_triangle = bulk.mesh.triangles.size();
        for (std::size_t piece = 0; piece < piece_count(volume); ++piece)
            scene::geometry_of(volume, piece).append_to(bulk.mesh, Plane::xy);
        const Transform to_node = frame.inverse() * part.to_level;
        const double z_scale = depth_scale_of(baked.layout, part);
        const double rise = baked.plan.groups.z(part.group) + baked.layout.moulds[part.mould].origin.z * z_scale - z;
        for (Float3& point : std::span(bulk.mesh.positions).subspan(first_point))
            point = as_float3(with_z(to_node.point(as_vec3(point).xy()), point[2] * z_scale + rise));

        // Each triangle makes a tetrahedron with the origin.
        const double density = density_of(baked.item_of(index).properties);
        for (const Triangle& triangle : std::span(bulk.mesh.triangles).subspan(first_triangle)) {
            const auto corner = [&](std::size_t at) { return as_vec3(bulk.mesh.positions[triangle[at]]); };
            const double mass = density * dot(corner(0), cross(corner(1), corner(2))) / 6;
            const Vec3 sum = corner(0) + corner(1) + corner(2);
            bulk.mass += mass;
            first_moment = first_moment + sum * (mass / 4);
            second_moment = second_moment +
                            (squared(sum) + squared(corner(0)) + squared(corner(1)) + squared(corner(2))) * (mass / 20);
        }
    }
    // A cart may be nothing but its wheels.
    if (!(bulk.mass > 0)) return {.mass = 1, .inertia = {1, 1, 1}};
    bulk.centre = first_moment * (1 / bulk.mass);
    const Vec3 spread = second_moment - squared(bulk.centre) * bulk.mass;
    bulk.inertia = {spread.y + spread.z, spread.x + spread.z, spread.x + spread.y};
    return bulk;
}

}  // namespace splinebake
