#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace splinebake::runtime {

static_assert(std::endian::native == std::endian::little,
              "world files are little-endian, and values are copied as they are");

template <class Value>
void put_value(std::string& bytes, Value value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

inline void put_count(std::string& bytes, std::size_t count) { put_value(bytes, static_cast<std::uint32_t>(count)); }

/// Reads values one after another. Past the end, it gives zeros and has failed.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    bool has_failed() const { return has_failed_; }
    bool is_done() const { return rest_.empty(); }
    void fail() {
        has_failed_ = true;
        rest_ = {};
    }

    std::string_view bytes(std::size_t count) {
        if (count > rest_.size()) fail();
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }
    template <class Value>
    Value value() {
        Value result{};
        const std::string_view taken = bytes(sizeof result);
        if (!has_failed_) std::memcpy(&result, taken.data(), sizeof result);
        return result;
    }
    /// A number of items that take at least `item_size` bytes each, so that a damaged one cannot ask for much memory.
    std::size_t count(std::size_t item_size) {
        const auto stated = value<std::uint32_t>();
        if (stated > rest_.size() / item_size) fail();
        return has_failed_ ? 0 : stated;
    }

private:
    std::string_view rest_;
    bool has_failed_ = false;
};

}  // namespace splinebake::runtime
