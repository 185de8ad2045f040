// The parts of Pictures that read an <image>.
#include <fmt/format.h>
#include <cmath>

#include "formats/css/color.hpp"
#include "formats/svg/pictures.hpp"
#include "formats/text/uri.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace splinebake::formats::svg {

Picture& Pictures::picture_in(const Element& image) {
    Picture*& known = pictures_of_images_[&image];
    if (known != nullptr) return *known;
    once_for(image, [&] {
        const std::string_view reference = image.href();
        const bool is_embedded = starts_any_case(reference, "data:");
        const Place place = image.place();
        if (reference.empty()) place.fail("reference", {"it names no file", "give it an href"});
        const std::filesystem::path path =
            is_embedded
                ? ""
                : import_.files.locate(percent_decoded(reference), image.document->file(), place).lexically_normal();
        const std::string key =
            is_embedded ? fmt::format("data {}", pictures_of_images_.size()) : "file " + to_utf8(path);
        if (!pictures_.contains(key)) {
            std::string bytes = is_embedded ? data_uri_bytes(reference).value_or("") : import_.files.read_binary(path);
            if (bytes.size() > bytes_left_)
                place.fail("limit",
                           {fmt::format("the drawing's images pass the limit of {} MiB", max_picture_bytes >> 20),
                            "scale them down"});
            bytes_left_ -= bytes.size();
            Picture picture;
            picture.file = checked_texture(std::move(bytes), is_embedded ? "its data" : excerpt(reference), place,
                                           &picture.upright_to_stored);
            pictures_.emplace(key, std::move(picture));
        }
        known = &pictures_.at(key);
    });
    return *pictures_of_images_[&image];
}

std::optional<PlacedImage> Pictures::image(const Frame& frame) {
    const auto side = [&](std::string_view attribute, Axis axis) {
        const std::optional<double> given = scene_.length(frame, attribute, axis);
        return given >= 0.0 ? given : std::nullopt;
    };
    const std::optional<double> width = side("width", Axis::x);
    const std::optional<double> height = side("height", Axis::y);
    if (width == 0.0 || height == 0.0) return std::nullopt;

    Picture& picture = picture_in(*frame.element);
    const Texture& file = picture.texture == no_texture ? picture.file : import_.textures[picture.texture];
    Vec2 natural{static_cast<double>(file.width), static_cast<double>(file.height)};
    if (picture.upright_to_stored.x_axis.x == 0) std::swap(natural.x, natural.y);
    const Vec2 size{width.value_or(natural.x * height.value_or(natural.y) / natural.y),
                    height.value_or(natural.y * width.value_or(natural.x) / natural.x)};
    const Vec2 corner{scene_.length(frame, "x", Axis::x).value_or(0), scene_.length(frame, "y", Axis::y).value_or(0)};
    const Transform from_uv = Transform::translation(corner) *
                              fit_view_box({{}, natural}, size, frame.element->value("preserveAspectRatio")) *
                              Transform::scaling(natural.x, natural.y);
    const Transform to_level = frame.own.to_level * from_uv;
    if (!std::isnormal(to_level.determinant())) return std::nullopt;

    const Box whole = from_uv.box({{0, 0}, {1, 1}});
    const Box shown{{std::max(whole.low.x, corner.x), std::max(whole.low.y, corner.y)},
                    {std::min(whole.high.x, corner.x + size.x), std::min(whole.high.y, corner.y + size.y)}};
    PicturePaint paint{.sampler = {true, frame.style.is_pixelated},
                       .to_uv = picture.upright_to_stored * to_level.inverse()};
    paint.tint.alpha = css::to_channel(frame.opacity);
    return PlacedImage{shown, {paint, &picture}};
}

}  // namespace splinebake::formats::svg
