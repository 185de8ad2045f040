// Times the navigator beside Recast and Detour, on one level and between the same ends.
// Usage: bench_paths LEVEL RADIUS [ENDS], where each line of ENDS starts with x, y, x and y.
// Prints one line of numbers, for run.py.
#include <DetourNavMeshQuery.h>

#include <cstdio>
#include <fstream>

#include "load/worlds.hpp"
#include "output/world_data.hpp"
#include "recast.hpp"
#include "splinebake/navigator.hpp"

namespace {

using namespace splinebake;
using runtime::Point;
using Ends = std::vector<std::array<Point, 2>>;

constexpr int longest_corridor = 4096;

class Detour {
public:
    explicit Detour(const dtNavMesh* mesh) { query_.init(mesh, 65535); }

    /// Negative if it finds no way.
    double path_length(Point start, Point end) {
        const std::array from = for_detour(start), to = for_detour(end);
        constexpr std::array reach{0.5F, 1.0F, 0.5F};
        dtPolyRef first = 0, last = 0;
        int polygons = 0, turns = 0;
        query_.findNearestPoly(from.data(), reach.data(), &filter_, &first, nullptr);
        query_.findNearestPoly(to.data(), reach.data(), &filter_, &last, nullptr);
        query_.findPath(first, last, from.data(), to.data(), &filter_, corridor_.data(), &polygons, longest_corridor);
        if (polygons == 0 || corridor_[polygons - 1] != last) return -1;
        query_.findStraightPath(from.data(), to.data(), corridor_.data(), polygons, points_.data(), nullptr, nullptr,
                                &turns, longest_corridor);
        double total = 0;
        for (int i = 3; i < 3 * turns; i += 3)
            total += length(Vec2{points_[i] - points_[i - 3], points_[i + 2] - points_[i - 1]});
        return total;
    }

private:
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(longest_corridor);
    std::vector<float> points_ = std::vector<float>(3 * longest_corridor);
};

Ends ends_of(const char* path, runtime::Navigator& navigator, double radius) {
    Ends ends;
    if (path == nullptr) {
        for (std::uint64_t seed = 0; seed < 2000; seed += 2)
            ends.push_back({navigator.random(seed, radius).value, navigator.random(seed + 1, radius).value});
        return ends;
    }
    std::ifstream file(path);
    for (Point from{}, to{}; file >> from.x >> from.y >> to.x >> to.y; file.ignore(1000, '\n'))
        ends.push_back({from, to});
    return ends;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    const double radius = std::strtod(argv[2], nullptr);
    const BakeOptions options{.check = false, .require_enclosed = true, .wants_paint = false};
    const PlayArea play_area = bake(read_level(argv[1]), options).play_area.value_or(PlayArea{});
    const runtime::WorldData data = world_data(make_outline(play_area));
    const Sheet floor = make_navmesh(play_area, 0);

    const dtNavMesh* mesh = nullptr;
    const double recast = cpu_seconds([&] { mesh = build_with_recast(floor); });
    if (mesh == nullptr) return 1;
    Detour detour(mesh);
    runtime::Navigator navigator((runtime::World(data)));
    const Ends ends = ends_of(argc > 3 ? argv[3] : nullptr, navigator, radius);
    std::vector<Point> agents(10'000);
    for (std::size_t i = 0; i < agents.size(); ++i) agents[i] = navigator.random(i, radius).value;
    const auto per_path = [&](auto find) {
        return cpu_seconds([&] {
                   for (const auto& [from, to] : ends) find(from, to);
               }) /
               static_cast<double>(ends.size());
    };
    const auto steer_all = [&](Point goal) {
        for (const Point agent : agents) navigator.steer(agent, goal, radius);
    };

    // They take turns, and the best of each counts.
    std::array<double, 6> best{};
    best.fill(HUGE_VAL);
    for (std::size_t round = 0; round < 7; ++round) {
        runtime::Navigator fresh((runtime::World(data)));
        const std::array times{cpu_seconds([&] { fresh.path(ends[0][0], ends[0][0]); }),
                               per_path([&](Point from, Point to) { detour.path_length(from, to); }),
                               per_path([&](Point from, Point to) { navigator.path(from, to); }),
                               per_path([&](Point from, Point to) { navigator.path(from, to, radius); }),
                               cpu_seconds([&] {
                                   steer_all({agents[0].x + 1e-6 * static_cast<double>(round), agents[0].y});
                               }),
                               cpu_seconds([&] {
                                   steer_all({agents[0].x + 1e-6 * static_cast<double>(round), agents[0].y});
                               }) / static_cast<double>(agents.size())};
        for (std::size_t i = 0; i < best.size(); ++i) best[i] = std::min(best[i], times[i]);
    }
    std::vector<double> excess;
    for (const auto& [from, to] : ends) {
        const double theirs = detour.path_length(from, to);
        if (theirs >= 0) excess.push_back(theirs / navigator.path(from, to).value.length - 1);
    }
    if (excess.empty()) return 1;
    std::sort(excess.begin(), excess.end());
    std::printf("%g ", recast);
    for (const double time : best) std::printf("%g ", time);
    std::printf("%g %g\n", excess[excess.size() / 2], excess[excess.size() * 99 / 100]);
}
