#pragma once

#include <cstdint>
#include <string_view>

#include "formats/limits.hpp"
#include "formats/text/place.hpp"
#include "level/terms.hpp"

namespace splinebake::formats {

/// Roughly what a copy allocates.
std::size_t heap_bytes(const Properties& properties);
/// Counts what reading a level costs, ahead of the cost, and throws InputError at the first limit passed.
class Budget {
public:
    /// Sets where a refusal points to.
    void move_to(Place place) { place_ = place; }
    Place place() const { return place_; }
    std::uint64_t steps_spent() const { return steps_; }

    void spend_memory(std::uint64_t bytes) {
        if ((memory_ += bytes) > max_memory) refuse("memory", max_memory >> 20, "MiB");
    }
    void release_memory(std::uint64_t bytes) { memory_ -= bytes; }
    void spend_steps(std::uint64_t count) {
        if ((steps_ += count) > max_steps) refuse("work", max_steps, "steps");
    }
    void count_points(std::uint64_t count) {
        if ((points_ += count) > max_points) refuse("point", max_points, "control points");
    }
    void count_objects(std::uint64_t count) {
        if ((objects_ += count) > max_objects) refuse("object", max_objects, "lines, markers and groups");
    }
    /// Refuses at once a level that is known to expand to too many objects.
    void expect_objects(std::uint64_t count) {
        if (count > max_objects) count_objects(count);
    }
    /// Refuses a `depth` past max_nesting. `what` is plural, such as "prefabs".
    void check_nesting(int depth, std::string_view what) const;

private:
    [[noreturn]] void refuse(std::string_view name, std::size_t limit, std::string_view unit) const;

    Place place_;
    // Wider than std::size_t, which has 32 bits in WebAssembly.
    std::uint64_t memory_ = 0;
    std::uint64_t steps_ = 0;
    std::uint64_t points_ = 0;
    std::uint64_t objects_ = 0;
};

}  // namespace splinebake::formats
