#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <memory>

#include "output/gltf/write.hpp"

namespace splinebake {

static_assert(std::endian::native == std::endian::little, "glTF is little-endian, and values are copied as they are");

/// Passes values to a sink through one small buffer, so that a level's meshes are never all in memory at full size.
class Emitter {
public:
    explicit Emitter(const ByteSink& sink) : sink_(sink), buffer_(new char[capacity]) {}

    /// Writes make(0) to make(count - 1), each a plain value or an array of them.
    template <class Make>
    void put_each(std::size_t count, Make make) {
        constexpr std::size_t size = sizeof(make(0));
        for (std::size_t index = 0; index < count;) {
            if (capacity - used_ < size) flush();
            const std::size_t end = std::min(count, index + (capacity - used_) / size);
            char* place = buffer_.get() + used_;
            used_ += (end - index) * size;
            for (; index < end; ++index, place += size) {
                store(make(index), place);
            }
        }
    }

    template <class Value>
    void put(const Value& value) {
        put_each(1, [&](std::size_t) { return value; });
    }

    void flush() {
        sink_({buffer_.get(), used_});
        used_ = 0;
    }

private:
    template <class Value>
    static void store(const Value& value, char* place) {
        std::memcpy(place, &value, sizeof value);
    }

    /// Item by item: to assemble an array and then copy it whole stalls the processor.
    template <class Item, std::size_t Count>
    static void store(const std::array<Item, Count>& items, char* place) {
        for (std::size_t i = 0; i < Count; ++i) store(items[i], place + i * sizeof(Item));
    }

    /// Small enough to stay in the processor's cache.
    static constexpr std::size_t capacity = 1 << 17;

    const ByteSink& sink_;
    std::unique_ptr<char[]> buffer_;
    std::size_t used_ = 0;
};

}  // namespace splinebake
