/* A swarm of minions bounces round an arena, at up to a hundred wall widths a step, and none gets out or stops.
 *
 *     splinebake check fixtures/iceberg-arena.svg --world arena.world
 *     swarm arena.world [MINIONS [FRAMES]]
 */
#include <math.h>
#include <splinebake/runtime.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static const double wall_width = 0.4;

typedef struct Minion {
    sb_point position, step;
    double radius;
    int still_frames;
} Minion;

/* Null if the file cannot be read. */
static sb_world* read_world(const char* path) {
    FILE* file = fopen(path, "rb");
    if (file == NULL) return NULL;
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    void* bytes = size > 0 ? malloc((size_t)size) : NULL;
    sb_world* world = NULL;
    rewind(file);
    if (bytes != NULL) sb_world_load(bytes, fread(bytes, 1, (size_t)size, file), &world);
    free(bytes);
    fclose(file);
    return world;
}
static double random_share(uint64_t* state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)(*state >> 11) / 9007199254740992.0;
}

/* Anywhere near the arena, even in a wall: rescue brings it in. */
static bool hatch(const sb_world* world, uint64_t* random, Minion* minion) {
    const sb_point anywhere = {16 * random_share(random), -10 * random_share(random)};
    const double speed = wall_width * pow(10, 4 * random_share(random) - 2);
    const double heading = 6.283185307179586 * random_share(random);
    minion->step = (sb_point){speed * cos(heading), speed * sin(heading)};
    minion->radius = random_share(random) < 0.25 ? 0 : 0.25 * random_share(random);
    sb_rescue rescued;
    if (sb_world_rescue(world, anywhere, minion->radius, &rescued) != SB_OK) return false;
    minion->position = rescued.position;
    return true;
}

int main(int argc, char** argv) {
    sb_world* world = argc > 1 ? read_world(argv[1]) : NULL;
    const long count = argc > 2 ? strtol(argv[2], NULL, 10) : 10000;
    const long frames = argc > 3 ? strtol(argv[3], NULL, 10) : 100;
    Minion* minions = world != NULL && count > 0 ? calloc((size_t)count, sizeof(Minion)) : NULL;
    uint64_t random = 1;
    bool is_ready = minions != NULL;
    for (long i = 0; i < count && is_ready; ++i) is_ready = hatch(world, &random, &minions[i]);

    long long moves = 0, bounces = 0, escapes = 0, frozen = 0;
    for (long frame = 0; frame < frames && is_ready; ++frame) {
        for (Minion* minion = minions; minion < minions + count; ++minion, ++moves) {
            const sb_point from = minion->position;
            const sb_point to = {from.x + minion->step.x, from.y + minion->step.y};
            sb_move moved;
            bool is_inside = false;
            sb_world_move(world, from, to, minion->radius, 1, &moved);
            sb_world_inside(world, moved.position, minion->radius, &is_inside);
            const bool is_still = hypot(moved.position.x - from.x, moved.position.y - from.y) < 1e-6;
            *minion = (Minion){moved.position, moved.velocity, minion->radius, is_still ? minion->still_frames + 1 : 0};
            bounces += moved.bounces;
            escapes += !is_inside;
            frozen += minion->still_frames == 3;
        }
    }
    free(minions);
    sb_world_destroy(world);
    if (!is_ready) {
        fprintf(stderr, "usage: swarm LEVEL.world [MINIONS [FRAMES]], with the world of an enclosed level\n");
        return 2;
    }
    printf("%lld moves, %lld bounces, %lld escapes, %lld frozen\n", moves, bounces, escapes, frozen);
    return escapes > 0 || frozen > 0;
}
