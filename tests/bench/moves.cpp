// Prints the nanoseconds that a move takes, as wasm.mjs does: bench_moves LEVEL.world MOVES
// MOVES holds doubles: the x and y of every start, and then of every end.
#include <chrono>
#include <cstdio>
#include <cstring>

#include "platform/files.hpp"
#include "splinebake/world.hpp"

int main(int argc, char** argv) try {
    using namespace splinebake;
    constexpr double radius = 0.03;
    if (argc != 3) return 2;
    const runtime::World world(runtime::decode_world(read_file(argv[1], 1 << 30)).value);
    const std::string bytes = read_file(argv[2], 1 << 30);
    std::vector<sb_point> points(bytes.size() / sizeof(sb_point));
    std::memcpy(points.data(), bytes.data(), bytes.size());
    std::vector<sb_move> moved(points.size() / 2);
    double best = 1e300;
    for (int pass = 0; pass < 100; ++pass) {
        const auto start = std::chrono::steady_clock::now();
        for (std::size_t index = 0; index < moved.size(); ++index)
            moved[index] = world.move(points[index], points[moved.size() + index], radius).value;
        best =
            std::min(best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
    }
    long bounces = 0;
    for (const sb_move& move : moved) bounces += move.bounces;
    std::printf("%f %ld\n", best / static_cast<double>(moved.size()), bounces);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
