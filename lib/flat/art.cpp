#include "flat/art.hpp"

namespace splinebake::flat {
namespace {

/// Adds the triangles that face the front, the lowest first, since 2D has no depth test.
void add_front(const Visual& visual, Mesh& mesh) {
    TriangleMesh made;
    if (const auto* surface = std::get_if<Surface>(&visual.form))
        Geometry::seen(*surface, 0, 0).append_to(made, Plane::xy);
    const TriangleMesh& source = visual.modelled() != nullptr ? visual.modelled()->mesh : made;
    const auto at = [&](std::uint32_t vertex) { return as_vec3(source.positions[vertex]); };
    std::vector<Triangle> front;
    front.reserve(source.triangles.size());
    std::ranges::copy_if(source.triangles, std::back_inserter(front), [&](const Triangle& triangle) {
        return cross((at(triangle[1]) - at(triangle[0])).xy(), (at(triangle[2]) - at(triangle[0])).xy()) > 0;
    });
    const auto height_of = [&](const Triangle& triangle) {
        return at(triangle[0]).z + at(triangle[1]).z + at(triangle[2]).z;
    };
    if (!std::ranges::is_sorted(front, {}, height_of)) std::ranges::stable_sort(front, {}, height_of);

    constexpr std::uint32_t unused = 0xffffffff;
    std::vector<std::uint32_t> numbers(source.positions.size(), unused);
    for (Triangle triangle : front) {
        for (std::uint32_t& vertex : triangle) {
            if (numbers[vertex] == unused) {
                numbers[vertex] = static_cast<std::uint32_t>(mesh.points.size());
                mesh.points.push_back(at(vertex).xy());
                if (visual.material.texture != no_texture) mesh.uvs.push_back(source.uvs[vertex]);
            }
            vertex = numbers[vertex];
        }
        mesh.triangles.push_back(triangle);
    }
}

Drawing drawing_of(const Mould& mould, const Look& look) {
    std::vector<std::pair<std::pair<double, int>, const Visual*>> order;
    double front = -HUGE_VAL;
    // A skin's strips have no span of their own, and lie on what came before them.
    for (const Visual& visual : look) {
        front = visual.is_thick() || visual.modelled() == nullptr ? visual.span.top : front;
        order.push_back({{front, visual.layer}, &visual});
    }
    std::ranges::stable_sort(order, {}, [](const auto& entry) { return entry.first; });
    Drawing drawing{mould.item->name, {}, mould.uses};
    for (const auto& [rank, visual] : order) {
        if (drawing.meshes.empty() || drawing.meshes.back().material != visual->material)
            drawing.meshes.push_back({visual->material});
        add_front(*visual, drawing.meshes.back());
        if (drawing.meshes.back().triangles.empty()) drawing.meshes.pop_back();
    }
    return drawing;
}

/// In tenths of a millimetre, and without the lifts that only stand for the painting order. What slopes counts as at
/// its lowest, so that nothing on it is hidden.
double front_of(const BakedLevel& baked, std::size_t part) {
    const Item& item = baked.item_of(part);
    double top = -HUGE_VAL;
    for (const Coating& coating : item.look) top = std::max(top, coating.figure.span.top);
    return std::round(1e4 * (top + z_range(item.course.path).low.x +
                             baked.plan.groups.z(baked.layout.parts[part].group) + baked.stack.shifts[part].z));
}

}  // namespace

std::size_t Art::triangle_count() const {
    std::size_t count = 0;
    for (const Drawing& drawing : drawings) {
        for (const Mesh& mesh : drawing.meshes) count += drawing.uses * mesh.triangles.size();
    }
    return count;
}

Art art_of(const BakedLevel& baked, const Things& things) {
    const Layout& layout = baked.layout;
    Art art{std::vector<Drawing>(layout.moulds.size())};
    parallel_ranges(layout.moulds.size(), 64, [&](std::size_t first, std::size_t end) {
        for (std::size_t mould = first; mould < end; ++mould)
            art.drawings[mould] = drawing_of(layout.moulds[mould], baked.stack.looks[mould]);
    });
    std::set<int> textures;
    std::vector<std::pair<double, std::size_t>> order;
    std::optional<double> front_of_play;
    for (std::size_t part = 0; part < layout.parts.size(); ++part) {
        const Drawing& drawing = art.drawings[layout.parts[part].mould];
        if (drawing.meshes.empty()) continue;
        for (const Mesh& mesh : drawing.meshes) textures.insert(mesh.material.texture);
        order.emplace_back(front_of(baked, part), part);
        if (baked.item_of(part).solid) front_of_play = std::max(front_of_play.value_or(-HUGE_VAL), order.back().first);
    }
    textures.erase(no_texture);
    art.textures.assign(textures.begin(), textures.end());
    std::ranges::sort(order);
    for (const auto& [front, index] : order) {
        const Part& part = layout.parts[index];
        art.sprites.push_back({part.mould, part.to_level, things.body_of(part.body), things.pickup_of(part.body),
                               baked.plan.parallax_of(baked.plan.placed[part.placed]),
                               front > front_of_play.value_or(0)});
    }
    return art;
}

}  // namespace splinebake::flat
