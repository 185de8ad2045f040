// Plays trials in the manual's Box2D example, and prints their frames: box2d_trials OUTLINE < TRIALS
#include <fstream>
#include <iostream>

#include "box2d_level.hpp"

namespace {

using Json = nlohmann::json;

b2Body& add_player(b2World& world, const Json& start) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = {start["place"][0], start["place"][1]};
    definition.linearVelocity = {start["velocity"][0], start["velocity"][1]};
    definition.angularVelocity = start["spin"];
    b2Body& player = *world.CreateBody(&definition);
    b2CircleShape ball;
    ball.m_radius = 0.25F;
    // Box2D puts a skin round each polygon and each edge, and keeps two of them apart.
    b2PolygonShape box;
    box.SetAsBox(0.25F - b2_polygonRadius, 0.25F - b2_polygonRadius);
    const bool is_ball = start["shape"] == "ball";
    player.CreateFixture(is_ball ? static_cast<b2Shape*>(&ball) : &box, is_ball ? 8 / b2_pi : 2)->SetFriction(0.6F);
    return player;
}

Json pose_of(const b2Body& body) { return {body.GetPosition().x, body.GetPosition().y, body.GetAngle()}; }

Json play(const Json& outline, const Json& trial) {
    b2World world({0, -9.8F});
    Box2dLevel level(world, outline);
    b2Body& player = add_player(world, trial["player"]);
    const double rate = trial["fps"];
    Json frames;
    for (int step = 0; step < std::lround(trial["seconds"].get<double>() * rate); ++step) {
        if (step == trial["opens"].get<double>() * rate) level.set_door("gate", true);
        player.ApplyForceToCenter({trial["pushes"], 0}, true);
        level.step(static_cast<float>(1 / rate));
        Json frame{{"seconds", (step + 1) / rate}, {"player", pose_of(player)}, {"touching", Json::array()}};
        for (const Box2dLevel::Thing& thing : level.bodies)
            frame["bodies"][thing.facts->at("name").get<std::string>()] = pose_of(*thing.body);
        for (const Box2dLevel::Thing* thing : level.touching(player)) {
            frame["touching"].push_back(thing->facts->at("name"));
            if (thing->facts->at("role") == "pickup") thing->body->SetEnabled(false);
        }
        frame["pickups"] = std::ranges::count_if(level.triggers, [](const Box2dLevel::Thing& thing) {
            return thing.facts->at("role") == "pickup" && thing.body->IsEnabled();
        });
        frames.push_back(frame);
    }
    return frames;
}

}  // namespace

int main(int count, char** words) try {
    if (count != 2) return 2;
    const Json outline = Json::parse(std::ifstream(words[1]));
    Json played;
    for (const Json& trial : Json::parse(std::cin)) played.push_back(play(outline, trial));
    std::cout << played;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
