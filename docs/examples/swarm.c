/* A swarm of minions bounces round an arena, at up to a hundred wall widths a step, and none gets out or stops.
 * With --chase, they run after a moving player instead, round whatever is in the way, and all arrive.
 *
 *     splinebake check fixtures/iceberg-arena.svg --world arena.world
 *     swarm [--chase] arena.world [MINIONS [FRAMES]]
 */
#include <math.h>
#include <splinebake/runtime.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double wall_width = 0.4;

typedef struct Minion {
    sb_point position, step;
    double radius;
    int still_frames;
    bool has_arrived;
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

static sb_point ahead(sb_point from, sb_point step, double share) {
    return (sb_point){from.x + share * step.x, from.y + share * step.y};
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

/* Each of these returns the exit status. */
static int bounce(const sb_world* world, Minion* minions, long count, long frames) {
    uint64_t random = 1;
    for (long i = 0; i < count; ++i) {
        if (!hatch(world, &random, &minions[i])) return 2;
    }
    long long moves = 0, bounces = 0, escapes = 0, frozen = 0;
    for (long frame = 0; frame < frames; ++frame) {
        for (Minion* minion = minions; minion < minions + count; ++minion, ++moves) {
            const sb_point from = minion->position;
            sb_move moved;
            bool is_inside = false;
            sb_world_move(world, from, ahead(from, minion->step, 1), minion->radius, 1, &moved);
            sb_world_inside(world, moved.position, minion->radius, &is_inside);
            const bool is_still = hypot(moved.position.x - from.x, moved.position.y - from.y) < 1e-6;
            minion->position = moved.position;
            minion->step = moved.velocity;
            minion->still_frames = is_still ? minion->still_frames + 1 : 0;
            bounces += moved.bounces;
            escapes += !is_inside;
            frozen += minion->still_frames == 3;
        }
    }
    printf("%lld moves, %lld bounces, %lld escapes, %lld frozen\n", moves, bounces, escapes, frozen);
    return escapes > 0 || frozen > 0;
}

/* One frame along the shortest way. Returns how far the goal was, or -1 if there is no way. */
static double pursue(const sb_world* world, sb_navigator* navigator, Minion* minion, sb_point goal, double speed) {
    sb_steer way;
    sb_move moved;
    if (sb_navigator_steer(navigator, minion->position, goal, minion->radius, &way) != SB_OK || !way.found) return -1;
    const sb_point to = ahead(minion->position, way.direction, fmin(speed, way.distance));
    if (sb_world_move(world, minion->position, to, minion->radius, 0, &moved) == SB_OK)
        minion->position = moved.position;
    return way.distance;
}

static int chase(const sb_world* world, sb_navigator* navigator, Minion* minions, long count, long frames) {
    const double player_speed = 0.08, minion_speed = 0.25;
    uint64_t seed = 0;
    Minion player = {.radius = 0.2};
    if (sb_navigator_random(navigator, seed++, player.radius, &player.position) != SB_OK) return 2;
    for (Minion* minion = minions; minion < minions + count; ++minion) {
        /* Minions of one size share one search a frame, so a few sizes cost little. */
        minion->radius = 0.05 * (double)((minion - minions) % 5);
        sb_navigator_random(navigator, seed++, minion->radius, &minion->position);
    }
    sb_point waypoint = player.position;
    long arrived = 0, frame = 0;
    for (; frame < frames && arrived < count; ++frame) {
        if (pursue(world, navigator, &player, waypoint, player_speed) < player_speed)
            sb_navigator_random(navigator, seed++, player.radius, &waypoint);
        for (Minion* minion = minions; minion < minions + count; ++minion) {
            if (minion->has_arrived) continue;
            const double distance = pursue(world, navigator, minion, player.position, minion_speed);
            minion->has_arrived = distance >= 0 && distance <= minion_speed;
            arrived += minion->has_arrived;
        }
    }
    printf("%ld of %ld minions arrived in %ld frames\n", arrived, count, frame);
    return arrived < count;
}

int main(int argc, char** argv) {
    const bool is_chase = argc > 1 && strcmp(argv[1], "--chase") == 0;
    argc -= is_chase;
    argv += is_chase;
    sb_world* world = argc > 1 ? read_world(argv[1]) : NULL;
    const long count = argc > 2 ? strtol(argv[2], NULL, 10) : 10000;
    const long frames = argc > 3 ? strtol(argv[3], NULL, 10) : is_chase ? 1000 : 100;
    Minion* minions = world != NULL && count > 0 ? calloc((size_t)count, sizeof(Minion)) : NULL;
    sb_navigator* navigator = NULL;
    int status = 2;
    if (minions != NULL && !is_chase)
        status = bounce(world, minions, count, frames);
    else if (minions != NULL && sb_navigator_create(world, &navigator) == SB_OK)
        status = chase(world, navigator, minions, count, frames);
    sb_navigator_destroy(navigator);
    free(minions);
    sb_world_destroy(world);
    if (status == 2)
        fprintf(stderr, "usage: swarm [--chase] LEVEL.world [MINIONS [FRAMES]], with the world of an enclosed level\n");
    return status;
}
