// Every output. Flags, batches, up-to-date checks, --watch and the library all go by this table.
#include "pipeline/outputs.hpp"

#include "output/outline_file.hpp"
#include "output/preview.hpp"
#include "output/world_data.hpp"

namespace splinebake {
namespace {

void write_model(Product& product, std::string_view suffix, const ByteSink& sink) {
    GltfOptions options = product.gltf_options();
    options.binary = suffix != ".gltf";
    product.written = write_gltf(product.scene(), options, sink);
}

void write_outline(Product& product, std::string_view /*suffix*/, const ByteSink& sink) {
    sink(outline_file(product.baked(), product.outline()));
}

void write_world(Product& product, std::string_view /*suffix*/, const ByteSink& sink) {
    sink(encode_world(world_data(product.baked(), product.outline())));
}

void write_preview(Product& product, std::string_view /*suffix*/, const ByteSink& sink) {
    sink(preview_svg(product.baked(), product.scene()));
}

}  // namespace

std::span<const OutputFormat> output_formats() {
    static const std::vector<OutputFormat> formats{
        {"output", "Where to write; - is standard output", {".glb", ".gltf"}, ".glb", write_model},
        {"outline",
         "Also write walls and play area as 2D JSON",
         {".json", ".outline"},
         ".outline.json",
         write_outline,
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
