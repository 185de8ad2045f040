// A ball rolls down the platformer's hill into the pipe, and grows there until it is stuck.
//
//     splinebake check fixtures/platformer.json --outline platformer.outline.json
//     growing_ball platformer.outline.json
#include <cstdio>
#include <splinebake/world.hpp>

#include "outline_reader.h"

namespace {

using splinebake::runtime::Loop;
using splinebake::runtime::Point;
using splinebake::runtime::World;

constexpr double frame_time = 1.0 / 60;
constexpr double gravity = 9.81;
constexpr double middle_of_the_pipe = 17.5;

std::vector<Loop> read_walls(const char* path) {
    const std::unique_ptr<sb_loops, void (*)(sb_loops*)> loops(read_loops(path, "walls"), free_loops);
    std::vector<Loop> walls;
    for (std::size_t loop = 0, first = 0; loops && loop < loops->count; first += loops->sizes[loop++]) {
        walls.emplace_back(loops->points + first, loops->points + first + loops->sizes[loop]);
    }
    return walls;
}

}  // namespace

int main(int argc, char** argv) {
    const World world(argc > 1 ? read_walls(argv[1]) : std::vector<Loop>{}, {});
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
