// Files that earlier releases stored. They are never baked again.
#include <gtest/gtest.h>

#include "load/worlds.hpp"

namespace splinebake {
namespace {

runtime::World stored_world(const char* name) {
    std::vector<Diagnostic> warnings;
    runtime::World world(
        load_world(std::filesystem::path(SPLINEBAKE_SOURCE_DIR "/tests/released") / name, {}, {}, warnings));
    EXPECT_TRUE(warnings.empty()) << name;
    return world;
}

TEST(Released, EveryStoredFileGivesItsWalls) {
    for (const char* name :
         {"room.json", "room.glb", "room.outline.json", "objects.json", "objects.glb", "objects.world"}) {
        const runtime::World world = stored_world(name);
        EXPECT_TRUE(world.inside({2, 2}, 1).value) << name;
        EXPECT_FALSE(world.inside({6.2, 2.2}).value) << name;
        EXPECT_NEAR(world.sweep({2, 5}, {30, 5}).value.position.x, 7.95, 1e-4) << name;
    }
}

TEST(Released, RoutesAndSurfacesAreKept) {
    for (const char* name : {"objects.json", "objects.glb", "objects.world"}) {
        const runtime::World world = stored_world(name);
        EXPECT_STREQ(world.surface({5.8, 2.5}, 0.2).value.line, "ice") << name;
        EXPECT_NEAR(world.along("patrol", 2).value.position.x, 3, 1e-6) << name;
    }
}

}  // namespace
}  // namespace splinebake
