#include "output/gltf/compression.hpp"

#include <meshoptimizer.h>

#include <set>

#include "threads/parallel.hpp"

namespace splinebake {
namespace {

/// Of a normal.
constexpr double unit_step = 0x1p-8;
/// The bits that a whole number has beside its exponent and its sign.
constexpr int number_bits = 23;
constexpr int least_exponent = -100;

/// The step must be a power of two, and is widened if the value would not fit those bits.
void round_to(double step, float& value) {
    if (value == 0) return;
    step = std::max(step, std::ldexp(1.0, std::ilogb(value) + 2 - number_bits));
    value = static_cast<float>(std::round(value / step) * step + 0.0);
}

/// Rewrites one primitive's rounded floats, with no loss. Each axis keeps to one exponent as far as it can.
void to_exponents(std::span<char> bytes, std::size_t axes) {
    std::vector<float> values(bytes.size() / 4);
    std::memcpy(values.data(), bytes.data(), bytes.size());
    for (std::size_t axis = 0; axis < axes; ++axis) {
        int common = 0;
        for (std::size_t at = axis; at < values.size(); at += axes) {
            while (common > least_exponent &&
                   std::ldexp(values[at], -common) != std::round(std::ldexp(values[at], -common)))
                --common;
        }
        for (std::size_t at = axis; at < values.size(); at += axes) {
            const int exponent = values[at] == 0 ? common : std::max(common, std::ilogb(values[at]) + 1 - number_bits);
            const auto number = static_cast<std::int32_t>(std::ldexp(values[at], -exponent));
            const std::uint32_t word =
                static_cast<std::uint32_t>(exponent) << 24 | (static_cast<std::uint32_t>(number) & 0xffffff);
            std::memcpy(&bytes[4 * at], &word, 4);
        }
    }
}

double power_of_two_within(double size) { return std::ldexp(1.0, std::ilogb(size)); }

void round_positions(double tolerance, TriangleMesh& mesh) {
    // The lifts that keep faces apart may be far less than a step, and a few heights cost nothing.
    constexpr std::size_t few_heights = 64;
    std::set<float> heights;
    for (std::size_t vertex = 0; vertex < mesh.positions.size() && heights.size() <= few_heights; ++vertex)
        heights.insert(mesh.positions[vertex][2]);
    const std::size_t axes = heights.size() <= few_heights ? 2 : 3;
    const double step = power_of_two_within(2 * (tolerance / 5) / std::sqrt(axes));
    for (Float3& place : mesh.positions) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            round_to(axis < axes ? step : std::min(step, 0x1p-20), place[axis]);
    }
}

TriangleMesh readied(const scene::Primitive& primitive, const scene::Scene& scene) {
    const Material& material = scene.materials[primitive.material];
    // Within an eighth of a texel, unless the texture is unknown or may be scaled.
    const Texture* texture =
        material.texture == no_texture || material.original ? nullptr : &scene.textures[material.texture];
    const double texels =
        texture != nullptr ? std::max<double>({64, 1.0 * texture->width, 1.0 * texture->height}) : 2048;
    const double uv_step = power_of_two_within(1 / (4 * texels));
    TriangleMesh mesh;
    for (const Geometry& piece : primitive.pieces) piece.append_to(mesh, Plane::xy);
    if (std::ranges::all_of(primitive.pieces, &Geometry::is_level)) mesh.normals = {};
    if (mesh.tangents.size() != mesh.positions.size()) mesh.tangents = {};
    round_positions(primitive.tolerance, mesh);
    const auto round_all = [](auto& vectors) {
        for (auto& vector : vectors) {
            for (float& value : vector) round_to(unit_step, value);
        }
    };
    round_all(mesh.normals);
    round_all(mesh.tangents);
    for (Uv& uv : mesh.uvs) {
        round_to(uv_step, uv.u);
        round_to(uv_step, uv.v);
    }
    return mesh;
}

std::string encoded(const BufferLayout::View& view, std::string_view bytes) {
    const std::size_t count = bytes.size() / view.stride();
    std::vector<unsigned> corners(view.holds_indices() ? count : 0);
    for (std::size_t index = 0; index < corners.size(); ++index)
        std::memcpy(&corners[index], bytes.data() + index * view.stride(), view.stride());
    std::string result(view.holds_indices() ? meshopt_encodeIndexBufferBound(count, 0xffffffff)
                                            : meshopt_encodeVertexBufferBound(count, view.stride()),
                       0);
    auto* const start = reinterpret_cast<unsigned char*>(result.data());
    result.resize(view.holds_indices()
                      ? meshopt_encodeIndexBuffer(start, result.size(), corners.data(), count)
                      : meshopt_encodeVertexBuffer(start, result.size(), bytes.data(), count, view.stride()));
    return result;
}

}  // namespace

void ready_for_compression(scene::Scene& scene, unsigned threads) {
    std::vector<scene::Primitive*> seen;
    for (scene::Mesh& mesh : scene.meshes) {
        for (scene::Primitive& primitive : mesh.primitives) {
            if (primitive.tolerance > 0) seen.push_back(&primitive);
        }
    }
    std::vector<TriangleMesh> meshes(seen.size());
    parallel_for(seen.size(), threads, [&](std::size_t index) { meshes[index] = readied(*seen[index], scene); });
    for (std::size_t index = 0; index < seen.size(); ++index)
        seen[index]->pieces = {scene.keep(std::move(meshes[index]))};
}

CompressedBuffer::CompressedBuffer(const BufferLayout& layout, Plane plane, unsigned threads) : views(layout.views()) {
    // The extension has these versions. Newer libraries would write others.
    [[maybe_unused]] static const bool are_set = (meshopt_encodeVertexVersion(0), meshopt_encodeIndexVersion(1), true);
    std::string plain = layout.bytes(plane, threads);
    parallel_for(layout.entries().size(), threads, [&](std::size_t index) {
        const BufferLayout::Entry& entry = layout.entries()[index];
        for (const BufferLayout::Range range : {entry.positions, entry.uvs}) {
            if (range.view < 0 || !has_exponents(views[range.view])) continue;
            const std::size_t stride = views[range.view].stride();
            to_exponents(std::span(plain).subspan(views[range.view].offset + range.offset, entry.vertices * stride),
                         stride / 4);
        }
    });
    std::vector<std::string> parts(views.size());
    parallel_for(views.size(), threads, [&](std::size_t index) {
        const std::string_view own = std::string_view(plain).substr(views[index].offset, views[index].length);
        parts[index] = views[index].stride() > 0 ? encoded(views[index], own) : std::string(own);
    });
    for (std::size_t index = 0; index < views.size(); ++index) {
        std::tie(views[index].offset, views[index].length) = std::pair(bytes.size(), parts[index].size());
        bytes += parts[index];
        bytes.resize((bytes.size() + 3) / 4 * 4);
    }
}

}  // namespace splinebake
