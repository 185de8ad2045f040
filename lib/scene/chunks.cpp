#include "scene/chunks.hpp"

namespace splinebake::scene {
namespace {

/// How many times as wide each larger square is.
constexpr double square_growth = 16;
/// A piece with no more triangles is not worth dividing.
constexpr std::size_t few_triangles = 128;
/// So many of a group's materials are never rare.
constexpr std::size_t common_materials = 4;

/// A box may reach a little past its square.
Chunks::Square square_for(const Box& box, double side, Vec2 corner) {
    while (std::max(box.size().x, box.size().y) > 1.5 * side) side *= square_growth;
    return {side, std::floor((box.centre().x - corner.x) / side), std::floor((corner.y - box.centre().y) / side)};
}

bool can_be_found(const Group& group) { return !group.properties.empty() || group.layer_z != 0 || group.parallax; }

bool is_a_copy(const Group& group) { return group.instance || group.is_clone; }

/// `transform` must not mirror.
void move_mesh(const Transform& transform, TriangleMesh& mesh) {
    const Transform facing{-turned_left(transform.y_axis) / transform.determinant(),
                           turned_left(transform.x_axis) / transform.determinant()};
    const auto turned = [](const Transform& turn, Vec3 way) {
        return as_float3(normalized(with_z(turn.vector(way.xy()), way.z)));
    };
    for (Float3& place : mesh.positions) place = as_float3(with_z(transform.point(as_vec3(place).xy()), place[2]));
    for (Float3& normal : mesh.normals) normal = turned(facing, as_vec3(normal));
    for (Tangent& tangent : mesh.tangents)
        std::ranges::copy(turned(transform, {tangent[0], tangent[1], tangent[2]}), tangent.begin());
}

}  // namespace

Chunks::Chunks(const BakedLevel& baked, Scene& scene)
    : plan_(baked.plan),
      size_(baked.chunk_size.value_or(0)),
      corner_{baked.bounds.low.x - default_tolerance, baked.bounds.high.y + default_tolerance},
      scene_(scene),
      is_kept_whole_(size_ > 0 ? plan_.groups.size() : 0) {
    if (size_ == 0) return;
    const auto keep_copies_round = [&](int group) {
        for (; group != no_group; group = plan_.groups[group].parent)
            is_kept_whole_[group] = is_kept_whole_[group] || is_a_copy(plan_.groups[group]);
    };
    for (const Marker& marker : plan_.markers) keep_copies_round(marker.group);
    for (const Part& part : baked.layout.parts) {
        if (part.item->role == Role::trigger) keep_copies_round(part.group);
    }
    for (std::size_t index = 0; index < is_kept_whole_.size(); ++index) {
        const Group& group = plan_.groups[index];
        // Merged within itself, a copy would gain nothing for the mesh that it shares.
        is_kept_whole_[index] = is_kept_whole_[index] || (is_a_copy(group) && !group.properties.empty()) ||
                                (group.parent != no_group && is_kept_whole_[group.parent]);
    }
}

std::optional<int> Chunks::holder_of(const Part& part) const {
    const Item& item = *part.item;
    if (size_ == 0 || part.body != no_body || item.model || item.has_layer_z || plan_.groups.lean(part.group) ||
        (part.group != no_group && is_kept_whole_[part.group]))
        return std::nullopt;
    int holder = part.group;
    while (holder != no_group && !can_be_found(plan_.groups[holder])) holder = plan_.groups[holder].parent;
    std::optional<double> parallax;
    for (int group = holder; group != no_group && !parallax; group = plan_.groups[group].parent)
        parallax = plan_.groups[group].parallax;
    const Properties inherited = plan_.with_inherited({}, holder);
    const bool is_plain =
        std::ranges::includes(inherited, item.properties) && (!item.parallax || item.parallax == parallax);
    return is_plain ? std::optional(holder) : std::nullopt;
}

void Chunks::add(const Part& part, int holder, std::vector<Primitive> primitives, const Transform& to_holder) {
    for (Primitive& primitive : primitives) entries_.push_back({&part, holder, std::move(primitive), to_holder});
}

/// Each with its holder.
std::set<std::pair<int, int>> Chunks::rare_materials() const {
    std::map<int, std::map<int, std::size_t>> triangles;
    for (const Entry& entry : entries_) {
        for (const Geometry& piece : entry.primitive.pieces)
            triangles[entry.holder][entry.primitive.material] += piece.triangle_count();
    }
    std::set<std::pair<int, int>> rare;
    for (const auto& [holder, counts] : triangles) {
        std::vector<std::pair<std::size_t, int>> ranked;
        for (const auto& [material, count] : counts) ranked.emplace_back(count, material);
        std::ranges::sort(ranked, std::greater{});
        for (std::size_t rank = common_materials; rank < ranked.size(); ++rank) {
            if (2 * ranked[rank].first < ranked[0].first) rare.emplace(holder, ranked[rank].second);
        }
    }
    return rare;
}

void Chunks::add_piece(const Entry& entry, const Geometry& piece, double side, std::map<Key, Primitive>& merged) {
    const Part& part = *entry.part;
    const auto put = [&](const Square& square, Geometry geometry) {
        const double tolerance = entry.primitive.tolerance * std::max(part.scale.x, part.scale.y);
        const int material = entry.primitive.material;
        Primitive& primitive =
            merged.try_emplace({entry.holder, square, material}, Primitive{{}, material, tolerance}).first->second;
        primitive.pieces.push_back(geometry);
        primitive.tolerance = std::min(primitive.tolerance, tolerance);
    };
    Float3 low{HUGE_VALF, HUGE_VALF, HUGE_VALF};
    Float3 high{-HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
    piece.extend_bounds(Plane::xy, low, high);
    const Square own = square_for(part.to_level.box({as_vec3(low).xy(), as_vec3(high).xy()}), side, corner_);
    const bool stays_whole = own[0] == side || piece.triangle_count() <= few_triangles;
    if (stays_whole && entry.to_holder == Transform{}) return put(own, piece);

    TriangleMesh mesh;
    piece.append_to(mesh, Plane::xy);
    if (piece.is_level()) mesh.normals = {};
    std::map<Square, std::vector<Triangle>> by_square;
    for (const Triangle& triangle : mesh.triangles) {
        Box box;
        for (const std::uint32_t corner : triangle) box.add(part.to_level.point(as_vec3(mesh.positions[corner]).xy()));
        by_square[stays_whole ? own : square_for(box, side, corner_)].push_back(triangle);
    }
    move_mesh(entry.to_holder, mesh);
    for (const auto& [square, triangles] : by_square) put(square, scene_.keep(part_of(mesh, triangles)));
}

std::map<Chunks::Key, Primitive> Chunks::merge() {
    const std::set<std::pair<int, int>> rare = rare_materials();
    std::map<Key, Primitive> merged;
    for (const Entry& entry : entries_) {
        const double side = rare.contains({entry.holder, entry.primitive.material}) ? square_growth * size_ : size_;
        for (const Geometry& piece : entry.primitive.pieces) add_piece(entry, piece, side, merged);
    }
    return merged;
}

}  // namespace splinebake::scene
