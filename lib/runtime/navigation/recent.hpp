#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace splinebake::runtime::navigation {

/// How many goals, or radii, a navigator keeps work for.
inline constexpr std::size_t most_kept = 16;

/// Keeps work that was done for a few keys. A key that keeps changing, such as a goal that moves, needs one value, used
/// afresh. Another is added only when a dropped key comes back.
template <class Key, class Value>
class Recent {
public:
    /// For a new key, calls start(value) first. The value lasts until the next call.
    template <class Start>
    Value& get(const Key& key, Start start) {
        Entry* oldest = nullptr;
        for (Entry& entry : entries_) {
            if (entry.last_use > 0 && entry.key == key) {
                entry.last_use = ++uses_;
                return entry.value;
            }
            if (oldest == nullptr || entry.last_use < oldest->last_use) oldest = &entry;
        }
        bool is_back = false;
        for (std::size_t i = 0; i < drops_ && i < most_kept; ++i) is_back = is_back || dropped_[i] == key;
        if (oldest == nullptr || (is_back && entries_.size() < most_kept))
            oldest = &entries_.emplace_back();
        else
            dropped_[drops_++ % most_kept] = oldest->key;
        oldest->key = key;
        oldest->last_use = 0;
        start(oldest->value);
        oldest->last_use = ++uses_;
        return oldest->value;
    }

    /// Null unless it is kept.
    const Value* find(const Key& key) const {
        for (const Entry& entry : entries_) {
            if (entry.last_use > 0 && entry.key == key) return &entry.value;
        }
        return nullptr;
    }

    void clear() { entries_.clear(); }

private:
    struct Entry {
        Key key{};
        Value value{};
        std::uint64_t last_use = 0;
    };

    std::vector<Entry> entries_;
    std::array<Key, most_kept> dropped_{};
    std::uint64_t uses_ = 0, drops_ = 0;
};

}  // namespace splinebake::runtime::navigation
