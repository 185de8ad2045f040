#pragma once

#include <deque>
#include <map>

#include "pipeline/product.hpp"
#include "splinebake/splinebake.h"

/// A bake, and the C views of it that have been asked for so far.
struct sb_result {  // NOLINT(readability-identifier-naming): a C name.
public:
    sb_status bake(const sb_request& request);
    sb_status output(std::string_view format, sb_bytes& bytes);
    const sb_diagnostic* diagnostic(std::size_t index) const {
        return index < diagnostics_.size() ? &diagnostics_[index].view : nullptr;
    }
    const sb_node* node(std::size_t index);
    const sb_mesh* mesh(std::size_t index);
    const sb_primitive* primitive(std::size_t mesh, std::size_t index);
    const sb_material* material(std::size_t index);
    const sb_texture* texture(std::size_t index);

private:
    struct Told {
        splinebake::Diagnostic source;
        std::string message, json;
        sb_diagnostic view;
    };
    struct Buffers {
        splinebake::TriangleMesh source;
        sb_primitive view;
    };

    void tell(const splinebake::Diagnostic& diagnostic);
    const splinebake::scene::Scene& scene();

    std::optional<splinebake::Product> product_;
    bool has_play_area_ = false;
    // None of these containers moves what it holds.
    std::deque<Told> diagnostics_;
    std::map<std::string, std::string, std::less<>> outputs_;
    std::map<std::size_t, sb_node> nodes_;
    std::map<std::size_t, sb_mesh> meshes_;
    std::map<std::pair<std::size_t, std::size_t>, Buffers> primitives_;
    std::map<std::size_t, sb_material> materials_;
    std::map<std::size_t, sb_texture> textures_;
};
