#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>
#include "threads/parallel.hpp"

namespace splinebake {

/// A stable sort by a 64-bit key. Many items are first dealt into buckets by the leading bits in which their keys
/// differ, so that each bucket fits the processor's cache and can have a thread of its own.
template <class Item, class Key>
void sort_by_key(std::vector<Item>& items, Key key_of) {
    const auto by_key = [&](const Item& a, const Item& b) { return key_of(a) < key_of(b); };
    constexpr std::size_t few = 4096;
    if (items.size() <= few) return std::stable_sort(items.begin(), items.end(), by_key);

    const auto [least, most] = std::minmax_element(items.begin(), items.end(), by_key);
    const std::uint64_t lowest = key_of(*least);
    const int bits = std::min(16, static_cast<int>(std::bit_width(items.size() / 16)));
    const int shift = std::max(0, static_cast<int>(std::bit_width(key_of(*most) - lowest)) - bits);
    const auto bucket_of = [&](const Item& item) { return static_cast<std::size_t>((key_of(item) - lowest) >> shift); };
    std::vector<std::uint32_t> ends((std::size_t{1} << bits) + 1);
    for (const Item& item : items) ++ends[bucket_of(item) + 1];
    for (std::size_t bucket = 1; bucket < ends.size(); ++bucket) ends[bucket] += ends[bucket - 1];
    std::vector<Item> dealt(items.size());
    for (const Item& item : items) dealt[ends[bucket_of(item)]++] = item;
    items = std::move(dealt);

    parallel_ranges(ends.size() - 1, 1024, [&](std::size_t first, std::size_t end) {
        for (std::size_t bucket = first; bucket < end; ++bucket) {
            const auto from = items.begin() + (bucket == 0 ? 0 : ends[bucket - 1]);
            const auto to = items.begin() + ends[bucket];
            if (to - from > 64) {
                std::stable_sort(from, to, by_key);
                continue;
            }
            for (auto next = from; next != to; ++next) {
                const Item item = *next;
                auto place = next;
                for (; place != from && by_key(item, place[-1]); --place) *place = place[-1];
                *place = item;
            }
        }
    });
}

}  // namespace splinebake
