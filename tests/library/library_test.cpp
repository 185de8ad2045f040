#include <gtest/gtest.h>

#include <memory>

#include "splinebake/splinebake.h"
#include "support/baking.hpp"

namespace splinebake {
namespace {

const std::string closed_room =
    R"({"lines": [{"role": "arena", "renderDepth": 1, "closed": true, "points": [[0, 0], [8, 0], [8, 6], [0, 6]]}]})";

struct Bake {
    explicit Bake(const std::string& text, std::vector<sb_option> options = {}, sb_file_reader read_file = nullptr,
                  void* context = nullptr) {
        const sb_request request{
            {text.data(), text.size()}, "levels/a.json", options.data(), options.size(), read_file, context};
        sb_result* made = nullptr;
        status = sb_bake(&request, &made);
        result.reset(made);
    }
    std::string output(const char* format) const {
        sb_bytes bytes;
        return sb_result_output(result.get(), format, &bytes) == SB_OK
                   ? std::string(static_cast<const char*>(bytes.data), bytes.size)
                   : "";
    }
    std::string first_code() const {
        const sb_diagnostic* first = sb_result_diagnostic(result.get(), 0);
        return first == nullptr ? "" : first->code;
    }

    sb_status status;
    std::unique_ptr<sb_result, void (*)(sb_result*)> result{nullptr, sb_result_destroy};
};

TEST(Library, BuffersHoldTheTrianglesOfTheGlb) {
    const Bake baked(closed_room, {{"plane", "xz"}, {"collider-width", "0.4"}});
    ASSERT_EQ(baked.status, SB_OK);
    const test::Glb glb(baked.output("glb"));
    ASSERT_EQ(glb.nodes.size(), 2U);
    EXPECT_EQ(sb_result_node(baked.result.get(), 2), nullptr);
    for (std::size_t index = 0; index < glb.nodes.size(); ++index) {
        const sb_node& node = *sb_result_node(baked.result.get(), index);
        const sb_primitive& primitive = *sb_result_primitive(baked.result.get(), node.mesh, 0);
        const std::vector<test::Face>& faces = glb.node(node.name).faces;
        ASSERT_EQ(primitive.triangle_count, faces.size());
        EXPECT_EQ(primitive.normals != nullptr, std::string(node.kind) == "render");
        for (std::size_t corner = 0; corner < 3 * faces.size(); ++corner) {
            const float* position = primitive.positions + 3 * primitive.indices[corner];
            EXPECT_EQ((test::Point3{position[0], position[1], position[2]}), faces[corner / 3].corners[corner % 3]);
        }
    }
}

TEST(Library, AskingForThePlayAreaChangesNoModel) {
    const std::string touching = R"({"lines": [{"points": [[0, 0], [4, 0]]}, {"points": [[4.0005, 0], [8, 0]]}]})";
    EXPECT_EQ(Bake(touching).output("glb"), test::glb_bytes(bake(parse_level(touching, "a.json"))));
}

TEST(Library, WarnsIfOnePlanCannotShowTheLevel) {
    const Bake baked(R"({"lines": [{"closed": true, "points": [[0, 0, 0], [10, 6, 0], [10, 0, 3], [0, 6, 3]]}]})");
    EXPECT_EQ(baked.status, SB_OK);
    EXPECT_EQ(baked.first_code(), "multi-level");
}

TEST(Library, AFailedCheckGivesAPreviewAndNoModel) {
    const Bake baked(R"({"lines": [{"role": "arena", "points": [[1, 0], [8, 0], [8, 6], [0, 6], [0, 0]]}]})");
    EXPECT_EQ(baked.status, SB_CHECK_FAILED);
    EXPECT_EQ(baked.first_code(), "leak");
    EXPECT_EQ(baked.output("glb") + baked.output("world"), "");
    EXPECT_TRUE(baked.output("preview").starts_with("<svg"));
}

TEST(Library, BadInputAndBadOptionsAreDiagnostics) {
    EXPECT_EQ(Bake("{\"lines\": [").first_code(), "syntax");
    EXPECT_EQ(Bake(closed_room, {{"colliderWdith", "1"}}).first_code(), "usage");
    EXPECT_EQ(Bake(closed_room, {{"depth", "-1"}}).status, SB_BAD_INPUT);
    EXPECT_EQ(sb_bake(nullptr, nullptr), SB_INVALID_ARGUMENT);
    EXPECT_EQ(sb_result_node(nullptr, 0), nullptr);
}

TEST(Library, AsksOnlyForFilesUnderTheLevelsFolder) {
    std::vector<std::string> asked;
    const sb_file_reader note = [](void* list, const char* path, sb_bytes*) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(path);
        return false;
    };
    for (const std::string path : {"kit/../parts.json", "../secret.json", "/etc/passwd", "../../../levels/x.json"})
        EXPECT_EQ(Bake(R"({"imports": [")" + path + R"("], "lines": []})", {}, note, &asked).first_code(), "reference");
    EXPECT_EQ(asked, std::vector<std::string>{"levels/parts.json"});
}

}  // namespace
}  // namespace splinebake
