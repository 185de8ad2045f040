// A curved wall has hundreds of triangles along it, and a search should not visit each. The triangles form corridors
// between junctions, with trees of dead ends beside them. A stretch of corridor that a straight strip passes through
// becomes one step, between the convex hulls of its two walls.
#include "../exact.hpp"
#include "mesh.hpp"
#include "tangent.hpp"

namespace splinebake::runtime::navigation {

class ShortcutBuilder {
public:
    ShortcutBuilder(Mesh& mesh, double tolerance) : mesh_(mesh), tolerance_(tolerance) {}

    void run() {
        count_ = mesh_.side_count() / 3;
        next_rank_ = 0;
        crossings_.clear();
        way_out_.assign(count_, none);
        size_.assign(count_, 1);
        mesh_.ranks_.assign(count_, none);
        mesh_.is_junction_.assign(count_, 0);
        mesh_.beyond_.assign(mesh_.side_count(), {0, none});
        peel_dead_ends();
        for (Index triangle = 0; triangle < count_; ++triangle)
            mesh_.is_junction_[triangle] = way_out_[triangle] == none && exits_[triangle] != 2 ? 1 : 0;
        for (const bool is_ring : {false, true}) {
            for (Index triangle = 0; triangle < count_; ++triangle) {
                // A corridor that closes on itself needs a place at which its two ways meet.
                if (is_ring && way_out_[triangle] == none && mesh_.ranks_[triangle] == none)
                    mesh_.is_junction_[triangle] = 1;
                if (mesh_.is_junction(triangle) && mesh_.ranks_[triangle] == none) leave_junction(triangle);
            }
        }
    }

private:
    /// A shortcut of up to this many necks is not divided. Shorter ones serve a search that ends in a longer one.
    static constexpr std::size_t finest = 8;

    struct Crossing {
        Index side, first_rank;  ///< The rank is that of the triangle beyond.
    };

    /// Removes triangles with one exit, until only the corridors round obstacles are left.
    void peel_dead_ends() {
        exits_.assign(count_, 0);
        for (Index side = 0; side < mesh_.side_count(); ++side) exits_[side / 3] += mesh_.is_wall(side) ? 0 : 1;
        for (Index leaf = 0; leaf < count_; ++leaf) {
            for (Index triangle = leaf; exits_[triangle] == 1;) {
                Index side = 3 * triangle;
                while (mesh_.is_wall(side) || leads_to_dead_end(side)) ++side;
                way_out_[triangle] = side;
                exits_[triangle] = 0;
                const Index parent = mesh_.twin(side) / 3;
                size_[parent] += size_[triangle];
                --exits_[parent];
                triangle = parent;
            }
        }
    }

    bool leads_to_dead_end(Index side) const { return way_out_[mesh_.twin(side) / 3] == mesh_.twin(side); }

    void leave_junction(Index triangle) {
        mesh_.ranks_[triangle] = next_rank_++;
        for (Index side = 3 * triangle; side < 3 * triangle + 3; ++side) {
            if (!mesh_.is_wall(side) && mesh_.ranks_[mesh_.twin(side) / 3] == none) follow(side);
        }
    }

    /// Ranks a corridor and the dead ends beside it. In a dead end the corridor is the larger branch, so the
    /// recursion is no deeper than the logarithm of the size.
    void follow(Index side) {
        const std::size_t begin = crossings_.size();
        while (side != none) {
            crossings_.push_back({side, next_rank_});
            const Index entry = mesh_.twin(side), triangle = entry / 3;
            if (mesh_.is_junction(triangle)) break;
            if (way_out_[triangle] == entry) {
                mesh_.beyond_[side] = {next_rank_, size_[triangle]};
                mesh_.beyond_[entry] = {next_rank_ + size_[triangle], 0 - size_[triangle]};
            }
            mesh_.ranks_[triangle] = next_rank_++;
            const auto weight = [&](Index exit) {
                return mesh_.is_wall(exit) ? 0 : leads_to_dead_end(exit) ? size_[mesh_.twin(exit) / 3] : none;
            };
            Index branch = previous_side(entry);
            side = next_side(entry);
            if (weight(side) < weight(branch)) std::swap(side, branch);
            if (!mesh_.is_wall(branch)) follow(branch);
            if (mesh_.is_wall(side)) side = none;
        }
        divide(std::span(crossings_).subspan(begin));
        crossings_.resize(begin);
    }

    void divide(std::span<const Crossing> stretch) {
        if (stretch.size() < 2) return;
        const std::optional<Shortcut> whole = shortcut_through(stretch);
        if (!whole || stretch.size() > finest || whole->max_radius < whole->clearance / 2) {
            divide(stretch.first(stretch.size() / 2));
            divide(stretch.subspan(stretch.size() / 2));
        }
        if (!whole) return;
        Shortcut back = *whole;
        back.entry = stretch.front().side;
        back.left = reversed(whole->right);
        back.right = reversed(whole->left);
        add(stretch.front().side, *whole);
        add(whole->entry, back);
    }

    static Flank reversed(const Flank& flank) {
        return {flank.first + flank.count - 1, flank.count, -1, flank.ends_sunken, flank.starts_sunken};
    }

    void add(Index side, Shortcut shortcut) {
        shortcut.shorter = mesh_.beyond_[side].shortcut;
        mesh_.beyond_[side].shortcut = static_cast<Index>(mesh_.shortcuts_.size());
        mesh_.shortcuts_.push_back(shortcut);
    }

    std::optional<Shortcut> shortcut_through(std::span<const Crossing> stretch) {
        const Index exit = stretch.front().side, entry = mesh_.twin(stretch.back().side);
        const Index first_rank = stretch.front().first_rank;
        Shortcut shortcut{entry, none, first_rank, stretch.back().first_rank - first_rank, EdgeIndex::endless};
        // Each portal must lie wholly ahead of the other, so that the sides of a line say all.
        shortcut.max_radius = std::min({radius_while_ahead(exit, entry), radius_while_ahead(exit, next_side(entry)),
                                        radius_while_ahead(entry, exit), radius_while_ahead(entry, next_side(exit))});
        if (shortcut.max_radius <= 0) return std::nullopt;

        left_.clear();
        right_.clear();
        Index narrowest = exit;
        for (const Crossing& crossing : stretch) {
            const Index left = mesh_.vertex(next_side(crossing.side)), right = mesh_.vertex(crossing.side);
            if (left_.empty() || left_.back() != left) left_.push_back(left);
            if (right_.empty() || right_.back() != right) right_.push_back(right);
            if (mesh_.clearance(crossing.side) < mesh_.clearance(narrowest)) narrowest = crossing.side;
        }
        shortcut.clearance = mesh_.clearance(narrowest);
        const Point across = unit(mesh_.start(next_side(narrowest)) - mesh_.start(narrowest));
        shortcut.max_radius = std::min(shortcut.max_radius, strip_width(across) / 2 - tolerance_);
        if (shortcut.max_radius <= 0) return std::nullopt;
        const std::size_t hulls_start = mesh_.hull_points_.size();
        shortcut.left = add_flank(left_, 1, mesh_.normal(next_side(exit)), mesh_.normal(entry), shortcut.max_radius);
        shortcut.right = add_flank(right_, -1, mesh_.normal(exit), mesh_.normal(next_side(entry)), shortcut.max_radius);
        // A flank that curled back could be seen from behind the portal, and so could the circles round its ends.
        for (const Index side : {exit, stretch.back().side}) {
            if (heads_out_by(side, shortcut.left) && heads_out_by(side, shortcut.right)) continue;
            mesh_.hull_points_.resize(hulls_start);
            return std::nullopt;
        }
        const auto faces = [&](Index left, Index right) {
            return dot(mesh_.normal(left), across) < 0 && dot(mesh_.normal(right), across) > 0;
        };
        if (!faces(next_side(exit), exit) || !faces(entry, next_side(entry))) shortcut.max_radius = 0;
        return shortcut;
    }

    /// Whether all of a flank's edges head out by a side, as its first and last do.
    bool heads_out_by(Index side, const Flank& flank) const {
        const auto heads_out = [&](Index i) {
            return cross_sign(mesh_.hull_points_[i].centre, mesh_.hull_points_[i + 1].centre, mesh_.start(side),
                              mesh_.start(next_side(side))) > 0;
        };
        return flank.count == 1 || (heads_out(flank.first) && heads_out(flank.first + flank.count - 2));
    }

    /// Up to what radius a shrunken corner lies beyond the portal of a side.
    double radius_while_ahead(Index side, Index corner) const {
        const Point along = mesh_.start(next_side(side)) - mesh_.start(side);
        const double pace = cross(mesh_.normal(corner) - mesh_.normal(side), along);
        // A vertex that both share stays on the line for a point, which is as good as ahead.
        if (mesh_.vertex(corner) == mesh_.vertex(side) || mesh_.vertex(corner) == mesh_.vertex(next_side(side)))
            return pace > 0 ? EdgeIndex::endless : tolerance_;
        const double ahead = cross(mesh_.start(corner) - mesh_.start(side), along) -
                             tolerance_ * (std::abs(along.x) + std::abs(along.y));
        return ahead <= 0 ? 0 : pace >= 0 ? EdgeIndex::endless : ahead / -pace;
    }

    /// Of the widest strip between the two walls that is square to a unit vector.
    double strip_width(Point across) const {
        const Point origin = mesh_.point(right_[0]);
        double left = EdgeIndex::endless, right = -EdgeIndex::endless;
        for (const Index vertex : left_) left = std::min(left, dot(mesh_.point(vertex) - origin, across));
        for (const Index vertex : right_) right = std::max(right, dot(mesh_.point(vertex) - origin, across));
        return left - right;
    }

    /// `hand` is 1 for the left wall and -1 for the right.
    Flank add_flank(const std::vector<Index>& wall, int hand, Point first_normal, Point last_normal,
                    double& max_radius) {
        const auto at = [&](std::size_t i) { return mesh_.point(wall[i]); };
        hull_.clear();
        for (std::size_t i = 0; i < wall.size(); ++i) {
            while (hull_.size() > 1 && hand * side_of(at(hull_.end()[-2]), at(hull_.back()), at(i)) <= 0)
                hull_.pop_back();
            hull_.push_back(i);
        }
        Flank flank{static_cast<Index>(mesh_.hull_points_.size()), static_cast<Index>(hull_.size())};
        for (const std::size_t i : hull_) {
            HullPoint point{at(i), wall[i]};
            if (i > 0) {
                HullPoint& before = mesh_.hull_points_.back();
                const Tangent edge = tangent(point.centre - before.centre, 0);
                point.direction = edge.direction;
                point.length = edge.length;
                if (i > hull_[1]) before.turn = angle_between(before.direction, edge.direction, hand);
            }
            mesh_.hull_points_.push_back(point);
        }
        if (hull_.size() == 1) return flank;

        // A path that dips beneath the hull, to get to a sunken end, must not come upon a corner in the pocket.
        const auto is_sunken = [&](std::size_t from, std::size_t to, Point normal, double way) {
            if (way * dot(at(to) - at(from), normal) <= 0) return false;
            if (to == from + 1) return true;
            const Point outwards = turned_right(unit(at(to) - at(from))) * hand;
            const double dip = 1 - dot(normal, outwards);
            for (std::size_t i = from + 1; i < to; ++i) {
                const double depth = std::max(dot(at(from) - at(i), outwards), 0.0);
                if (mesh_.is_pointed(wall[i]) && depth < max_radius * dip) max_radius = depth / dip;
            }
            return true;
        };
        flank.starts_sunken = is_sunken(hull_[0], hull_[1], first_normal, 1);
        flank.ends_sunken = is_sunken(hull_.end()[-2], hull_.back(), last_normal, -1);
        return flank;
    }

    Mesh& mesh_;
    double tolerance_;
    Index count_ = 0, next_rank_ = 0;
    std::vector<Index> way_out_;  ///< For a triangle in a dead end, its side towards the corridors.
    std::vector<Index> size_;     ///< And the number of triangles that lie behind that side.
    std::vector<std::uint8_t> exits_;
    std::vector<Crossing> crossings_;
    std::vector<Index> left_, right_;
    std::vector<std::size_t> hull_;
};

void Mesh::add_shortcuts(double tolerance) {
    shortcuts_.clear();
    hull_points_.clear();
    if (!builder_) builder_ = std::make_shared<ShortcutBuilder>(*this, tolerance);
    builder_->run();
    if (!has_doors()) builder_.reset();
    has_shortcuts_ = true;
}

}  // namespace splinebake::runtime::navigation
