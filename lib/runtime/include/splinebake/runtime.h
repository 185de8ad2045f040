/* splinebake's runtime for C: a game's questions about a baked level. Lengths are metres.
 *
 * Queries allocate nothing, and any number of threads may ask one world at once, except while a door is being set.
 * A circle that touches a wall does not overlap it. On any status but SB_OK, the result is zeroed. */
#ifndef SPLINEBAKE_RUNTIME_H
#define SPLINEBAKE_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SB_EXPORTS)
#define SB_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SB_API __attribute__((visibility("default")))
#else
#define SB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sb_status {
    SB_OK = 0,
    SB_INVALID_ARGUMENT = 1, /* A null pointer, a negative radius, or a number that is NaN or beyond 1e15. */
    SB_NO_ROOM = 2,          /* The circle fits nowhere. */
    SB_OUT_OF_MEMORY = 3,
    SB_DAMAGED = 4,       /* The bytes are no whole world file. */
    SB_NEWER_VERSION = 5, /* The world file is from a later splinebake. */
    SB_CHECK_FAILED = 6,  /* A level was baked, and a check found a fault. */
    SB_BAD_INPUT = 7,     /* A level or an option cannot be read, or a navigator finds that loops cross. */
    SB_NOT_FOUND = 8      /* No route, door or zone has that name, or the world does not name the lines of its walls. */
} sb_status;

typedef struct sb_point {
    double x, y;
} sb_point;

typedef struct sb_point3 {
    double x, y, z;
} sb_point3;

/* Closed loops that neither cross nor touch, with free space to the right of every edge, as in an outline file. */
typedef struct sb_loops {
    const sb_point* points; /* Of all loops, one after another; a loop does not repeat its first point. */
    const size_t* sizes;    /* The number of points in each loop: at least 3. */
    size_t count;
} sb_loops;

typedef struct sb_sweep {
    bool hit;
    double t;          /* The share of the way that was free: 1 with no hit. */
    sb_point position; /* The centre at first contact, or at the end of the way. */
    sb_point normal;   /* Of unit length, pointing into free space; zero with no hit. */
} sb_sweep;

typedef struct sb_move {
    sb_point position;
    sb_point velocity; /* The whole step as it is after the last bounce: the next frame's step. */
    int bounces;
    bool cut_short; /* The limit on bounces was reached, or the circle is too large for the space it is in. */
} sb_move;

typedef struct sb_rescue {
    sb_point position;
    double distance;
} sb_rescue;

typedef struct sb_stuck {
    bool stuck;
    size_t contact_count; /* Of the level's walls. It may exceed the capacity that was given for them. */
} sb_stuck;

typedef struct sb_grow {
    sb_point position;
    double radius;
} sb_grow;

typedef struct sb_world sb_world;

/* Copies and indexes the loops. Either may be null: with no walls, all but the play area is solid. */
SB_API sb_status sb_world_create(const sb_loops* walls, const sb_loops* play_area, sb_world** world);
/* Reads the bytes of a file that `--world` wrote, and keeps no pointer to them. */
SB_API sb_status sb_world_load(const void* bytes, size_t size, sb_world** world);
SB_API void sb_world_destroy(sb_world* world);

/* Whether the circle lies in the play area. With a radius of 0 the answer is exact. A larger circle still only touches
 * a wall that float32's rounding has moved into it: by up to 5 micrometres for each 10 m of the largest coordinate. */
SB_API sb_status sb_world_inside(const sb_world* world, sb_point point, double radius, bool* inside);
/* How often a ray crosses the play area's loops: odd exactly when the point is inside. A graze is no crossing. */
SB_API sb_status sb_world_crossings(const sb_world* world, sb_point point, sb_point direction, size_t* count);
/* The first wall that a circle would enter on its way. One that starts within a wall hits at once. */
SB_API sb_status sb_world_sweep(const sb_world* world, sb_point from, sb_point to, double radius, sb_sweep* result);
/* Moves a circle, never into or through a wall. A restitution of 1 reflects it and 0 slides it. */
SB_API sb_status sb_world_move(const sb_world* world, sb_point from, sb_point to, double radius, double restitution,
                               sb_move* result);
/* The nearest place where the circle fits: in the play area, or in any free space if there is none. */
SB_API sb_status sb_world_rescue(const sb_world* world, sb_point point, double radius, sb_rescue* result);
/* Whether the centre lies in the convex hull of its contacts, or between two that are opposite within 2 degrees.
 * Walls within `slop` of the circle touch it. `given` are further contacts, from moving bodies.
 * The first `capacity` contacts with walls are stored in `contacts`. */
SB_API sb_status sb_world_stuck(const sb_world* world, sb_point point, double radius, double slop,
                                const sb_point* given, size_t given_count, sb_point* contacts, size_t capacity,
                                sb_stuck* result);
/* Grows a circle, pushed aside by walls, until it is stuck or reaches `max_radius`. */
SB_API sb_status sb_world_grow(const sb_world* world, sb_point point, double radius, double max_radius,
                               sb_grow* result);

/* Its texts last as long as the world. They are null if no wall is near. */
typedef struct sb_surface {
    const char* line;       /* The name of the line. */
    const char* properties; /* Its properties, as a JSON object. */
    size_t index;           /* The same for each answer with this line, so that a game need read those only once. */
} sb_surface;

/* The line of the nearest wall within `slop` of the circle. Where lines share a surface, the later one has it. */
SB_API sb_status sb_world_surface(const sb_world* world, sb_point point, double radius, double slop,
                                  sb_surface* result);

/* Opens or shuts all doors of that name. They start shut, and a shut door is a wall to every query. No other thread
 * may use the world, or a navigator or crowd of it, during this call. */
SB_API sb_status sb_world_set_door(sb_world* world, const char* name, bool open);
SB_API sb_status sb_world_is_open(const sb_world* world, const char* door, bool* open);

/* A trigger that does not move. Its texts last as long as the world. */
typedef struct sb_zone {
    const char* name;
    const char* properties; /* As a JSON object. */
    size_t index;           /* The same for each answer with this zone. */
    double path_cost;
} sb_zone;

/* Counts the zones that the circle overlaps, and stores the first `capacity` of them, in painting order. */
SB_API sb_status sb_world_zones(const sb_world* world, sb_point point, double radius, sb_zone* zones, size_t capacity,
                                size_t* count);
/* Whether the circle overlaps a zone of that name. */
SB_API sb_status sb_world_in_zone(const sb_world* world, const char* zone, sb_point point, double radius, bool* inside);
/* The cost of a polyline such as a path: each metre counts for the highest path cost of the zones that hold it. */
SB_API sb_status sb_world_cost(const sb_world* world, const sb_point* points, size_t count, double* cost);

typedef struct sb_route {
    bool closed;
    double length;
} sb_route;

typedef struct sb_along {
    sb_point3 position;
    sb_point3 tangent, up; /* Of unit length, and square to each other. */
} sb_along;

typedef struct sb_nearest {
    double distance; /* Along the route, from its start. */
    sb_point3 position;
    double away; /* From the point that was given. */
} sb_nearest;

SB_API sb_status sb_world_route(const sb_world* world, const char* name, sb_route* result);
/* The place so far along a route. The distance wraps round a closed route, and stops at the ends of an open one. */
SB_API sb_status sb_world_along(const sb_world* world, const char* route, double distance, sb_along* result);
/* The nearest place on a route, whatever its height. */
SB_API sb_status sb_world_nearest(const sb_world* world, const char* route, sb_point point, sb_nearest* result);
/* The nearest place in space, which tells the two decks of an overpass apart. */
SB_API sb_status sb_world_nearest3(const sb_world* world, const char* route, sb_point3 point, sb_nearest* result);

typedef struct sb_path {
    bool found;
    bool moved_from, moved_to; /* The circle did not fit at that end, and was eased out as by sb_world_move. */
    double length;
    const sb_point* points; /* From end to end. They last until the navigator's next path. */
    size_t point_count;
} sb_path;

typedef struct sb_steer {
    bool found;
    bool moved_from, moved_to;
    sb_point direction; /* Of unit length; zero at the goal. */
    double distance;    /* Along the whole way. */
} sb_steer;

/* Finds ways within the play area, or in all free space if there is none, for circles of any radius. It holds the
 * scratch space of its searches, so each thread needs its own; it allocates only while that grows. A world's first
 * search also builds a mesh, which all of its navigators share. */
typedef struct sb_navigator sb_navigator;

/* The navigator keeps what it needs of the world, so either may be destroyed first. */
SB_API sb_status sb_navigator_create(const sb_world* world, sb_navigator** navigator);
SB_API void sb_navigator_destroy(sb_navigator* navigator);

/* Straight legs that the circle can follow: the shortest way for a radius of 0, and within 1% of it otherwise.
 * If that way crosses a zone with a path cost, they are the cheapest way instead, within 3%.
 * `found` is false exactly when the circle cannot get there. */
SB_API sb_status sb_navigator_path(sb_navigator* navigator, sb_point from, sb_point to, double radius, sb_path* result);
/* The place nearest to `to` that the circle can get to. SB_NO_ROOM if it cannot be made to fit at `from`. */
SB_API sb_status sb_navigator_closest(sb_navigator* navigator, sb_point from, sb_point to, double radius,
                                      sb_point* position);
/* A path whose points lead there if `found` is false. */
SB_API sb_status sb_navigator_closest_path(sb_navigator* navigator, sb_point from, sb_point to, double radius,
                                           sb_path* result);
/* Which way a path starts, though it crosses the borders of zones only at a few places. Calls with the same goal and
 * radius share one search, for up to 16 such pairs. */
SB_API sb_status sb_navigator_steer(sb_navigator* navigator, sb_point point, sb_point to, double radius,
                                    sb_steer* result);
/* Uniform over the places where the circle fits; with no play area, over those in the box round the walls.
 * A seed gives the same place on every machine. */
SB_API sb_status sb_navigator_random(sb_navigator* navigator, uint64_t seed, double radius, sb_point* position);

typedef struct sb_agent {
    sb_point position; /* A step moves it. */
    sb_point goal;
    double radius;
    double speed;      /* Metres a second. */
    sb_point velocity; /* A step sets it, and does not read it. */
} sb_agent;

/* Moves agents to their goals, or as near as they can get, clear of the walls and of each other. The agents are the
 * game's own, to change, add and remove between steps; the crowd only remembers the way of each. As with a navigator,
 * one thread may use it at a time, and it allocates only while its scratch space grows. */
typedef struct sb_crowd sb_crowd;

SB_API sb_status sb_crowd_create(const sb_world* world, sb_crowd** crowd);
SB_API void sb_crowd_destroy(sb_crowd* crowd);
/* One frame. If any agent has an invalid number, none is moved. */
SB_API sb_status sb_crowd_step(sb_crowd* crowd, sb_agent* agents, size_t count, double seconds);

#ifdef __cplusplus
}
#endif

#endif
