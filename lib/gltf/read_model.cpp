#include "gltf/read_model.hpp"

#include <fmt/format.h>

#include <numeric>

#include "geometry/rigid.hpp"
#include "gltf/model_materials.hpp"
#include "level/terms.hpp"

namespace splinebake::gltf {
namespace {

/// Its axes need not be square, nor of unit length.
using Affine = Rigid;

Affine placement_of(const tinygltf::Node& node) {
    const auto three = [](const std::vector<double>& numbers, std::size_t first, Vec3 otherwise) {
        return numbers.size() < first + 3 ? otherwise : Vec3{numbers[first], numbers[first + 1], numbers[first + 2]};
    };
    if (const std::vector<double>& matrix = node.matrix; matrix.size() == 16)
        return {three(matrix, 0, {}), three(matrix, 4, {}), three(matrix, 8, {}), three(matrix, 12, {})};
    const Vec3 axis = three(node.rotation, 0, {});
    const double cosine = node.rotation.size() == 4 ? node.rotation[3] : 1;
    const auto turned = [&](Vec3 way) { return way + cross(axis, cross(axis, way) + way * cosine) * 2; };
    const Vec3 scale = three(node.scale, 0, {1, 1, 1});
    return {turned({scale.x, 0, 0}), turned({0, scale.y, 0}), turned({0, 0, scale.z}), three(node.translation, 0, {})};
}

using Corners = std::array<std::uint32_t, 3>;

std::vector<Corners> triangles_of(const std::vector<std::uint32_t>& order, int mode) {
    std::vector<Corners> triangles;
    for (std::size_t at = 0; at + 2 < order.size(); at += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        Corners corners{order[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : at], order[at + 1], order[at + 2]};
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && at % 2 == 1) std::swap(corners[1], corners[2]);
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
            triangles.push_back(corners);
    }
    return triangles;
}

/// What tinygltf would misreport, or spend too much on, is refused before it reads the file.
nlohmann::json checked_json(std::string_view bytes) {
    if (bytes.size() > max_model_bytes)
        throw PastLimit({fmt::format("passes the limit of {} MiB", max_model_bytes >> 20), "simplify it"});
    if (!bytes.starts_with("glTF")) throw Refusal({"is no binary glTF file", "export it as a .glb"});
    const std::string_view text = json_text_of(bytes);
    if (text.size() > max_model_json_bytes)
        throw PastLimit(
            {fmt::format("passes the limit of {} MiB of JSON", max_model_json_bytes >> 20), "join its meshes"});
    nlohmann::json root = nlohmann::json::parse(text, nullptr, false);
    if (!root.is_object()) refuse_damaged("its JSON is broken");
    for (const nlohmann::json& name : root["extensionsRequired"]) {
        if (name.is_string() && name != "KHR_mesh_quantization" && name != "KHR_lights_punctual" &&
            name != "EXT_meshopt_compression" && !is_material_extension(name.get<std::string>()))
            throw Refusal({fmt::format("needs the extension {}", name.dump().substr(0, 60)), "export it without that"});
    }
    if (root["buffers"].size() > 2) throw Refusal({"has several buffers", "export it as one .glb"});
    return root;
}

class ModelReader {
public:
    ModelReader(std::string_view bytes, const ModelSink& sink)
        : json_(checked_json(bytes)), file_(bytes), sink_(sink) {}

    Model run() {
        std::vector<std::pair<int, Affine>> nodes;
        if (!file_->scenes.empty()) {
            for (const int root : item_at(file_->scenes, std::max(0, file_->defaultScene)).nodes)
                nodes.emplace_back(root, Affine{});
        }
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            if (nodes.size() > file_->nodes.size()) refuse_damaged("its nodes are no tree");
            const tinygltf::Node& node = item_at(file_->nodes, nodes[at].first);
            const Affine placement = nodes[at].second * placement_of(node);
            for (const int child : node.children) nodes.emplace_back(child, placement);
            if (node.mesh < 0) continue;
            // Only its joints move a skinned mesh.
            for (const tinygltf::Primitive& primitive : item_at(file_->meshes, node.mesh).primitives)
                add(primitive, node.skin < 0 ? placement : Affine{});
        }
        if (!file_->animations.empty())
            sink_.warn({"has animations, which are left out", "place it in the game, at a marker"});
        std::erase_if(model_.pieces, [](const Model::Piece& piece) { return piece.triangles.empty(); });
        if (model_.pieces.empty()) throw Refusal({"has no triangles in its scene", "export it with its meshes"});
        return std::move(model_);
    }

private:
    static int attribute_of(const tinygltf::Primitive& primitive, const std::string& name) {
        const auto found = primitive.attributes.find(name);
        return found == primitive.attributes.end() ? -1 : found->second;
    }

    static void count(std::size_t more, std::size_t& total, const char* what) {
        if (more > max_model_elements || (total += more) > max_model_elements)
            throw PastLimit({fmt::format("passes the limit of {} {}", max_model_elements, what), "simplify it"});
    }

    /// Its piece, and the set of UVs that it uses.
    std::pair<std::size_t, int> piece_for(int material) {
        const auto [known, is_new] = pieces_.try_emplace(material);
        if (!is_new) return known->second;
        ReadMaterial read{{.color = no_tint}};
        if (material >= 0) {
            item_at(file_->materials, material);
            read = read_material(file_, material, json_["materials"][static_cast<std::size_t>(material)], sink_);
        }
        model_.pieces.push_back({std::move(read.material)});
        return known->second = {model_.pieces.size() - 1, read.uv_set};
    }

    template <std::size_t Size>
    std::vector<std::array<float, Size>> read(int accessor, std::size_t vertices) const {
        if (accessor < 0) return {};
        if (item_at(file_->accessors, accessor).count != vertices)
            refuse_damaged("a mesh's attributes differ in number");
        return file_.vectors<Size>(accessor);
    }

    void add(const tinygltf::Primitive& primitive, const Affine& placement) {
        const int places = attribute_of(primitive, "POSITION");
        count(1, vertices_, "vertices");
        if (places < 0 || primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
            return sink_.warn({"has points or lines, which are left out", "make them into faces"});
        const std::size_t vertices = item_at(file_->accessors, places).count;
        count(vertices, vertices_, "vertices");
        const std::size_t corners =
            primitive.indices < 0 ? vertices : item_at(file_->accessors, primitive.indices).count;
        count(corners / (primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1), triangles_, "triangles");
        std::vector<std::uint32_t> order(primitive.indices < 0 ? vertices : 0);
        std::iota(order.begin(), order.end(), 0);
        if (primitive.indices >= 0) order = file_.indices(primitive.indices, vertices);

        const auto [piece, uv_set] = piece_for(primitive.material);
        const Model::Piece source{{},
                                  read<3>(places, vertices),
                                  read<3>(attribute_of(primitive, "NORMAL"), vertices),
                                  read<2>(attribute_of(primitive, fmt::format("TEXCOORD_{}", uv_set)), vertices),
                                  read<4>(attribute_of(primitive, "COLOR_0"), vertices),
                                  triangles_of(order, primitive.mode)};
        for (const std::array<float, 3>& place : source.positions) {
            if (!(length(placement.point({place[0], place[1], place[2]})) < max_model_reach))
                throw PastLimit(
                    {fmt::format("reaches past the limit of {} m", max_model_reach), "export it in metres"});
        }
        model_.pieces[piece].add(source, placement);
    }

    static constexpr double max_model_reach = 10'000;

    nlohmann::json json_;
    File file_;
    const ModelSink& sink_;
    Model model_;
    std::map<int, std::pair<std::size_t, int>> pieces_;  ///< By material.
    std::size_t vertices_ = 0, triangles_ = 0;
};

}  // namespace

Model read_model(std::string_view bytes, const ModelSink& sink) {
    try {
        return ModelReader(bytes, sink).run();
    } catch (const nlohmann::json::exception&) {
        refuse_damaged("a value in its JSON has the wrong type");
    }
}

}  // namespace splinebake::gltf
