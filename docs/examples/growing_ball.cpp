// A ball rolls down the platformer's hill into the pipe, and grows there until it is stuck.
//
//     splinebake check fixtures/platformer.json --world platformer.world
//     growing_ball platformer.world
#include <cstdio>
#include <fstream>
#include <splinebake/world.hpp>
#include <sstream>

namespace {

using splinebake::runtime::Point;
using splinebake::runtime::World;

constexpr double frame_time = 1.0 / 60;
constexpr double gravity = 9.81;
constexpr double middle_of_the_pipe = 17.5;

std::string read_file(const char* path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

}  // namespace

int main(int argc, char** argv) {
    const auto data = splinebake::runtime::decode_world(argc > 1 ? read_file(argv[1]) : "");
    if (!data.ok()) {
        std::fprintf(stderr, "usage: growing_ball LEVEL.world\n");
        return 2;
    }
    const World world(data.value);
    Point position{0.8, 12.4};
    Point step{};
    double radius = 0.25;
    for (int frame = 0; frame < 600 && position.x < middle_of_the_pipe; ++frame) {
        step.y -= gravity * frame_time * frame_time;
        const sb_move moved = world.move(position, {position.x + step.x, position.y + step.y}, radius, 0).value;
        position = moved.position;
        step = moved.velocity;
    }
    std::printf("rolled to (%.1f, %.1f)\n", position.x, position.y);

    while (radius < 5 && !world.stuck(position, radius).value.stuck) {
        const sb_grow grown = world.grow(position, radius, radius + 0.01).value;
        position = grown.position;
        radius = grown.radius;
    }
    const sb_stuck end = world.stuck(position, radius).value;
    std::printf("%s at radius %.2f, with %zu contacts\n", end.stuck ? "stuck" : "still free", radius,
                end.contact_count);
    return end.stuck ? 0 : 1;
}
