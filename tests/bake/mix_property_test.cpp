#include <gtest/gtest.h>

#include "bake/random_mix.hpp"
#include "formats/write.hpp"
#include "resolve/resolve.hpp"

namespace splinebake {
namespace {

using namespace test;

/// Metres by which stacking may lift what is seen.
constexpr double most_lift = 0.0051;

/// The faces of one bake, by line and by kind.
struct Faces {
    Faces(const std::string& text, const BakeOptions& options, const RandomMix& mix) {
        const FlatBake baked = mix.is_upright ? FlatBake{bake_text(text, options)} : bake_flat(text, options);
        for (const GlbNode& node : baked.glb.nodes) {
            const auto add = [&](std::vector<Face>& faces) {
                faces.insert(faces.end(), node.faces.begin(), node.faces.end());
            };
            const bool is_rider = node.extras.find(R"("name":"rider")") != std::string::npos;
            if (node.kind == "render" && is_rider) add(seen_rider);
            // What lies flat on a floor is cut into it.
            if (node.kind == "render" && (!is_rider || mix.rider != RandomMix::Rider::barrier)) add(seen);
            if (node.kind != "collider") continue;
            add(all_solid);
            if (!is_rider) add(solid);
            if (fault.empty() && !node.faces.empty()) fault = solid_fault(node.faces);
        }
        codes = baked.codes();
    }

    std::vector<Face> seen, seen_rider, solid, all_solid;
    std::string fault, codes;
};

/// The highest face over a place; NaN if there is none.
double top_at(const std::vector<Face>& faces, Vec3 place) {
    const std::vector<double> heights = heights_at(faces, place.xy());
    return heights.empty() ? NAN : heights[0];
}

testing::AssertionResult lies_within(double z, double low, double high) {
    if (z >= low && z <= high) return testing::AssertionSuccess();
    return testing::AssertionFailure() << z << " is not from " << low << " to " << high;
}

testing::AssertionResult are_alike(const std::vector<Face>& one, const std::vector<Face>& other, Vec3 place,
                                   double slack) {
    const double z = top_at(one, place);
    return std::isnan(z) && std::isnan(top_at(other, place)) ? testing::AssertionSuccess()
                                                             : lies_within(top_at(other, place), z - slack, z + slack);
}

void check_surface(const RandomMix& mix, const RandomMix::Probe& probe, const Faces& faces, double slack) {
    const double solid = top_at(faces.solid, probe.place);
    if (probe.is_cut) {
        EXPECT_TRUE(std::isnan(top_at(faces.all_solid, probe.place)) && std::isnan(top_at(faces.seen, probe.place)) &&
                    std::isnan(top_at(faces.seen_rider, probe.place)));
        return;
    }
    if (probe.is_exact) {
        EXPECT_TRUE(lies_within(solid, probe.place.z - slack, probe.place.z + slack)) << "the collider";
    }
    const double paint = mix.rider == RandomMix::Rider::paint ? 2 * slack : 0;
    EXPECT_TRUE(lies_within(top_at(faces.seen, probe.place), solid - 2 * slack, solid + 2 * slack + paint + most_lift))
        << "the mesh";
    if (!probe.is_on_rider) return;
    const std::vector<double> rider = heights_at(faces.seen_rider, probe.place.xy());
    if (mix.rider == RandomMix::Rider::paint) {
        EXPECT_TRUE(lies_within(top_at(faces.seen_rider, probe.place), top_at(faces.seen, probe.place),
                                solid + 4 * slack + most_lift))
            << "the paint";
    } else {
        EXPECT_TRUE(lies_within(rider.empty() ? NAN : rider.back(), solid - 2 * slack, solid + 2 * slack + most_lift))
            << "the rider";
    }
}

/// The level in the other format and back, or nothing if that warns of a loss.
std::optional<std::string> converted(const std::string& text, bool through_svg) {
    std::vector<Diagnostic> losses;
    std::string result = text;
    if (through_svg) result = write_svg(settled(parse_level(result, "a")), losses);
    if (losses.empty()) result = write_json(settled(parse_level(result, "a")), losses);
    return losses.empty() ? std::optional(result) : std::nullopt;
}

void check_mix(int seed) {
    const RandomMix mix(seed);
    const std::string level = mix.level({});
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + level);
    const BakeOptions plain{.colliders = Colliders::per_line};
    const Faces faces(level, plain, mix), stored(level, mix.options, mix),
        uncut(mix.level({.has_cuts = false}), plain, mix);
    const std::optional<std::string> copy = converted(level, seed % 2 == 0);
    const Faces copied(copy.value_or(level), plain, mix);
    EXPECT_EQ(faces.fault + stored.fault + uncut.fault, "");
    EXPECT_EQ(faces.codes.find("tight-bend"), std::string::npos);
    if (const std::optional<double> wanted = mix.volume()) {
        EXPECT_NEAR(volume(uncut.solid), *wanted, *wanted / 100);
    }
    EXPECT_NEAR(volume(copied.all_solid), volume(faces.all_solid), volume(faces.all_solid) / 100);
    // A union holds what a rider shares with its floor only once.
    if (mix.rider <= RandomMix::Rider::paint) {
        EXPECT_NEAR(volume(stored.solid), volume(faces.solid), volume(faces.solid) / 100);
    }

    // The tolerance is square to a surface, and rays are upright.
    const double slack = mix.tolerance * 1.25;
    Random random(seed);
    for (int attempt = 0; attempt < 30 && !testing::Test::HasFailure(); ++attempt) {
        const std::optional<RandomMix::Probe> probe = mix.probe(random);
        if (!probe) continue;
        SCOPED_TRACE(testing::Message() << "at " << probe->place.x << ", " << probe->place.y);
        check_surface(mix, *probe, faces, slack);
        EXPECT_TRUE(are_alike(faces.seen, stored.seen, probe->place, 2 * slack + most_lift))
            << "the mesh for an engine";
        EXPECT_TRUE(are_alike(faces.seen, copied.seen, probe->place, 2 * slack + most_lift)) << "the copy's mesh";
        EXPECT_TRUE(are_alike(faces.solid, copied.solid, probe->place, 2 * slack)) << "the copy's collider";
        if (mix.rider != RandomMix::Rider::barrier) {
            EXPECT_TRUE(are_alike(faces.all_solid, stored.all_solid, probe->place, 2 * slack))
                << "the mode or the engine";
        }
        if (probe->is_cut) continue;
        EXPECT_TRUE(are_alike(uncut.solid, faces.solid, probe->place, slack)) << "a cut has moved the collider";
        EXPECT_TRUE(are_alike(uncut.seen, faces.seen, probe->place, most_lift)) << "a cut has moved the mesh";
    }
}

TEST(MixProperty, TheSurfaceStaysWhereItWasDrawn) {
    const char* first = std::getenv("SPLINEBAKE_FIRST_CASE");
    for (int seed = first != nullptr ? std::atoi(first) : 0; seed < costly_case_count(200) && !HasFailure(); ++seed)
        check_mix(seed);
}

}  // namespace
}  // namespace splinebake
