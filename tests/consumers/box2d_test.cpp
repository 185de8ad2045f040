#include <box2d/box2d.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "geometry/trig.hpp"
#include "output/outline_file.hpp"
#include "support/baking.hpp"

namespace splinebake {
namespace {

class Box2d : public ::testing::Test {
protected:
    Box2d() {
        const BakedLevel baked = bake(read_level(SPLINEBAKE_SOURCE_DIR "/fixtures/iceberg-arena.svg"), {});
        const Outline walls = make_outline(baked.play_area.value_or(PlayArea{}));
        outline = nlohmann::json::parse(json_object_of(
            [&](JsonWriter& json) { write_outline(baked, walls, flat::things_of(baked, walls, true), json); }));
        const b2BodyDef definition;
        ground = world.CreateBody(&definition);
    }

    std::vector<std::vector<b2Vec2>> loops(const char* key) const {
        std::vector<std::vector<b2Vec2>> result;
        for (const auto& loop : outline.at(key).get<std::vector<std::vector<std::array<float, 2>>>>()) {
            result.emplace_back();
            for (const auto& [x, y] : loop) result.back().emplace_back(x, y);
        }
        return result;
    }

    void expect_balls_to_stay_in() {
        Loops play_area;
        for (const std::vector<b2Vec2>& loop : loops("playArea")) {
            play_area.emplace_back();
            for (auto point = loop.rbegin(); point != loop.rend(); ++point)
                play_area.back().push_back({point->x, point->y});
        }
        const test::Geos water = test::Geos::from_rings(play_area);
        for (int degrees = 0; degrees < 360; degrees += 36) {
            const Vec2 velocity = unit_at_degrees(degrees) * 30;
            b2BodyDef definition;
            definition.type = b2_dynamicBody;
            definition.position = {7.5F, -4.4F};
            definition.linearVelocity = {static_cast<float>(velocity.x), static_cast<float>(velocity.y)};
            b2Body* ball = world.CreateBody(&definition);
            b2CircleShape circle;
            circle.m_radius = 0.15F;
            b2Fixture* fixture = ball->CreateFixture(&circle, 1);
            fixture->SetRestitution(1);
            fixture->SetFriction(0);
            for (int frame = 0; frame < 600; ++frame) {
                world.Step(1.0F / 60, 8, 3);
                ASSERT_TRUE(water.contains({ball->GetPosition().x, ball->GetPosition().y}))
                    << degrees << " degrees, frame " << frame;
            }
            EXPECT_GT(ball->GetLinearVelocity().Length(), 1);
            world.DestroyBody(ball);
        }
    }

    nlohmann::json outline;
    b2World world{{0, 0}};
    b2Body* ground;
};

TEST_F(Box2d, ChainsHoldABallInTheArena) {
    for (const std::vector<b2Vec2>& loop : loops("walls")) {
        for (std::size_t i = 0; i < loop.size(); ++i)
            ASSERT_GT(b2Distance(loop[i], loop[(i + 1) % loop.size()]), b2_linearSlop);
        b2ChainShape chain;
        chain.CreateLoop(loop.data(), static_cast<int>(loop.size()));
        ground->CreateFixture(&chain, 0);
    }
    expect_balls_to_stay_in();
}

TEST_F(Box2d, PolygonsHoldABallInTheArena) {
    for (const std::vector<b2Vec2>& loop : loops("convex")) {
        ASSERT_LE(loop.size(), 8U);
        b2PolygonShape polygon;
        polygon.Set(loop.data(), static_cast<int>(loop.size()));
        ASSERT_TRUE(polygon.Validate());
        ground->CreateFixture(&polygon, 0);
    }
    expect_balls_to_stay_in();
}

}  // namespace
}  // namespace splinebake
