// Times a crowd beside DetourCrowd, and a door beside a new bake.
// Usage: bench_crowds LEVEL, where the level has a door named "gate". Prints one line of numbers, for run.py.
#include <DetourCrowd.h>

#include <cstdio>

#include "load/worlds.hpp"
#include "output/world_data.hpp"
#include "recast.hpp"
#include "splinebake/crowd.hpp"
#include "splinebake/navigator.hpp"

namespace {

using namespace splinebake;
using runtime::Point;
using Agents = std::vector<runtime::Agent>;

constexpr double radius = cell_size, speed = 3, frame = 1.0 / 60;
constexpr int agent_count = 10'000, frames = 120;

/// As a share of their diameter.
double deepest_overlap(Agents agents) {
    std::ranges::sort(agents, {}, [](const runtime::Agent& agent) { return agent.position.x; });
    double least = 2 * radius;
    for (auto one = agents.begin(); one != agents.end(); ++one) {
        for (auto other = one + 1; other != agents.end() && other->position.x - one->position.x < least; ++other)
            least =
                std::min(least, std::hypot(other->position.x - one->position.x, other->position.y - one->position.y));
    }
    return 1 - least / (2 * radius);
}

class Peer {
public:
    /// With the settings of Recast's demo. Its queue would take minutes to find all the paths, so it is given them.
    Peer(dtNavMesh* mesh, const Agents& agents) {
        crowd_.init(agent_count, radius, mesh);
        dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveRings = avoidance.adaptiveDepth = 3;
        crowd_.setObstacleAvoidanceParams(0, &avoidance);
        dtCrowdAgentParams params{radius, 0.3F, 8, speed, 12 * radius, 30 * radius};
        params.updateFlags =
            DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
        dtNavMeshQuery query;
        query.init(mesh, 65535);
        std::array<dtPolyRef, 255> corridor{};
        for (const runtime::Agent& given : agents) {
            dtCrowdAgent& agent = *crowd_.getEditableAgent(crowd_.addAgent(for_detour(given.position).data(), &params));
            int count = 0;
            query.findNearestPoly(for_detour(given.goal).data(), crowd_.getQueryExtents(), crowd_.getFilter(0),
                                  &agent.targetRef, agent.targetPos);
            query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos,
                           crowd_.getFilter(0), corridor.data(), &count, corridor.size());
            if (count == 0) continue;
            agent.corridor.setCorridor(agent.targetPos, corridor.data(), count);
            agent.targetState = DT_CROWDAGENT_TARGET_VALID;
        }
    }

    void step() { crowd_.update(frame, nullptr); }

    Agents agents() {
        Agents all(agent_count);
        for (int i = 0; i < agent_count; ++i)
            all[i].position = {crowd_.getAgent(i)->npos[0], -crowd_.getAgent(i)->npos[2]};
        return all;
    }

private:
    dtCrowd crowd_;
};

BakedLevel bake_file(const char* path) {
    return bake(read_level(path), {.check = false, .require_enclosed = true, .wants_paint = false});
}

runtime::World world_of(const BakedLevel& baked) {
    return runtime::World(world_data(baked, make_outline(baked.play_area.value_or(PlayArea{}))));
}

/// Prints the mean times to steer one agent again after the door opens, and after a new bake.
void time_door(const char* path, runtime::World world, const Agents& agents) {
    constexpr std::size_t rounds = 5, openings = 10;
    runtime::Navigator navigator(world);
    double opening = 0, baking = 0;
    for (std::size_t i = 0; i < rounds * openings; ++i) {
        const Point from = agents[2 * i].position, to = agents[2 * i + 1].position;
        world.set_door("gate", false);
        navigator.steer(from, to, radius);
        opening += cpu_seconds([&] {
            world.set_door("gate", true);
            navigator.steer(from, to, radius);
        });
        if (i % openings == 0)
            baking += cpu_seconds([&] { runtime::Navigator(world_of(bake_file(path))).steer(from, to, radius); });
    }
    std::printf("%g %g\n", opening / (rounds * openings), baking / rounds);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 2) return 2;
    const BakedLevel baked = bake_file(argv[1]);
    runtime::World world = world_of(baked);
    dtNavMesh* mesh = build_with_recast(make_navmesh(baked.play_area.value_or(PlayArea{}), 0));
    if (mesh == nullptr || world.set_door("gate", true) != SB_OK) return 1;
    runtime::Navigator navigator(world);
    Agents agents;
    for (int seed = 1; seed <= agent_count; ++seed)
        agents.push_back(
            {navigator.random(seed, 2 * radius).value, navigator.random(0, 2 * radius).value, radius, speed});
    const Agents starts = agents;

    Peer peer(mesh, agents);
    runtime::Crowd crowd(world);
    crowd.step(agents, 0);
    double ours = 0, theirs = 0;
    for (int round = 0; round < frames; ++round) {
        ours += cpu_seconds([&] { crowd.step(agents, frame); });
        theirs += cpu_seconds([&] { peer.step(); });
    }
    std::printf("%g %g %g %g ", ours / frames, theirs / frames, deepest_overlap(agents),
                deepest_overlap(peer.agents()));
    time_door(argv[1], world, starts);
}
