#pragma once

#include "flat/art.hpp"
#include "output/tscn/scene_text.hpp"
#include "output/tscn/write.hpp"

namespace splinebake::tscn {

/// Puts art into a scene as Polygon2D nodes. A drawing that is used again becomes a scene of its own.
class Painter {
public:
    /// `folder` is where the side files go, from the scene's own.
    Painter(const Plan& plan, const flat::Art& art, std::string folder, const SideFileSink& add_file);

    /// `origin` is where the parent is.
    void add(const flat::Sprite& sprite, const NodePath& parent, Vec2 origin, SceneText& scene);

private:
    void add_drawing(const flat::Drawing& drawing, const NodePath& parent, const std::string& folder, SceneText& scene,
                     const std::function<void()>& place) const;
    void set_mesh(const flat::Mesh& mesh, const std::string& folder, SceneText& scene) const;
    std::string image_name(std::size_t image) const;

    const Plan& plan_;
    const flat::Art& art_;
    std::string folder_;
    const SideFileSink& add_file_;
    std::map<std::size_t, std::string> prefab_files_;
};

/// A triangle, or any other list of points by their numbers.
void append_indices(std::span<const std::uint32_t> indices, std::string& text);

}  // namespace splinebake::tscn
