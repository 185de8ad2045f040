#pragma once

#include "flat/things.hpp"
#include "output/tscn/scene_text.hpp"

// The nodes that make a scene play.
namespace splinebake::tscn {

/// A body for each set of properties, as a friction belongs to a whole body.
void add_walls(const Plan& plan, const flat::Shape& walls, const NodePath& parent, SceneText& scene);

/// `origin` is where the parent is. Each returns the path of a node that is at the pivot or the position.
NodePath add_body(const Plan& plan, const flat::Things& things, const flat::Body& body, const NodePath& parent,
                  Vec2 origin, SceneText& scene);
NodePath add_trigger(const flat::Things& things, const flat::Trigger& trigger, const NodePath& parent, Vec2 origin,
                     SceneText& scene);

/// `paths` has that of each body.
void add_hinges(const flat::Things& things, std::span<const NodePath> paths, SceneText& scene);

}  // namespace splinebake::tscn
