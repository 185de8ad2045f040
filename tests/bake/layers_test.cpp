#include <fmt/format.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/looks.hpp"
#include "support/space.hpp"

namespace splinebake::test {
namespace {

TEST(Layers, GiveANodeOnePrimitiveForEachMaterial) {
    const Glb glb = bake_text(
        R"({"lines": [{"uvLength": 1, "renderWidth": 0.6, "fill": true, "points": [[0, 0], [6, 0], [6, 3], [3, 3], [3, -3], [5, -3], [5, 5]]}]})");
    EXPECT_EQ(nlohmann::json::parse(glb.json)["meshes"][glb.of_kind("render").at(0).mesh]["primitives"].size(), 1U);
    EXPECT_LT(coplanar_overlap(glb.faces("render")), 1e-6);
}

TEST(Layers, KeepSeenFacesOutOfOnePlane) {
    for (const char* shapes :
         {"<rect x='100' y='100' width='200' height='150' fill='#aef' stroke='#aef' stroke-width='40'/>",
          "<path d='M0 100H300V200H150V0' fill='none' stroke='red' stroke-width='30'/>",
          "<rect width='200' height='100'/><rect x='100' width='200' height='100'/><rect x='150' width='20' "
          "height='100'/>",
          "<path d='M0 0L200 100L0 300Z'/><path d='M100 50L300 150L0 300Z'/>",
          "<clipPath id='c'><rect width='150' height='400'/></clipPath><circle cx='150' cy='200' r='90' stroke='red' "
          "stroke-width='20' clip-path='url(#c)'/>"}) {
        for (const char* look : {"", "data-render-depth='2'", "data-render-depth='2' data-render-bevel='0.05'"}) {
            for (const bool merges : {false, true})
                EXPECT_LT(coplanar_overlap(
                              bake_text(svg_of(fmt::format("<g {}>{}</g>", look, shapes)), {.merge_render = merges})
                                  .faces("render")),
                          1e-5)
                    << look << shapes;
        }
    }
    const Glb tiles = bake_text(
        R"({"prefabs": {"tile": {"lines": [{"renderDepth": 1, "renderWidth": 1, "points": [[0, 0], [2, 0]]}]}},
        "instances": [{"prefab": "tile"}, {"prefab": "tile", "position": [1, 0]}, {"prefab": "tile", "position": [1.5, 0]}]})");
    EXPECT_LT(coplanar_overlap(tiles.faces("render")), 1e-5);
}

TEST(Layers, PartRoadsThatCrossOnTheLevel) {
    for (const char* other : {"[[5, -5, 0], [5, 5, 0], [5, 15, 2]]", "[[5, -5], [5, 5]]"}) {
        const FlatBake roads = bake_flat(fmt::format(
            R"({{"defaults": {{"role": "floor", "renderWidth": 2}}, "lines": [{{"points": [[0, 0, 0], [10, 0, 0], [20, 0, 2]]}}, {{"points": {}}}]}})",
            other));
        // The later is trimmed a step of the grid into the earlier, so that no crack shows.
        EXPECT_LT(coplanar_overlap(roads.glb.faces("render")), 4 * Grid::reaching(25).step() * 1.01);
    }
}

TEST(ImageNodes, GiveWayToAWallOfTheSameName) {
    const Glb glb = bake_svg(
        "<image data-name='Door' "
        "href='data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/"
        "pLvAAAAAElFTkSuQmCC'/><rect data-name='Door' width='50' height='50'/>");
    EXPECT_EQ(glb.node("Door_collider").kind, "collider");
    EXPECT_EQ(glb.node("Door_image").faces.size(), 2U);
}

TEST(Layers, DoNotClimbAlongAChainOfOneColour) {
    std::string links;
    for (int link = 0; link < 30; ++link) links += fmt::format("<rect x='{}' width='130' height='20'/>", 100 * link);
    const std::vector<Face> faces = bake_svg(links).faces("render");
    EXPECT_LT(coplanar_overlap(faces), 1e-6);
    EXPECT_LT(extent(faces)[1][2], 0.0025);
}

TEST(SideWalls, HaveUvsInMetres) {
    for (const Face& face :
         bake_svg("<rect width='200' height='100' data-render-depth='3' data-uv-length='1'/>").faces("render"))
        EXPECT_NEAR(std::abs(cross(face.uvs[1] - face.uvs[0], face.uvs[2] - face.uvs[0])) / 2,
                    length(vec3_of(face.area_vector())), 1e-5);
}

}  // namespace
}  // namespace splinebake::test
