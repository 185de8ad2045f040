// Code as it was written against version 0.1, and files that that version wrote.
#include <gtest/gtest.h>

#include "bake/advice.hpp"
#include "bake/collider_modes.hpp"
#include "bake/layers.hpp"
#include "bake/meshing.hpp"
#include "bake/sealing.hpp"
#include "batch/batch.hpp"
#include "batch/inputs.hpp"
#include "formats/import/import.hpp"
#include "formats/text/strings.hpp"
#include "output/gltf/document.hpp"
#include "query/load.hpp"

namespace splinebake {
namespace {

const std::filesystem::path stored = SPLINEBAKE_SOURCE_DIR "/tests/compat/0.1";

TEST(Released, FilesStillOpen) {
    for (const char* name : {"room.json", "room.glb", "room.outline.json"}) {
        std::vector<Diagnostic> warnings;
        const runtime::World world = make_world(load_outline(stored / name, {}, {}, warnings));
        EXPECT_TRUE(warnings.empty()) << name;
        EXPECT_TRUE(world.inside({2, 2}, 1).value) << name;
        EXPECT_FALSE(world.inside({6.2, 2.2}).value) << name;
        EXPECT_NEAR(world.sweep({2, 5}, {30, 5}).value.position.x, 7.95, 1e-4) << name;
    }
}

TEST(Released, StagesGiveWhatBakeGives) {
    const BakeOptions options{.colliders = Colliders::merged};
    BakedLevel staged{read_level(stored / "room.json")};
    mesh_lines(staged, options);
    EXPECT_TRUE(find_likely_mistakes(staged).empty());
    seal_and_check(staged, options);
    apply_collider_mode(staged, options);
    assign_layers(staged);

    const Paint& paint = staged.shapes[0].paints.at(0);
    EXPECT_EQ(paint.finish, Finish{});
    EXPECT_EQ(staged.level.instance_round(0)->name, "rock");
    EXPECT_EQ(resolve(paint.surface.sheet.outline, Inside::positive, paint.surface.sheet.grid).size(), 2U);

    const Scene scene = build_scene(staged, {});
    EXPECT_FALSE(scene.materials.back().finish);
    EXPECT_TRUE(scene.meshes[0].primitives[0].slabs[0].is_seen());
    std::string whole;
    write_gltf(bake(read_level(stored / "room.json"), options), {}, [&](std::string_view bytes) { whole += bytes; });
    const Layout layout(scene);
    std::string buffer;
    const ByteSink keep = [&](std::string_view bytes) { buffer += bytes; };
    Emitter out(keep);
    layout.write(Plane::xy, out);
    out.flush();
    EXPECT_TRUE(formats::contains(whole, gltf_document(scene, layout, {})));
    EXPECT_TRUE(!buffer.empty() && whole.ends_with(buffer));
}

TEST(Released, JobsHaveAMemberForEachOutput) {
    const std::filesystem::path folder = testing::TempDir() + "splinebake-released/";
    const std::vector<std::filesystem::path> inputs{stored / "room.json"};
    const std::vector<Job> jobs = plan_jobs(inputs, {.output = folder, .outline = folder});
    const Outcome outcome = run_jobs(jobs, {}, 1, [](const Outcome&) {}).at(0);
    EXPECT_EQ(outcome.status, Status::done);
    EXPECT_EQ(outcome.job.outline.filename(), "room.outline.json");
    EXPECT_EQ(std::filesystem::remove_all(folder), 3U);
    const ReadOptions options;
    EXPECT_TRUE(formats::Import(options).rules.empty());
}

}  // namespace
}  // namespace splinebake
