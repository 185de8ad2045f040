#pragma once

#include <functional>
#include <vector>

#include "image/bitmap.hpp"
#include "polygon/grid.hpp"

namespace splinebake {

/// How much of each pixel of a canvas something covers, from 0 to 1.
class Coverage {
public:
    /// Of nothing, within the pixels of `box`.
    Coverage(const Box& box, int canvas_width, int canvas_height);
    /// Of a region, by the exact area in each pixel.
    Coverage(const Rings& region, const Transform& steps_to_pixels, int canvas_width, int canvas_height);

    std::size_t size() const { return shares_.size(); }
    float at(int x, int y) const;

    /// Calls visit(x, y, share) for each pixel of its box. It may change the share.
    template <class Visit>
    void for_each(Visit visit) {
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) visit(left_ + x, top_ + y, shares_[y * (width_ + 1) + x]);
        }
    }

private:
    void add_edge(Vec2 from, Vec2 to);
    void add_within_row(int row, double from_x, double to_x, double rise);

    int left_ = 0, top_ = 0, width_ = 0, height_ = 0;
    std::vector<float> shares_;  ///< Each row has one to spare.
};

class Canvas {
public:
    Canvas(int width, int height) : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height) {}

    int width() const { return width_; }
    int height() const { return height_; }
    /// Lays color_at(the middle of a pixel) over what is there.
    void paint(Coverage coverage, const std::function<Premultiplied(Vec2)>& color_at);
    /// Clear pixels take the colour of their neighbours, or else an engine's filter would darken the edges.
    Bitmap finish() const;

private:
    int width_, height_;
    std::vector<Premultiplied> pixels_;
};

}  // namespace splinebake
