#include "live_mesh.hpp"

#include <utility>

namespace splinebake::runtime::navigation {

LiveMesh::LiveMesh(const Space& space, const Bounds& frame)
    : space_(space),
      triangulation_(std::make_unique<Triangulation>(space.edges(), frame, space.is_bounded())),
      gates_(*triangulation_, space.tolerance()),
      mesh_(*triangulation_, gates_.add_all(), space.edges().empty() ? frame : space.edges().bounds(),
            space.doors().size() > 0),
      is_shut_(space.doors().size()),
      ends_(space.doors().changing().size(), {none, none}) {
    triangulation_->logs_touches = true;
    if (is_shut_.empty()) triangulation_.reset();
}

const Mesh& LiveMesh::updated(bool needs_shortcuts) {
    if (is_broken_) throw LoopsCross{};
    if (triangulation_ && version_ != space_.doors().version()) {
        version_ = space_.doors().version();
        is_broken_ = true;
        follow_doors();
        is_broken_ = false;
    }
    if (needs_shortcuts && !mesh_.has_shortcuts()) mesh_.add_shortcuts(space_.tolerance());
    return mesh_;
}

void LiveMesh::follow_doors() {
    const Doors& doors = space_.doors();
    moved_.clear();
    for (std::size_t door = 0; door < doors.size(); ++door) {
        if (is_shut_[door] != doors.is_shut(door)) moved_.push_back(doors.box(door).grown(space_.tolerance()));
        is_shut_[door] = doors.is_shut(door);
    }
    triangulation_->touched.clear();
    move_edges();
    if (triangulation_->touched.empty()) return;
    triangulation_->flip_touched();
    mend_gates();
    mesh_.patch(*triangulation_);
}

/// The edges of walls stay, even while a door buries them.
void LiveMesh::move_edges() {
    Triangulation& mesh = *triangulation_;
    const std::span<const Doors::Changing> edges = space_.doors().changing();
    vertices_.clear();
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (edges[i].is_shown || ends_[i][0] == none) continue;
        mesh.remove_door_edge(ends_[i][0], ends_[i][1], vertices_);
        ends_[i] = {none, none};
    }
    for (const Index vertex : vertices_) {
        mesh.remove_if_loose(vertex);
        // A foot may take its number.
        mesh_.set_pointed(vertex, false);
    }

    pending_.clear();
    Index near = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (!edges[i].is_shown || edges[i].door == Doors::wall || ends_[i][0] != none) continue;
        const Edge edge = space_.edges().edge(edges[i].id);
        const Index from = mesh.insert(flushed(edge.from), near);
        near = mesh.insert(flushed(edge.to), from);
        ends_[i] = {from, near};
        pending_.push_back(mesh.add_door_edge(from, near));
    }
    for (const Index h : pending_) mesh.fill(h ^ 1, true);
    for (const Index h : pending_) mesh.fill(h, false);
}

/// Whether the circle through a triangle's corners meets a door that has moved.
bool LiveMesh::is_disturbed(Index h) const {
    const Triangulation& mesh = *triangulation_;
    const Point corner = mesh.start(h), a = mesh.end(h) - corner, b = mesh.start(mesh.previous(h)) - corner;
    if (cross(a, b) <= 1e-9 * (dot(a, a) + dot(b, b))) return true;
    const Point to_centre = (turned_right(b) * dot(a, a) + turned_left(a) * dot(b, b)) * (0.5 / cross(a, b));
    return std::any_of(moved_.begin(), moved_.end(), [&](const Bounds& box) {
        return box.squared_distance(corner + to_centre) <= dot(to_centre, to_centre) * (1 + 1e-6);
    });
}

/// A gate's circle lies within that of a triangle at its corner, so only the corners of disturbed ones can gain one.
void LiveMesh::mend_gates() {
    const Triangulation& mesh = *triangulation_;
    vertices_.clear();
    pending_.clear();
    seen_.reserve(mesh.edges.capacity());
    seen_.resize(mesh.edges.size());
    const auto visit = [&](Index first) {
        for (const Index h : {first, mesh.next(first), mesh.previous(first)}) {
            seen_[h] = version_;
            vertices_.push_back(mesh.origin(h));
            if (mesh.has(h, Triangulation::is_free) && !mesh.has(h, Triangulation::is_wall)) pending_.push_back(h ^ 1);
        }
    };
    for (const Index h : mesh.touched) {
        if (mesh.is_in_use(h) && seen_[h] != version_) visit(h);
    }
    while (!pending_.empty()) {
        const Index h = pending_.back();
        pending_.pop_back();
        if (seen_[h] != version_ && is_disturbed(h)) visit(h);
    }
    std::sort(vertices_.begin(), vertices_.end());
    vertices_.erase(std::unique(vertices_.begin(), vertices_.end()), vertices_.end());
    for (const Index vertex : vertices_) mesh_.set_pointed(vertex, gates_.add_at(vertex));
}

}  // namespace splinebake::runtime::navigation
