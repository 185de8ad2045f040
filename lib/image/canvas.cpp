#include "image/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace splinebake {

Coverage::Coverage(const Box& box, int canvas_width, int canvas_height) {
    if (box.empty()) return;
    const auto within = [](double place, int count) { return static_cast<int>(std::clamp<double>(place, 0, count)); };
    left_ = within(box.low.x, canvas_width);
    top_ = within(box.low.y, canvas_height);
    width_ = within(box.high.x + 1, canvas_width) - left_;
    height_ = within(box.high.y + 1, canvas_height) - top_;
    shares_.resize(static_cast<std::size_t>(width_ + 1) * height_);
}

// Each edge notes how it changes the coverage from one pixel to the next, and the rows are then summed.
Coverage::Coverage(const Rings& region, const Transform& steps_to_pixels, int canvas_width, int canvas_height)
    : Coverage(steps_to_pixels.box(bounds(region, Grid{})), canvas_width, canvas_height) {
    if (width_ == 0 || height_ == 0) return;
    const Transform to_box = Transform::translation({-1.0 * left_, -1.0 * top_}) * steps_to_pixels;
    for (std::size_t ring = 0; ring < region.size(); ++ring) {
        Vec2 from = to_box.point(as_vec2(region[ring].back()));
        for (const GridPoint point : region[ring]) {
            const Vec2 to = to_box.point(as_vec2(point));
            add_edge(std::exchange(from, to), to);
        }
    }
    float sum = 0;
    for_each([&](int x, int /*y*/, float& share) {
        sum = (x == left_ ? 0 : sum) + share;
        share = std::min(std::abs(sum), 1.0F);
    });
}

float Coverage::at(int x, int y) const {
    const bool is_within = x >= left_ && x < left_ + width_ && y >= top_ && y < top_ + height_;
    return is_within ? shares_[(y - top_) * (width_ + 1) + x - left_] : 0;
}

void Coverage::add_edge(Vec2 from, Vec2 to) {
    const double way = from.y < to.y ? 1 : -1;
    if (way < 0) std::swap(from, to);
    const auto x_at = [&](double y) { return lerp(from.x, to.x, (y - from.y) / (to.y - from.y)); };
    const double end = std::min<double>(to.y, height_);
    for (double y = std::max(from.y, 0.0); y < end;) {
        const double next = std::min(std::floor(y) + 1, end);
        add_within_row(static_cast<int>(y), x_at(y), x_at(next), way * (next - y));
        y = next;
    }
}

void Coverage::add_within_row(int row, double from_x, double to_x, double rise) {
    if (from_x > to_x) std::swap(from_x, to_x);
    float* changes = &shares_[row * (width_ + 1)];
    for (double x = from_x; x < width_;) {
        // All that lies left of the box counts as lying on its edge.
        const double column = std::max(std::floor(x), -1.0);
        const double next = std::min(column + 1, to_x);
        const double part = to_x > from_x ? rise * (next - x) / (to_x - from_x) : rise;
        const double uncovered = column < 0 ? 1 : (x + next) / 2 - column;
        if (column >= 0) changes[static_cast<int>(column)] += static_cast<float>(part * (1 - uncovered));
        changes[static_cast<int>(column) + 1] += static_cast<float>(part * uncovered);
        if (next == to_x) break;
        x = next;
    }
}

void Canvas::paint(Coverage coverage, const std::function<Premultiplied(Vec2)>& color_at) {
    coverage.for_each([&](int x, int y, float share) {
        if (share < 1.0F / 1024) return;
        const Premultiplied color = color_at({x + 0.5, y + 0.5}) * share;
        Premultiplied& pixel = pixels_[y * width_ + x];
        pixel = color + pixel * (1 - color.alpha);
    });
}

Bitmap Canvas::finish() const {
    Premultiplied total;
    for (const Premultiplied& pixel : pixels_) total = total + pixel;
    const Color mean = total.color();
    Bitmap bitmap{width_, height_};
    bitmap.pixels.reserve(pixels_.size());
    const auto at = [&](int x, int y) { return pixels_[(y + height_) % height_ * width_ + (x + width_) % width_]; };
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            Color& color = bitmap.pixels.emplace_back(pixels_[y * width_ + x].color());
            if (color.alpha > 0) continue;
            const Premultiplied near = at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1);
            color = near.alpha > 0 ? near.color() : mean;
            color.alpha = 0;
        }
    }
    return bitmap;
}

}  // namespace splinebake
