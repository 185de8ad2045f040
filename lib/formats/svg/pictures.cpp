#include "formats/svg/pictures.hpp"

#include <fmt/format.h>
#include <cmath>

#include "formats/css/color.hpp"
#include "formats/svg/tile.hpp"

#include "text/strings.hpp"

namespace splinebake::formats::svg {
namespace {

/// To draw a pixel and compress it, and to unpack one.
constexpr std::uint64_t steps_a_drawn_pixel = 24;
constexpr std::uint64_t steps_a_decoded_pixel = 5;
/// Textures are this much finer than the drawing, since a game's camera comes closer.
constexpr double oversampling = 2;
constexpr int largest_gradient = 512;
/// Past this, float32 leaves nothing of a texture's coordinates.
constexpr double largest_uv = 1e6;

Message too_costly() { return {"it takes too much work to draw", "simplify it", "make it smaller"}; }

Brush plain(Color color) { return {{color}}; }

}  // namespace

std::optional<Diagnostic> Pictures::attempt(const std::function<void()>& work) {
    const Budget levels = std::exchange(import_.budget, {});
    const std::uint64_t withheld = max_steps - std::min<std::uint64_t>(steps_left_, max_steps_a_picture);
    import_.budget.move_to(levels.place());
    import_.budget.spend_steps(withheld);
    std::optional<Diagnostic> fault;
    try {
        work();
    } catch (const InputError& error) {
        fault = error.diagnostic();
    }
    // A cost that is refused ahead is never paid, so one huge picture leaves the others most of their share.
    const std::uint64_t spent = import_.budget.steps_spent();
    steps_left_ -=
        std::min(steps_left_,
                 spent > max_steps ? std::min(steps_left_, std::uint64_t{max_steps_a_picture}) / 2 : spent - withheld);
    if (fault && spent > max_steps) fault->message = too_costly();
    import_.budget = levels;
    open_patterns_.clear();
    return fault;
}

void Pictures::once_for(const Element& element, const std::function<void()>& work) {
    if (const auto known = failures_.find(&element); known != failures_.end()) throw InputError(known->second);
    try {
        work();
    } catch (const InputError& error) {
        const bool is_costly = import_.budget.steps_spent() > max_steps;
        throw InputError(failures_
                             .try_emplace(&element, error.diagnostic().location, error.diagnostic().code,
                                          is_costly ? too_costly() : error.message())
                             .first->second);
    }
}

std::optional<Brush> Pictures::brush(const Paint& paint, double opacity, const Target& target) {
    std::optional<Brush> result;
    if (paint.server.empty()) {
        // These two take the paint of the clone that they are in, as if that were the shape.
        if (paint.kind != Paint::Kind::context_fill && paint.kind != Paint::Kind::context_stroke) return result;
        const Frame* use = target.frame.parent;
        while (use != nullptr && (use->element == nullptr || use->element->tag != Tag::use)) use = use->parent;
        if (use == nullptr) return result;
        return brush(paint.kind == Paint::Kind::context_fill ? use->style.fill : use->style.stroke, opacity,
                     {*use, scene_.object_box(*use), target.margin});
    }
    const Element* server = scene_.follow(paint.server, *target.frame.element);
    if (server == nullptr || server->tag < Tag::linear_gradient || server->tag > Tag::pattern) return result;
    result = server->tag == Tag::pattern ? pattern(*server, target) : gradient(*server, target);
    if (result) {
        const Box reached = (result->paint.to_uv * target.frame.own.to_level).box(target.box);
        if (!(reached.reach() < largest_uv)) result.reset();
    }
    // With no fallback, a browser would show nothing, and a wall would be there unseen.
    if (!result && paint.kind == Paint::Kind::color) result = plain(paint.color);
    if (result) result->paint.tint.alpha = css::to_channel(result->paint.tint.alpha / 255.0 * opacity);
    return result;
}

const Ramp* Pictures::ramp_of(const Element& element, const Server& server, const Frame& user) {
    if (const auto known = ramps_of_gradients_.find(&element); known != ramps_of_gradients_.end()) return known->second;
    const Element* holder = server.content();
    if (holder == nullptr) return ramps_of_gradients_[&element] = nullptr;
    constexpr std::array<std::string_view, 3> spread_names{"pad", "reflect", "repeat"};
    Ramp ramp{{}, find_keyword<Spread>(server.value("spreadMethod"), spread_names).value_or(Spread::pad)};
    const Frame frame = scene_.enter_definition(*holder, user, user.own);
    for (const Element* child = holder->first_child; child != nullptr; child = child->next_sibling) {
        if (child->tag != Tag::stop) continue;
        const double offset = std::max(parse_share(child->value("offset")).value_or(0),
                                       ramp.stops.empty() ? 0 : ramp.stops.back().offset);
        ramp.stops.push_back({offset, painter_.stop_color(scene_.enter(*child, frame))});
    }
    return ramps_of_gradients_[&element] = &ramps_.try_emplace(std::move(ramp), ramps_.size()).first->first;
}

std::optional<Brush> Pictures::gradient(const Element& element, const Target& target) {
    const Server server(element, scene_);
    const Ramp* ramp = ramp_of(element, server, target.frame);
    if (ramp == nullptr) return std::nullopt;
    import_.budget.spend_steps(500 + 20 * ramp->stops.size());
    const Brush last_stop = plain(ramp->stops.back().color);
    if (ramp->steepness() == 0) return last_stop;

    Metrics metrics = scene_.metrics(target.frame);
    Transform to_user = parse_transform(server.value("gradientTransform"), metrics).value_or(Transform{});
    if (server.value("gradientUnits") != "userSpaceOnUse") {
        to_user = from_unit_square(target.box) * to_user;
        metrics.viewport = {1, 1};
    }
    if (!std::isnormal(to_user.determinant())) return std::nullopt;
    const auto point = [&](std::string_view x, std::string_view y, Vec2 percent) {
        return Vec2{server.length(x, Axis::x, percent.x, metrics), server.length(y, Axis::y, percent.y, metrics)};
    };
    const bool is_linear = element.tag == Tag::linear_gradient;
    const Vec2 origin = is_linear ? point("x1", "y1", {0, 0}) : point("cx", "cy", {50, 50});
    const Vec2 axis = is_linear ? point("x2", "y2", {100, 0}) - origin
                                : Vec2{std::max(0.0, server.length("r", Axis::diagonal, 50, metrics))};
    to_user = to_user * Transform{axis, turned_left(axis), origin};
    const Transform to_level = target.frame.own.to_level * to_user;
    if (!std::isnormal(to_level.determinant())) return last_stop;

    Focus focus;
    GradientImage image;
    if (is_linear) {
        image = plan_linear(*ramp);
    } else {
        const Vec2 given = point("fx", "fy", {}) - origin;
        const auto has = [&](std::string_view name) { return parse_length(server.value(name, true)).has_value(); };
        focus = {Vec2{has("fx") ? given.x : 0, has("fy") ? given.y : 0} / axis.x,
                 std::max(0.0, server.length("fr", Axis::diagonal, 0, metrics)) / axis.x};
        const Box covered = to_user.inverse().box(target.box.grown(target.margin));
        if (!std::isnormal(covered.size().x * covered.size().y) || !std::isfinite(length(focus.centre) + focus.radius))
            return std::nullopt;
        // A drawing with very many of them gets coarser ones, and so still gets them all.
        const int most_pixels = steps_left_ > max_picture_steps * 3 / 4 ? largest_gradient
                                : steps_left_ > max_picture_steps / 2   ? 128
                                                                        : 32;
        image = plan_radial(*ramp, focus, covered, to_level.largest_stretch() * pixels_a_metre(), most_pixels);
    }
    const std::string key =
        fmt::format("{} {} {:.3f} {:.3f} {:.3f} {:.4g} {:.4g} {:.4g} {:.4g}", is_linear ? "linear" : "radial",
                    ramps_.at(*ramp), focus.centre.x, focus.centre.y, focus.radius, image.to_uv.x_axis.x,
                    image.to_uv.y_axis.y, image.to_uv.origin.x, image.to_uv.origin.y);
    Picture& picture = drawn(key, image.width, image.height,
                             [&] { return is_linear ? draw_linear(*ramp, image) : draw_radial(*ramp, focus, image); });
    return Brush{{.sampler = {image.clamps}, .to_uv = image.to_uv * to_level.inverse()}, &picture};
}

Picture& Pictures::drawn(const std::string& key, int width, int height, const std::function<Bitmap()>& draw) {
    const std::string sized = fmt::format("{} {} {}", key, width, height);
    if (const auto known = pictures_.find(sized); known != pictures_.end()) return known->second;
    import_.budget.spend_steps(steps_a_drawn_pixel *
                               (std::uint64_t{1000} + static_cast<std::uint64_t>(width) * height));
    return pictures_.emplace(sized, Picture{draw()}).first->second;
}

double Pictures::pixels_a_metre() const {
    return open_patterns_.empty() ? oversampling / scene_.from_pixels().largest_stretch() : tile_pixels_a_metre;
}

const Bitmap& Pictures::pixels_of(Picture& picture) {
    if (picture.bitmap) return *picture.bitmap;
    const Texture& file = picture.texture == no_texture ? picture.file : import_.textures[picture.texture];
    import_.budget.spend_steps(steps_a_decoded_pixel * file.width * file.height);
    picture.bitmap = decode_image(file.bytes);
    if (!picture.bitmap)
        import_.budget.place().fail("format", {"an image in it cannot be read", "save that as a plain PNG"});
    return *picture.bitmap;
}

std::shared_ptr<const PicturePaint> Pictures::embed(const Brush& brush) {
    PicturePaint paint = brush.paint;
    if (Picture* picture = brush.picture) {
        if (picture->texture == no_texture) {
            const bool is_drawn = picture->bitmap && picture->file.bytes.empty();
            picture->texture =
                import_.textures.add(is_drawn ? encode_image(*picture->bitmap) : std::move(picture->file));
        }
        paint.texture = picture->texture;
    }
    return std::make_shared<const PicturePaint>(paint);
}

}  // namespace splinebake::formats::svg
