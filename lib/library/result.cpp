#include "library/result.hpp"

#include "formats/read.hpp"
#include "library/callback_files.hpp"
#include "output/report.hpp"
#include "pipeline/flags.hpp"
#include "pipeline/outputs.hpp"
#include "text/paths.hpp"
#include "threads/parallel.hpp"

using namespace splinebake;

namespace {

JobOptions options_of(const sb_request& request) {
    JobOptions options;
    options.bake.wants_play_area = options.bake.shows_plan = !request.skip_play_area;
    for (const sb_option& option : std::span(request.options, request.option_count)) {
        if (option.name == nullptr || option.value == nullptr) refuse_usage("an option's name or value is null");
        if (std::string_view(option.name) != "jobs") {
            set_level_flag(option.name, option.value, options);
            continue;
        }
        const auto threads = static_cast<unsigned>(flag_number("jobs", "N", 0, 1024, option.value));
        options.bake.threads = threads > 0 ? threads : available_threads();
    }
    return options;
}

}  // namespace

sb_status sb_result::bake(const sb_request& request) {
    try {
        const JobOptions options = options_of(request);
        has_play_area_ = options.bake.wants_play_area;
        const std::string name = request.name != nullptr ? request.name : "level";
        CallbackFiles files(request.read_file, request.context);
        const Product& product = product_.emplace(
            parse_level(copy_of_file(request.source, name), path_from_utf8(name), options.read, files), options);
        for (const Diagnostic& found : product.baked().diagnostics) tell(found);
        return product.has_passed() ? SB_OK : SB_CHECK_FAILED;
    } catch (const InputError& error) {
        tell(error.diagnostic());
        return SB_BAD_INPUT;
    }
}

void sb_result::tell(const Diagnostic& diagnostic) {
    Told& told = diagnostics_.emplace_back(Told{diagnostic, diagnostic.message.text(), diagnostic_json(diagnostic)});
    const Diagnostic& kept = told.source;
    const Vec2 position = kept.position.value_or(Vec2{});
    told.view = {static_cast<sb_severity>(kept.severity),
                 kept.code.c_str(),
                 told.message.c_str(),
                 kept.location.file.c_str(),
                 kept.location.line,
                 kept.location.column,
                 kept.position.has_value(),
                 kept.size.has_value(),
                 {position.x, position.y},
                 kept.size.value_or(0),
                 told.json.c_str()};
}

sb_status sb_result::output(std::string_view format, sb_bytes& bytes) {
    const std::string suffix = "." + std::string(format);
    // A .tscn is several files.
    const bool is_model = std::ranges::count(model_format().suffixes, suffix) > 0 && format != "tscn";
    const OutputFormat* kind = is_model ? &model_format() : find_output(format);
    if (kind == nullptr || (product_ && kind->needs_play_area(suffix) && !has_play_area_)) return SB_INVALID_ARGUMENT;
    if (!product_) return SB_BAD_INPUT;
    if (!product_->has_passed() && !kind->shows_faults) return SB_CHECK_FAILED;
    auto known = outputs_.find(format);
    if (known == outputs_.end()) {
        std::string content;
        try {
            kind->write(*product_, {.suffix = suffix, .sink = [&](std::string_view piece) { content += piece; }});
        } catch (const InputError& error) {
            tell(error.diagnostic());
            return SB_BAD_INPUT;
        }
        known = outputs_.emplace(format, std::move(content)).first;
    }
    bytes = {known->second.data(), known->second.size()};
    return SB_OK;
}

const scene::Scene& sb_result::scene() {
    static const scene::Scene empty;
    return product_ ? product_->scene() : empty;
}

const sb_node* sb_result::node(std::size_t index) {
    if (index >= scene().nodes.size() || !product_) return nullptr;
    const scene::Node& source = scene().nodes[index];
    sb_node& view = nodes_[index] = {source.name.c_str(), name_of(source.kind).data(), source.extras.c_str(),
                                     source.parent, source.mesh};
    const scene::Pose pose = pose_of(source, scene().plane);
    std::copy(pose.translation.begin(), pose.translation.end(), view.translation);
    std::copy(pose.rotation.begin(), pose.rotation.end(), view.rotation);
    std::copy(pose.scale.begin(), pose.scale.end(), view.scale);
    return &view;
}

const sb_mesh* sb_result::mesh(std::size_t index) {
    if (index >= scene().meshes.size()) return nullptr;
    return &(meshes_[index] = {scene().meshes[index].name.c_str(), scene().meshes[index].primitives.size()});
}

const sb_primitive* sb_result::primitive(std::size_t mesh, std::size_t index) {
    if (mesh >= scene().meshes.size() || index >= scene().meshes[mesh].primitives.size() || !product_) return nullptr;
    if (const auto known = primitives_.find({mesh, index}); known != primitives_.end()) return &known->second.view;
    const scene::Primitive& source = scene().meshes[mesh].primitives[index];
    TriangleMesh whole;
    for (const Geometry& piece : source.pieces) piece.append_to(whole, scene().plane);
    Buffers& buffers = primitives_[{mesh, index}] = {std::move(whole)};
    const auto floats = [](const auto& values) {
        return values.empty() ? nullptr : reinterpret_cast<const float*>(values.data());
    };
    const TriangleMesh& kept = buffers.source;
    buffers.view = {kept.positions.size(), floats(kept.positions),
                    floats(kept.normals),  floats(kept.uvs),
                    kept.triangles.size(), reinterpret_cast<const std::uint32_t*>(kept.triangles.data()),
                    source.material,       floats(kept.tangents)};
    return &buffers.view;
}

const sb_material* sb_result::material(std::size_t index) {
    if (index >= scene().materials.size()) return nullptr;
    const Material& source = scene().materials[index];
    const Color color = source.color;
    const SurfaceShading& shading = source.shading;
    materials_[index] = {{color.red, color.green, color.blue, color.alpha},
                         source.is_invisible,
                         source.texture,
                         shading.normal_texture,
                         source.sampler.clamps,
                         source.sampler.is_pixelated,
                         shading.roughness,
                         shading.metallic,
                         {shading.emissive.red, shading.emissive.green, shading.emissive.blue},
                         shading.alpha_cutoff.value_or(-1)};
    return &materials_[index];
}

const sb_texture* sb_result::texture(std::size_t index) {
    if (index >= scene().textures.size()) return nullptr;
    const Texture& source = scene().textures[index];
    return &(
        textures_[index] = {{source.bytes.data(), source.bytes.size()}, source.media_type.c_str(), source.has_alpha});
}
