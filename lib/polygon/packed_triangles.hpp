#pragma once

#include <iterator>
#include <utility>

#include "polygon/triangulate.hpp"

namespace splinebake {

/// Triangles that are read in order. Those of a ribbon take a byte each: their corners are a few points on from those
/// of the last but one.
class PackedTriangles {
public:
    class Reader {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Triangle;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = Triangle;

        Reader() = default;
        Reader(const std::uint8_t* code, const Triangle* whole) : code_(code), whole_(whole) {}

        Triangle operator*() const {
            if (*code_ == is_whole) return *whole_;
            const std::uint32_t code = *code_;
            return {before_[0] + (code & 3) - 1, before_[1] + (code >> 2 & 3) - 1, before_[2] + (code >> 4) - 1};
        }
        Triangle take() {
            const Triangle triangle = **this;
            whole_ += *code_++ == is_whole ? 1 : 0;
            before_ = std::exchange(last_, triangle);
            return triangle;
        }
        Reader& operator++() {
            take();
            return *this;
        }
        void operator++(int) { take(); }
        bool operator==(const Reader& other) const { return code_ == other.code_; }

    private:
        const std::uint8_t* code_ = nullptr;
        const Triangle* whole_ = nullptr;
        Triangle before_{}, last_{};
    };

    PackedTriangles() = default;
    PackedTriangles(const std::vector<Triangle>& triangles) {
        reserve(triangles.size());
        for (const Triangle& triangle : triangles) push_back(triangle);
    }

    std::size_t size() const { return codes_.size(); }
    bool empty() const { return codes_.empty(); }
    Reader begin() const { return {codes_.data(), whole_.data()}; }
    Reader end() const { return {codes_.data() + codes_.size(), nullptr}; }
    std::vector<Triangle> list() const {
        std::vector<Triangle> all(size());
        std::copy(begin(), end(), all.begin());
        return all;
    }

    void reserve(std::size_t count) { codes_.reserve(count); }
    void push_back(const Triangle& triangle) {
        const auto [a, b, c] =
            std::array{triangle[0] - before_[0] + 1, triangle[1] - before_[1] + 1, triangle[2] - before_[2] + 1};
        before_ = std::exchange(last_, triangle);
        if ((a | b | c) > 3) whole_.push_back(triangle);
        codes_.push_back((a | b | c) > 3 ? is_whole : static_cast<std::uint8_t>(a | b << 2 | c << 4));
    }

private:
    static constexpr std::uint8_t is_whole = 0xff;

    std::vector<std::uint8_t> codes_;
    std::vector<Triangle> whole_;
    Triangle before_{}, last_{};
};

}  // namespace splinebake
