#include "mesh/draping.hpp"

#include <unordered_map>

#include "mesh/subdivision.hpp"

namespace splinebake {
namespace {

/// Metres. At a step, no edge is divided further.
constexpr double shortest_draped_edge = 0.25;
/// Metres. A point so near a floor lies on it.
constexpr double floor_reach = 0.05;
constexpr int most_drape_rounds = 40;

class Draper {
public:
    Draper(const Sheet& sheet, const Facets& floors, double bare, double tolerance)
        : grid_(sheet.grid), floors_(floors), bare_(bare), tolerance_(tolerance), triangles_(sheet.triangles.list()) {
        for (const GridPoint point : sheet.outline.points) add_point(point);
    }

    TriangleMesh run() {
        for (int round = 0; round < most_drape_rounds && split_once(); ++round) {
            while (flip_once()) {
            }
        }
        TriangleMesh mesh{.triangles = std::move(triangles_)};
        for (std::uint32_t point = 0; point < points_.size(); ++point) {
            mesh.positions.push_back(as_float3(at(point)));
            mesh.uvs.push_back(uv_at({at(point).x, -at(point).y}));
        }
        return mesh;
    }

private:
    Vec3 at(std::uint32_t point) const { return with_z(grid_.metres(points_[point]), heights_[point]); }

    double height_at(Vec2 place) const {
        const Facet* facet = floors_.top_at(place, floor_reach);
        return facet != nullptr ? facet->z_at(place) : bare_;
    }

    std::uint32_t add_point(GridPoint point) {
        points_.push_back(point);
        heights_.push_back(height_at(grid_.metres(point)));
        return static_cast<std::uint32_t>(points_.size() - 1);
    }

    /// Whether it leaves the floors: at some places of its own, or in the middle of a facet that it passes over.
    bool strays(const Triangle& triangle) const {
        const Facet own{{at(triangle[0]), at(triangle[1]), at(triangle[2])}};
        const auto strays_at = [&](Vec2 place) { return std::abs(height_at(place) - own.z_at(place)) > tolerance_; };
        bool found = false;
        for (std::size_t side = 0; side < 3; ++side) {
            for (const double share : {0.25, 0.5, 0.75})
                found = found || strays_at(lerp(own.corners[side], own.corners[(side + 1) % 3], share).xy());
        }
        floors_.for_each_in(found ? Box{} : own.box(), [&](const Facet& facet) {
            std::vector<Vec3> over = found ? std::vector<Vec3>{} : facet.heights_over(own);
            own.clip(over);
            found = found || (over.size() > 2 && strays_at((over[0] + over[over.size() / 2] + over.back()).xy() / 3));
        });
        return found;
    }

    bool split_once() {
        const auto length_of = [&](std::uint32_t a, std::uint32_t b) { return length((at(a) - at(b)).xy()); };
        std::unordered_map<std::uint64_t, std::uint32_t> middles;
        for (const Triangle& triangle : triangles_) {
            const std::size_t side = std::ranges::max(std::array{0U, 1U, 2U}, {}, [&](std::size_t each) {
                return length_of(triangle[each], triangle[(each + 1) % 3]);
            });
            const auto [a, b] = std::pair(triangle[side], triangle[(side + 1) % 3]);
            const Facet own{{at(triangle[0]), at(triangle[1]), at(triangle[2])}};
            // Rounding could turn the halves of a sliver over.
            if (length_of(a, b) > shortest_draped_edge && mean_width(own.corners) > 8 * grid_.step() &&
                !middles.contains(edge_key(a, b)) && strays(triangle))
                middles[edge_key(a, b)] = add_point(grid_.snap(lerp(at(a), at(b), 0.5).xy()));
        }
        const auto middle_of = [&](std::uint32_t a, std::uint32_t b) {
            const auto found = middles.find(edge_key(a, b));
            return found == middles.end() ? std::nullopt : std::optional(found->second);
        };
        for (const Triangle& triangle : std::exchange(triangles_, {}))
            subdivide(triangle, length_of, middle_of, [&](const Triangle& part) { triangles_.push_back(part); });
        return !middles.empty();
    }

    /// Takes the shorter diagonal of each two triangles. Long, thin ones would otherwise double at each round.
    bool flip_once() {
        std::unordered_map<std::uint64_t, std::pair<std::size_t, std::size_t>> sides;
        std::vector<bool> is_flipped(triangles_.size());
        for (std::size_t index = 0; index < triangles_.size(); ++index) {
            for (std::size_t side = 0; side < 3 && !is_flipped[index]; ++side) {
                const auto [a, b, c] = std::tuple(triangles_[index][side], triangles_[index][(side + 1) % 3],
                                                  triangles_[index][(side + 2) % 3]);
                const auto [known, is_new] = sides.try_emplace(edge_key(a, b), index, side);
                const std::size_t other = known->second.first;
                if (is_new || is_flipped[other]) continue;
                const std::uint32_t d = triangles_[other][(known->second.second + 2) % 3];
                if (orientation(points_[a], points_[d], points_[c]) <= 0 ||
                    orientation(points_[b], points_[c], points_[d]) <= 0 ||
                    length((at(c) - at(d)).xy()) > 0.9 * length((at(a) - at(b)).xy()))
                    continue;
                triangles_[index] = {a, d, c};
                triangles_[other] = {b, c, d};
                is_flipped[index] = is_flipped[other] = true;
            }
        }
        return std::ranges::count(is_flipped, true) > 0;
    }

    Grid grid_;
    const Facets& floors_;
    double bare_, tolerance_;
    std::vector<GridPoint> points_;
    std::vector<double> heights_;
    std::vector<Triangle> triangles_;
};

}  // namespace

TriangleMesh draped(const Sheet& sheet, const Facets& floors, double bare, double tolerance) {
    return Draper(sheet, floors, bare, tolerance).run();
}

}  // namespace splinebake
