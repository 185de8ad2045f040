// Dynamic bodies, hinges, doors, pickups, pauses and layers.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "formats/write.hpp"
#include "resolve/resolve.hpp"
#include "support/baking.hpp"

namespace splinebake::test {
namespace {

using nlohmann::json;

json facts_of(const GlbNode& node) { return json::parse(node.extras)["splinebake"]; }

std::vector<std::string> pickups_of(const std::string& shapes) {
    std::vector<std::string> names;
    for (const GlbNode& node : bake_svg(shapes).of_kind("group")) {
        if (facts_of(node).value("role", "") == "pickup") names.push_back(facts_of(node)["name"]);
    }
    return names;
}

std::vector<Diagnostic> diagnostics_of(const std::string& shapes) {
    try {
        return bake(parse_level(svg_of(shapes), "a.svg"), {}).diagnostics;
    } catch (const InputError& error) {
        return {error.diagnostic()};
    }
}

std::string in_both_formats(const std::string& text) {
    std::vector<Diagnostic> losses;
    const std::string as_json = write_json(settled(parse_level(text, "a")), losses);
    return write_svg(settled(parse_level(as_json, "a")), losses);
}

const std::string cart = R"(<g id="cart" inkscape:label="Red cart" data-body-type="dynamic" data-density="2">
    <path id="tub" d="M0 0H20V40H180V0H200V60H0Z"/>
    <g><circle id="wheel" cx="40" cy="70" r="20" data-hinge-to="cart"/></g></g>)";

TEST(Bodies, ADynamicOneIsConvexPiecesAndWeighsWhatWasDrawn) {
    const Glb glb = bake_text(svg_of(cart), {.engine = Engine::godot});
    std::vector<Face> tub;
    for (const GlbNode& piece : glb.of_kind("collider")) {
        if (facts_of(piece)["name"] != "tub") continue;
        EXPECT_EQ(piece.parent, "Red_cart_group");
        tub.insert(tub.end(), piece.faces.begin(), piece.faces.end());
    }
    EXPECT_NEAR(volume(tub), 0.56, 1e-4);
    const json motion = json::parse(glb.json)["nodes"][0]["extensions"]["OMI_physics_body"]["motion"];
    EXPECT_EQ(motion["type"], "dynamic");
    EXPECT_NEAR(motion["mass"], 1.12, 1e-4);
    // From the middle of tub and wheel: a bottom of 0.4 m2 at 0.5 m down, and sides of 0.16 m2 at 0.2 m.
    EXPECT_NEAR(motion["centerOfMass"][1], 0.45 - (0.4 * 0.5 + 0.16 * 0.2) / 0.56, 1e-4);
    EXPECT_EQ(glb.node("wheel_body_group").parent, "");
}

TEST(Bodies, EachCopyOfACartKeepsItsWheelsThroughConvert) {
    const std::string text = svg_of(cart + R"(<use href="#cart" y="200"/>)");
    for (const std::string& level : {text, in_both_formats(text)}) {
        std::map<int, double> heights;
        const std::vector<GlbNode> groups = bake_text(level).of_kind("group");
        for (const GlbNode& node : groups) heights[facts_of(node).value("body", -1)] = node.origin[1];
        int wheels = 0;
        for (const GlbNode& node : groups) {
            if (!facts_of(node).contains("hingeTo")) continue;
            ++wheels;
            EXPECT_EQ(facts_of(node)["hingeTo"], "Red cart");
            EXPECT_NEAR(heights.at(facts_of(node)["hingeBody"]) - node.origin[1], 0.25, 1e-4);
        }
        EXPECT_EQ(wheels, 2);
    }
}

TEST(Bodies, KhrTiesTwoNodesAtThePivot) {
    const Glb glb = bake_text(svg_of(cart), {.engine = Engine::khr});
    const json document = json::parse(glb.json);
    const json joint = document["nodes"].back()["extensions"]["KHR_physics_rigid_bodies"]["joint"];
    const GlbNode& axle = glb.node(document["nodes"][joint["connectedNode"].get<int>()]["name"]);
    EXPECT_EQ(axle.parent, "Red_cart_group");
    EXPECT_EQ(glb.node("wheel_hinge_group").parent, "wheel_body_group");
    EXPECT_NEAR(std::hypot(axle.origin[0] - 0.4, axle.origin[1] + 0.7), 0, 1e-4);
    EXPECT_EQ(document["extensions"]["KHR_physics_rigid_bodies"]["physicsJoints"][0]["limits"][1]["angularAxes"],
              json({0, 1}));
}

TEST(Bodies, ABadHingeIsALocatedError) {
    const auto fault = [](const std::string& first, const std::string& second) {
        const Diagnostic found = diagnostics_of("\n<rect id='a' width='9' height='9' " + first +
                                                "/>\n<rect id='b' width='9' height='9' " + second + "/>")
                                     .at(0);
        return found.code + " " + std::to_string(found.location.line);
    };
    EXPECT_EQ(fault("", "data-hinge-to='c'"), "reference 3");
    EXPECT_EQ(fault("", "data-hinge-to='a'"), "reference 3");
    EXPECT_EQ(fault("", "data-hinge-to='b'"), "cycle 3");
    EXPECT_EQ(fault("data-hinge-to='b'", "data-hinge-to='a'"), "cycle 2");
}

TEST(Bodies, WhatCannotActIsSaid) {
    for (const char* settings :
         {"data-follow-pause='1'", "data-layer-parallax='0.5'", "data-role='decor' data-hinge-to='level'",
          "data-body-type='door' data-hinge-to='level'", "data-body-type='door' data-follow-route='way'",
          "data-body-type='dynamic' data-follow-route='way'"}) {
        const auto found = diagnostics_of(
            R"(<path id="way" data-role="route" d="M0 0H90"/><rect y="300" width="200" height="9"/><rect width="200" height="200" )" +
            std::string(settings) + "/>");
        ASSERT_EQ(found.size(), 1U) << settings;
        EXPECT_EQ(found[0].code, "no-effect");
    }
}

TEST(Bodies, ADoorSealsNoArenaAndMakesTheVersionTwo) {
    const std::string door = R"(<rect y="90" x="10" width="20" height="120" data-body-type="door"/>)";
    const std::string rim =
        R"(<path id="arena" d="M20 100V20H380V380H20V200" fill="none" stroke="red" stroke-width="10"/>)";
    EXPECT_EQ(diagnostics_of(rim + door).at(0).code, "leak");
    EXPECT_EQ(json::parse(bake_svg(door).json)["scenes"][0]["extras"]["splinebake"]["version"], 2);
    EXPECT_EQ(json::parse(bake_svg(cart).json)["scenes"][0]["extras"]["splinebake"]["version"], 1);
}

TEST(Pickups, OneDrawingIsOnePickup) {
    using Names = std::vector<std::string>;
    const std::string ring = R"(<circle id="ring" cx="20" cy="20" r="20"/>)";
    EXPECT_EQ(pickups_of("<g id='key-pickup'>" + ring + "<rect x='38' y='15' width='60' height='9'/></g>"),
              Names{"key-pickup"});
    EXPECT_EQ(pickups_of("<g id='Pickups'>" + ring + "<rect id='gem' x='99' width='9' height='9'/></g>"),
              (Names{"ring", "gem"}));
    EXPECT_EQ(pickups_of("<g id='Pick-ups'>" + ring + "<circle id='next' cx='55' cy='20' r='20'/></g>"),
              (Names{"ring", "next"}));
    EXPECT_EQ(pickups_of("<g id='Pickups'><rect data-role='decor' width='300' height='300'/>" + ring + "</g>"),
              Names{"ring"});
    EXPECT_EQ(pickups_of("<defs><g id='coin' data-role='pickup'>" + ring +
                         "</g></defs><use href='#coin'/><use id='last' href='#coin' x='99'/>"),
              (Names{"coin", "last"}));
}

TEST(Pickups, AreSeenAndSenseAllWithinThem) {
    const Glb glb = bake_text(
        svg_of(
            R"(<rect id="pickup" x="50" y="50" width="100" height="100" fill="none" stroke="red" stroke-width="20"/>)"),
        {.merge_render = true});
    EXPECT_NEAR(volume(glb.faces("trigger")), 1.44, 1e-4);
    EXPECT_NEAR(front_area(glb.node("pickup").faces), 0.8, 1e-4);
    EXPECT_EQ(glb.node("pickup").parent, glb.node("pickup_trigger").parent);
    EXPECT_TRUE(glb.faces("collider").empty());
}

TEST(Layers, AddUpAndTakeRidersMarkersAndPivotsAlong) {
    const std::string text = svg_of(R"(<g id="far" data-layer-z="-10" data-layer-parallax="0.25">
        <g data-layer-z="2"><path id="road" d="M0 0H300" stroke="red" data-layer-z="0.5"/></g>
        <rect id="decor" y="99" width="9" height="9"/><circle id="marker" r="1" data-layer-z="1"/>
        <rect id="lift" y="50" width="9" height="9" data-body-type="moving" data-layer-z="3"/></g>
        <path id="rail" data-along-line="road" data-side-offset="1" stroke="red" data-layer-z="0.25"/>)");
    for (const std::string& level : {text, in_both_formats(text)}) {
        const Glb glb = bake_text(level);
        EXPECT_NEAR(extent(glb.node("road_collider").faces)[0][2], -8, 1e-4);
        EXPECT_NEAR(extent(glb.node("rail_collider").faces)[0][2], -7.75, 1e-4);
        EXPECT_NEAR(extent(glb.node("lift_collider").faces)[0][2], -7.5, 1e-4);
        EXPECT_NEAR(extent(glb.node("decor").faces)[0][2], -10, 0.01);
        EXPECT_NEAR(glb.node("lift_body_group").origin[2], -7, 1e-4);
        EXPECT_NEAR(glb.node("marker_marker").origin[2], -9, 1e-4);
        EXPECT_EQ(facts_of(glb.node("decor"))["layerParallax"], 0.25);
        EXPECT_FALSE(facts_of(glb.node("road")).contains("layerParallax"));
    }
}

TEST(Layers, MoveAnInstanceAndWhatIsScatteredOnceWithNoFurtherMesh) {
    const Glb glb =
        bake_text(R"({"defaults": {"layerZ": 1}, "prefabs": {"post": {"lines": [{"points": [[0, 0], [0, 1]]}]}},
        "instances": [{"prefab": "post", "layerZ": -4}, {"prefab": "post", "position": [3, 0]}],
        "lines": [{"role": "route", "scatterItem": "post", "scatterSpacing": 9, "points": [[6, 0], [7, 0]]}]})");
    std::vector<double> backs;
    for (const GlbNode& node : glb.of_kind("collider")) {
        backs.push_back(std::round(10 * extent(node.faces)[0][2]) / 10);
        EXPECT_EQ(node.mesh, glb.of_kind("collider")[0].mesh);
    }
    EXPECT_EQ(backs, (std::vector{-4.5, 0.5, 0.5}));
}

}  // namespace
}  // namespace splinebake::test
