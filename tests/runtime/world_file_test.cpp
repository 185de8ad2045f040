#include <gtest/gtest.h>

#include "splinebake/world.hpp"

namespace splinebake::runtime {
namespace {

const Loop stored_room{{0, 0}, {0, 6}, {8, 6}, {8, 0}};
const Loop stored_rim{{-0.1, -0.1}, {8.1, -0.1}, {8.1, 6.1}, {-0.1, 6.1}};

sb_status status_of_loading(const std::string& bytes) {
    sb_world* world = nullptr;
    const sb_status status = sb_world_load(bytes.data(), bytes.size(), &world);
    EXPECT_EQ(status == SB_OK, world != nullptr);
    sb_world_destroy(world);
    return status;
}

TEST(WorldFile, KeepsEveryDigitAndStoresASharedLoopOnce) {
    const std::string bytes = encode_world({{stored_rim, stored_room}, {stored_room}});
    EXPECT_EQ(bytes.size(), 16 + 8 + (5 + 4 * 16) + (5 + 4 * 8));
    const WorldData data = decode_world(bytes).value;
    ASSERT_EQ(data.walls.size(), 2U);
    ASSERT_EQ(data.play_area.size(), 1U);
    EXPECT_EQ(data.walls[0][1].x, 8.1);
    EXPECT_TRUE(World(data).inside({4, 3}, 1).value);
    EXPECT_EQ(status_of_loading(encode_world({})), SB_OK);
}

TEST(WorldFile, RefusesEveryTruncationAndEveryFlippedBit) {
    const std::string bytes = encode_world({{stored_rim, stored_room}, {stored_room}});
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_EQ(status_of_loading(bytes.substr(0, at)), SB_DAMAGED) << at;
        for (int bit = 0; bit < 8; ++bit) {
            std::string flipped = bytes;
            flipped[at] = static_cast<char>(flipped[at] ^ 1 << bit);
            const bool is_later_version = at >= 4 && at < 8 && (at > 4 || bit > 0);
            EXPECT_EQ(status_of_loading(flipped), is_later_version ? SB_NEWER_VERSION : SB_DAMAGED) << at;
        }
    }
    EXPECT_EQ(status_of_loading(bytes + '\0'), SB_DAMAGED);
}

TEST(WorldFile, IsOfVersionTwoOnlyWithADoorOrAPathCost) {
    const Loop box{{1, 1}, {2, 1}, {2, 2}, {1, 2}};
    WorldData data{{}, {stored_room}};
    data.zones = {{"water", "{}", {box}}};
    EXPECT_EQ(encode_world(data)[4], 1);
    data.zones[0].path_cost = 2.5;
    EXPECT_EQ(encode_world(data)[4], 2);
    EXPECT_EQ(decode_world(encode_world(data)).value.zones.at(0).path_cost, 2.5);
    data.zones[0].path_cost = 0.5;
    EXPECT_EQ(status_of_loading(encode_world(data)), SB_DAMAGED);
    data.zones.clear();
    data.doors = {{"gate", "{}", {box}}};
    EXPECT_EQ(encode_world(data)[4], 2);
    EXPECT_FALSE(World(decode_world(encode_world(data)).value).inside({1.5, 1.5}).value);
}

TEST(WorldFile, RefusesALoopOfFewerThanThreeDifferentPoints) {
    for (const Loop& loop :
         {Loop{}, Loop{{1, 1}, {1, 1}, {2, 2}}, Loop{{1, 1}, {2, 2}, {1, 1}}, Loop{{0, 0}, {0, 1e-200}, {2, 2}}})
        EXPECT_EQ(decode_world(encode_world({{loop}, {}})).status, SB_DAMAGED);
    EXPECT_EQ(status_of_loading(encode_world({{{{0, 0}, {0, 0}, {0, 1}, {1, 0}, {0, 0}}}, {}})), SB_OK);
}

}  // namespace
}  // namespace splinebake::runtime
