// Every output. Flags, batches, up-to-date checks, --watch and the library all go by this table.
#include "pipeline/outputs.hpp"

#include "output/art_json.hpp"
#include "output/outline_file.hpp"
#include "output/preview.hpp"
#include "output/world_data.hpp"

namespace splinebake {
namespace {

/// With art, it is a .level2d.
void write_plan_json(Product& product, const flat::Things& things, const flat::Art* art, const ByteSink& sink) {
    sink(json_object_of([&](JsonWriter& json) {
        write_outline(product.baked(), product.outline(), things, json);
        if (art != nullptr) write_art(product.baked().plan, *art, json);
    }));
    sink("\n");
}

void write_2d_level(Product& product, const Outlet& outlet) {
    const ThreadAllowance allowance(product.gltf_options().threads);
    const bool is_for_godot = outlet.suffix == ".tscn";
    const flat::Things things = flat::things_of(product.baked(), product.outline(), !is_for_godot);
    const flat::Art art = flat::art_of(product.baked(), things);
    product.written = {.render_triangles = art.triangle_count(), .is_2d = true};
    const ByteSink sink = [&](std::string_view bytes) {
        product.written.bytes += bytes.size();
        outlet.sink(bytes);
    };
    if (is_for_godot) return write_tscn(product.baked(), things, art, outlet.name, sink, outlet.add_file);
    write_plan_json(product, things, &art, sink);
}

void write_model(Product& product, const Outlet& outlet) {
    if (model_format().needs_play_area(outlet.suffix)) return write_2d_level(product, outlet);
    GltfOptions options = product.gltf_options();
    options.binary = outlet.suffix != ".gltf";
    product.written = write_gltf(product.scene(), options, outlet.sink);
}

void write_outline_file(Product& product, const Outlet& outlet) {
    const ThreadAllowance allowance(product.gltf_options().threads);
    const BakedLevel& baked = product.baked();
    write_plan_json(product, flat::things_of(baked, product.outline(), baked.has_convex_walls), nullptr, outlet.sink);
}

void write_world(Product& product, const Outlet& outlet) {
    outlet.sink(encode_world(world_data(product.baked(), product.outline())));
}

void write_preview(Product& product, const Outlet& outlet) {
    outlet.sink(preview_svg(product.baked(), product.scene()));
}

}  // namespace

std::span<const OutputFormat> output_formats() {
    static const std::vector<OutputFormat> formats{
        {"output", "Where to write; - is standard output", {".glb", ".gltf", ".level2d", ".tscn"}, ".glb", write_model},
        {"outline",
         "Also write walls, bodies and triggers as 2D JSON",
         {".json", ".outline"},
         ".outline.json",
         write_outline_file,
         true},
        {"world",
         "Also write all that the runtime needs for queries",
         {".world", ".bytes"},
         ".world",
         write_world,
         true},
        {"preview",
         "Draw each level that fails, with its faults circled",
         {},
         ".preview.svg",
         write_preview,
         false,
         true},
    };
    return formats;
}

const OutputFormat* find_output(std::string_view name) {
    for (const OutputFormat& format : output_formats()) {
        if (format.name == name) return &format;
    }
    return nullptr;
}

}  // namespace splinebake
