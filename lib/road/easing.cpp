#include "road/easing.hpp"

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "mesh/subdivision.hpp"

namespace splinebake::road {
namespace {

/// Metres. A shorter edge is not divided.
constexpr double shortest_eased_edge = 0.04;
constexpr int most_easing_rounds = 30;
constexpr std::size_t most_eased_triangles = 2'000'000;

std::vector<Box> reaches_of(const std::vector<Seam>& seams) {
    std::vector<Box> boxes(seams.size());
    for (std::size_t index = 0; index < seams.size(); ++index) {
        for (const auto& [from, to] : seams[index].pieces) {
            for (const Vec3 end : {from, to}) boxes[index].add(Box{end.xy(), end.xy()}.grown(seams[index].reach));
        }
    }
    return boxes;
}

/// Sums along a seam, in which each place weighs the inverse cube of its distance. Their ratio is the seam's own rise
/// on it, and smooth everywhere else.
struct Pull {
    double weight = 0, weighted_rise = 0;
    double distance = HUGE_VAL;

    void add(Vec3 from, Vec3 to, Vec2 place) {
        const double size = length((to - from).xy());
        const Vec2 unit = (to - from).xy() / size;
        const double start = dot(from.xy() - place, unit);
        const double end = start + size;
        const double aside = std::max(std::abs(cross(unit, from.xy() - place)), 1e-7);
        const double near = std::sqrt(aside * aside + start * start);
        const double far = std::sqrt(aside * aside + end * end);
        // The two forms are equal. Each loses its digits where the other is used.
        const bool is_beside = start * end <= 0;
        const double own = is_beside ? (end / far - start / near) / (aside * aside)
                                     : (end * end - start * start) / (near * far * (end * near + start * far));
        const double slope = (to.z - from.z) / size;
        weight += own;
        weighted_rise += (from.z - slope * start) * own + slope * (1 / near - 1 / far);
        distance = std::min(distance, is_beside ? aside : std::min(near, far));
    }
};

/// Halves the edges that stray from an easing. Each triangle is split at its longest edge first, or slivers would
/// multiply without end.
class Refiner {
public:
    Refiner(const Easing& easing, TriangleMesh& mesh, const Transform& to_level, Grid grid, double tolerance)
        : easing_(easing), mesh_(mesh), to_level_(to_level), grid_(grid), tolerance_(tolerance) {}

    /// Returns the rise of each vertex.
    std::vector<double> run() {
        for (int round = 0; round < most_easing_rounds && mark_edges(); ++round) split_marked();
        note_new_vertices();
        return std::move(rises_);
    }

private:
    Vec2 at(std::uint32_t vertex) const { return to_level_.point(as_vec3(mesh_.positions[vertex]).xy()); }
    /// In space, since a sliver of a wall could be bent to face upwards.
    double length_of(std::uint32_t a, std::uint32_t b) const {
        return length(with_z(at(a) - at(b), double{mesh_.positions[a][2]} - mesh_.positions[b][2]));
    }
    /// Faces that meet at a crease have vertices of their own, and must divide their edge alike.
    std::uint64_t key_of(std::uint32_t a, std::uint32_t b) const { return edge_key(firsts_[a], firsts_[b]); }

    void note_new_vertices() {
        for (auto vertex = static_cast<std::uint32_t>(rises_.size()); vertex < mesh_.positions.size(); ++vertex) {
            const std::uint32_t first =
                firsts_.emplace_back(by_place_.try_emplace(mesh_.positions[vertex], vertex).first->second);
            rises_.push_back(first == vertex ? easing_.at(at(vertex)) : rises_[first]);
        }
    }

    bool strays(std::uint32_t a, std::uint32_t b) const {
        const auto strays_at = [&](double share) {
            return std::abs(easing_.at(lerp(at(a), at(b), share)) - lerp(rises_[a], rises_[b], share)) > tolerance_;
        };
        return length(at(a) - at(b)) > shortest_eased_edge && (strays_at(0.5) || strays_at(0.2) || strays_at(0.8));
    }

    void mark(std::uint32_t a, std::uint32_t b) {
        marked_.insert(key_of(a, b));
        ends_a_mark_[firsts_[a]] = ends_a_mark_[firsts_[b]] = true;
    }
    bool is_marked(std::uint32_t a, std::uint32_t b) const {
        return ends_a_mark_[firsts_[a]] && ends_a_mark_[firsts_[b]] && marked_.contains(key_of(a, b));
    }

    bool has_marked_side(const Triangle& triangle) const {
        const auto [a, b, c] = triangle;
        return is_marked(a, b) || is_marked(b, c) || is_marked(c, a);
    }

    /// Only if it has a marked side.
    bool mark_longest_side(const Triangle& triangle) {
        if (!has_marked_side(triangle)) return false;
        const auto [a, b, c] = triangle;
        const std::array<std::pair<std::uint32_t, std::uint32_t>, 3> sides{{{a, b}, {b, c}, {c, a}}};
        const auto [from, to] =
            std::ranges::max(sides, {}, [&](auto side) { return length_of(side.first, side.second); });
        mark(from, to);
        return true;
    }

    bool mark_edges() {
        // Edges between older vertices were tried in an earlier round.
        const std::size_t first_new = rises_.size();
        note_new_vertices();
        marked_.clear();
        ends_a_mark_.assign(firsts_.size(), false);
        std::vector<std::uint64_t> edges;
        for (const Triangle& triangle : mesh_.triangles) {
            for (std::size_t side = 0; side < 3; ++side) {
                const auto [a, b] = std::pair(triangle[side], triangle[(side + 1) % 3]);
                if (std::max(a, b) >= first_new) edges.push_back(key_of(a, b));
            }
        }
        std::ranges::sort(edges);
        edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
        for (const std::uint64_t edge : edges) {
            const auto [a, b] = std::pair(static_cast<std::uint32_t>(edge >> 32), static_cast<std::uint32_t>(edge));
            if (strays(a, b)) mark(a, b);
        }
        std::vector<Triangle> unmarked = mesh_.triangles;
        while (!marked_.empty() &&
               std::erase_if(unmarked, [&](const Triangle& triangle) { return mark_longest_side(triangle); }) > 0) {
        }
        return !marked_.empty();
    }

    std::uint32_t add_middle(std::uint32_t a, std::uint32_t b) {
        const Vec3 middle = (as_vec3(mesh_.positions[a]) + as_vec3(mesh_.positions[b])) * 0.5;
        if (!mesh_.normals.empty())
            mesh_.normals.push_back(as_float3(normalized(as_vec3(mesh_.normals[a]) + as_vec3(mesh_.normals[b]))));
        if (!mesh_.uvs.empty())
            mesh_.uvs.push_back({(mesh_.uvs[a].u + mesh_.uvs[b].u) / 2, (mesh_.uvs[a].v + mesh_.uvs[b].v) / 2});
        mesh_.positions.push_back(as_float3(with_z(grid_.metres(grid_.snap(middle.xy())), middle.z)));
        return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
    }

    void split_marked() {
        std::unordered_map<std::uint64_t, std::uint32_t> middles;
        const auto split_of = [&](std::uint32_t a, std::uint32_t b) -> std::optional<std::uint32_t> {
            if (std::max(a, b) >= firsts_.size() || !is_marked(a, b)) return std::nullopt;
            const auto [known, is_new] = middles.try_emplace(edge_key(a, b));
            return is_new ? known->second = add_middle(a, b) : known->second;
        };
        const auto size_of = [&](std::uint32_t a, std::uint32_t b) { return length_of(a, b); };
        const auto keep = [&](const Triangle& part) { mesh_.triangles.push_back(part); };
        for (const Triangle& triangle : std::exchange(mesh_.triangles, {}))
            has_marked_side(triangle) ? subdivide(triangle, size_of, split_of, keep) : keep(triangle);
        if (mesh_.triangles.size() > most_eased_triangles)
            throw TooComplex({"its junctions need too many triangles", "use a larger tolerance"});
    }

    const Easing& easing_;
    TriangleMesh& mesh_;
    Transform to_level_;
    Grid grid_;
    double tolerance_;
    std::vector<double> rises_;
    std::vector<std::uint32_t> firsts_;  ///< For each vertex, the first in its place.
    std::map<Float3, std::uint32_t> by_place_;
    std::unordered_set<std::uint64_t> marked_;
    std::vector<bool> ends_a_mark_;  ///< Saves looking most edges up.
};

}  // namespace

Easing::Easing(std::vector<Seam> seams) : seams_(std::move(seams)), tree_(reaches_of(seams_)) {
    for (const Seam& seam : seams_) {
        has_rise_.push_back(
            std::ranges::any_of(seam.pieces, [](const auto& piece) { return piece[0].z != 0 || piece[1].z != 0; }));
        moves_ = moves_ || has_rise_.back();
    }
}

bool Easing::reaches(const Box& box) const {
    bool is_reached = false;
    tree_.for_each_in(box, [&](std::uint32_t seam) { return !(is_reached = has_rise_[seam]); });
    return is_reached;
}

double Easing::at(Vec2 place) const {
    double weight = 0;
    double rise = 0;
    tree_.for_each_in({place, place}, [&](std::uint32_t index) {
        Pull pull;
        for (const auto& [from, to] : seams_[index].pieces) pull.add(from, to, place);
        const double left = std::max(0.0, 1 - pull.distance / seams_[index].reach);
        const double fade = left * left * (3 - 2 * left);
        weight += pull.weight * fade;
        rise += pull.weighted_rise * fade * fade;
        return true;
    });
    return weight > 0 ? rise / weight : 0;
}

void Easing::apply(TriangleMesh& mesh, const Transform& to_level, Grid grid, double tolerance) const {
    if (!moves_) return;
    const auto in_level = [&](std::uint32_t vertex) { return to_level.point(as_vec3(mesh.positions[vertex]).xy()); };
    const std::vector<double> rises = Refiner(*this, mesh, to_level, grid, tolerance).run();
    if (!mesh.uvs.empty()) mesh.normals.resize(mesh.positions.size(), {0, 0, 1});
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (rises[vertex] == 0) continue;
        mesh.positions[vertex][2] = static_cast<float>(mesh.positions[vertex][2] + rises[vertex]);
        // An upright wall stays upright.
        if (mesh.normals.empty() || mesh.normals[vertex][2] == 0) continue;
        constexpr double step = 0.01;
        const auto slope = [&](Vec2 axis) {
            return (at(in_level(vertex) + axis * step) - at(in_level(vertex) - axis * step)) / (2 * step);
        };
        const Vec3 normal = as_vec3(mesh.normals[vertex]);
        mesh.normals[vertex] =
            as_float3(normalized(normal - Vec3{slope(to_level.x_axis), slope(to_level.y_axis), 0} * normal.z));
    }
}

}  // namespace splinebake::road
