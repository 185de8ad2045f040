#include "swatches.hpp"

#include "image/bitmap.hpp"

namespace splinebake::editor {
namespace {

/// Clear pixels do not count. An image that shows nothing is grey.
Color mean_color(const Texture& texture) {
    std::uint64_t red = 0, green = 0, blue = 0, weight = 0;
    const Bitmap bitmap = decode_image(texture.bytes).value_or(Bitmap{});
    for (const Color pixel : bitmap.pixels) {
        const std::uint64_t alpha = pixel.alpha;
        red += pixel.red * alpha;
        green += pixel.green * alpha;
        blue += pixel.blue * alpha;
        weight += alpha;
    }
    const auto mean = [&](std::uint64_t sum) { return static_cast<std::uint8_t>(weight == 0 ? 128 : sum / weight); };
    return {mean(red), mean(green), mean(blue), 255};
}

}  // namespace

std::vector<Color> Swatches::of(const scene::Scene& scene) {
    const std::lock_guard lock(turn_);
    std::vector<Color> colors;
    for (const Texture& texture : scene.textures) {
        const std::size_t hash = std::hash<std::string>{}(texture.bytes);
        if (!by_hash_.contains(hash)) by_hash_[hash] = mean_color(texture);
        colors.push_back(by_hash_[hash]);
    }
    return colors;
}

}  // namespace splinebake::editor
