#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

#include "image/bitmap.hpp"
#include "image/stb.h"

namespace splinebake {
namespace {

struct Free {
    void operator()(unsigned char* bytes) const { std::free(bytes); }
};
using StbBytes = std::unique_ptr<unsigned char, Free>;

}  // namespace

std::optional<Bitmap> decode_image(std::string_view bytes) {
    Bitmap bitmap;
    const StbBytes pixels(splinebake_decode_image(reinterpret_cast<const unsigned char*>(bytes.data()),
                                                  static_cast<int>(bytes.size()), &bitmap.width, &bitmap.height));
    if (!pixels) return std::nullopt;
    bitmap.pixels.resize(static_cast<std::size_t>(bitmap.width) * bitmap.height);
    static_assert(sizeof(Color) == 4);
    std::memcpy(static_cast<void*>(bitmap.pixels.data()), pixels.get(), 4 * bitmap.pixels.size());
    return bitmap;
}

Texture encode_image(const Bitmap& bitmap) {
    const bool has_alpha =
        std::any_of(bitmap.pixels.begin(), bitmap.pixels.end(), [](Color color) { return color.alpha < 255; });
    std::vector<unsigned char> channels;
    channels.reserve(4 * bitmap.pixels.size());
    for (const Color color : bitmap.pixels) {
        channels.insert(channels.end(), {color.red, color.green, color.blue});
        if (has_alpha) channels.push_back(color.alpha);
    }
    [[maybe_unused]] static const bool is_set_up = (splinebake_set_up_png(), true);
    int size = 0;
    const StbBytes png(splinebake_encode_png(channels.data(), bitmap.width, bitmap.height, has_alpha ? 4 : 3, &size));
    if (!png) throw std::bad_alloc();
    return {{reinterpret_cast<const char*>(png.get()), static_cast<std::size_t>(size)},
            "image/png",
            has_alpha,
            bitmap.width,
            bitmap.height};
}

}  // namespace splinebake
