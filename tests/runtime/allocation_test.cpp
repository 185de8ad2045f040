#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>

#include "splinebake/crowd.hpp"
#include "splinebake/navigator.hpp"

namespace {
std::atomic<std::size_t> allocations = 0;
}

// Never inlined, or GCC would see malloc paired with delete.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size == 0 ? 1 : size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace splinebake::runtime {
namespace {

TEST(Runtime, QueriesAllocateNothing) {
    const std::size_t at_start = allocations;
    const Loop room{{0, 0}, {0, 4}, {9, 2}};
    const char* name = "a route with too long a name for a small string";
    const World world(WorldData{{}, {room}, {{name, false, {{}, {{1, 0, 0}, {}, {}, 1}}}}, {{"wall", "{}", {room}}}});
    const std::size_t once_built = allocations;
    const bool all_ok = world.inside({1, 2}, 0.5).ok() && world.crossings({1, 2}, {1, 0}).ok() &&
                        world.sweep({1, 2}, {20, 2}, 0.1).ok() && world.move({1, 2}, {90, 7}, 0.1).ok() &&
                        world.rescue({20, 2}, 0.5).ok() && world.stuck({1, 2}, 1).ok() &&
                        world.grow({6, 2}, 0, 9).ok() && world.surface({1, 2}, 1).ok() && world.along(name, 1).ok() &&
                        world.nearest(name, {1, 2}, 3).ok();
    EXPECT_EQ(allocations, once_built);
    EXPECT_GT(once_built, at_start);
    EXPECT_TRUE(all_ok);
}

TEST(Runtime, SearchesAllocateNothingOnceTheirSpaceHasGrown) {
    Navigator navigator(
        World({}, std::vector<Loop>{{{0, 0}, {0, 9}, {9, 9}, {9, 0}}, {{3, 3}, {6, 3}, {6, 6}, {3, 6}}}));
    const auto search = [&](double y) {
        return navigator.path({1, 4}, {8, y}, 0.5).value.found && navigator.steer({1, 4}, {8, y}, 0.5).value.found &&
               navigator.random(1, 0.5).ok();
    };
    EXPECT_TRUE(search(5));
    const std::size_t once_grown = allocations;
    const bool is_found = search(5.01);
    EXPECT_EQ(allocations, once_grown);
    EXPECT_TRUE(is_found);
}

TEST(Runtime, DoorsZonesAndTheFramesOfACrowdAllocateNothing) {
    WorldData data{{}, {{{0, 0}, {0, 9}, {9, 9}, {9, 0}}}};
    data.doors = {{"crate", "{}", {{{3, 3}, {6, 3}, {6, 6}, {3, 6}}}}};
    data.zones = {{"mud", "{}", {{{2, 0}, {7, 0}, {7, 2}, {2, 2}}}, 3}};
    World world(data);
    Crowd crowd(world);
    Navigator navigator(world);
    std::array<Agent, 64> agents{};
    const auto play = [&] {
        agents.fill({{1, 1}, {8, 2}, 0.1, 3});
        for (int frame = 0; frame < 448; ++frame) {
            world.set_door("crate", frame / 56 % 2 == 0);
            crowd.step(agents, 1.0 / 60);
            navigator.closest_path({1, 1}, {4, 4}, 0.1);
        }
    };
    play();
    play();
    const std::size_t once_grown = allocations;
    play();
    std::array<sb_zone, 1> zones{};
    const bool all_ok = world.set_door("crate", true) == SB_OK && world.zones({3, 1}, 0, zones).value == 1;
    EXPECT_EQ(allocations, once_grown);
    EXPECT_TRUE(all_ok);
    EXPECT_GT(agents[0].position.x, 6);
}

}  // namespace
}  // namespace splinebake::runtime
