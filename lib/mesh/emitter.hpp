#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <memory>
#include <string_view>

namespace splinebake {

static_assert(std::endian::native == std::endian::little, "glTF is little-endian, and values are copied as they are");

using ByteSink = std::function<void(std::string_view)>;
/// Passes values to a sink through one small buffer, so that a level's meshes are never all in memory at full size.
class Emitter {
public:
    /// The usual capacity is small enough to stay in the processor's cache.
    explicit Emitter(const ByteSink& sink, std::size_t capacity = 1 << 17)
        : sink_(sink), capacity_(capacity), buffer_(new char[capacity]) {}

    /// Writes make(0) to make(count - 1), each a plain value or an array of them.
    template <class Make>
    void put_each(std::size_t count, Make make) {
        constexpr std::size_t size = sizeof(make(0));
        for (std::size_t index = 0; index < count;) {
            if (capacity_ - used_ < size) flush();
            const std::size_t end = std::min(count, index + (capacity_ - used_) / size);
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
        if (used_ > 0) sink_({buffer_.get(), used_});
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

    const ByteSink& sink_;
    std::size_t capacity_;
    std::unique_ptr<char[]> buffer_;
    std::size_t used_ = 0;
};

}  // namespace splinebake
