#include <new>
#include <stdexcept>

#include "c_interface.hpp"

using splinebake::runtime::answer;
using splinebake::runtime::Loop;

namespace {

std::vector<Loop> copy_of(const sb_loops* loops) {
    std::vector<Loop> copies;
    if (loops == nullptr || loops->count == 0) return copies;
    if (loops->points == nullptr || loops->sizes == nullptr) throw std::invalid_argument("no points");
    const sb_point* next = loops->points;
    for (const std::size_t size : std::span(loops->sizes, loops->count)) {
        copies.emplace_back(next, next + size);
        next += size;
    }
    return copies;
}

}  // namespace

sb_status sb_world_create(const sb_loops* walls, const sb_loops* play_area, sb_world** world) {
    if (world == nullptr) return SB_INVALID_ARGUMENT;
    *world = nullptr;
    try {
        *world = new sb_world(copy_of(walls), copy_of(play_area));
        return SB_OK;
    } catch (const std::bad_alloc&) {
        return SB_OUT_OF_MEMORY;
    } catch (...) {
        return SB_INVALID_ARGUMENT;
    }
}

sb_status sb_world_load(const void* bytes, size_t size, sb_world** world) {
    if (world == nullptr) return SB_INVALID_ARGUMENT;
    *world = nullptr;
    if (bytes == nullptr && size > 0) return SB_INVALID_ARGUMENT;
    try {
        const auto data = splinebake::runtime::decode_world({static_cast<const char*>(bytes), size});
        if (data.ok()) *world = new sb_world(data.value);
        return data.status;
    } catch (const std::bad_alloc&) {
        return SB_OUT_OF_MEMORY;
    } catch (...) {
        return SB_DAMAGED;
    }
}

void sb_world_destroy(sb_world* world) { delete world; }

sb_status sb_world_inside(const sb_world* world, sb_point point, double radius, bool* inside) {
    return answer(world, inside, [&] { return world->inside(point, radius); });
}

sb_status sb_world_crossings(const sb_world* world, sb_point point, sb_point direction, size_t* count) {
    return answer(world, count, [&] { return world->crossings(point, direction); });
}

sb_status sb_world_sweep(const sb_world* world, sb_point from, sb_point to, double radius, sb_sweep* result) {
    return answer(world, result, [&] { return world->sweep(from, to, radius); });
}

sb_status sb_world_move(const sb_world* world, sb_point from, sb_point to, double radius, double restitution,
                        sb_move* result) {
    return answer(world, result, [&] { return world->move(from, to, radius, restitution); });
}

sb_status sb_world_rescue(const sb_world* world, sb_point point, double radius, sb_rescue* result) {
    return answer(world, result, [&] { return world->rescue(point, radius); });
}

sb_status sb_world_stuck(const sb_world* world, sb_point point, double radius, double slop, const sb_point* given,
                         size_t given_count, sb_point* contacts, size_t capacity, sb_stuck* result) {
    const bool lacks_an_array = (given == nullptr && given_count > 0) || (contacts == nullptr && capacity > 0);
    return answer(lacks_an_array ? nullptr : world, result, [&] {
        return world->stuck(point, radius, {given, given_count}, {contacts, capacity}, slop);
    });
}

sb_status sb_world_grow(const sb_world* world, sb_point point, double radius, double max_radius, sb_grow* result) {
    return answer(world, result, [&] { return world->grow(point, radius, max_radius); });
}

sb_status sb_world_surface(const sb_world* world, sb_point point, double radius, double slop, sb_surface* result) {
    return answer(world, result, [&] { return world->surface(point, radius, slop); });
}

sb_status sb_world_set_door(sb_world* world, const char* name, bool open) {
    return world == nullptr || name == nullptr ? SB_INVALID_ARGUMENT : world->set_door(name, open);
}

sb_status sb_world_is_open(const sb_world* world, const char* door, bool* open) {
    return answer(door == nullptr ? nullptr : world, open, [&] { return world->is_open(door); });
}

sb_status sb_world_zones(const sb_world* world, sb_point point, double radius, sb_zone* zones, size_t capacity,
                         size_t* count) {
    return answer(zones == nullptr && capacity > 0 ? nullptr : world, count, [&] {
        return world->zones(point, radius, {zones, capacity});
    });
}

sb_status sb_world_in_zone(const sb_world* world, const char* zone, sb_point point, double radius, bool* inside) {
    return answer(zone == nullptr ? nullptr : world, inside, [&] { return world->in_zone(zone, point, radius); });
}

sb_status sb_world_cost(const sb_world* world, const sb_point* points, size_t count, double* cost) {
    return answer(points == nullptr && count > 0 ? nullptr : world, cost, [&] { return world->cost({points, count}); });
}

sb_status sb_world_route(const sb_world* world, const char* name, sb_route* result) {
    return answer(name == nullptr ? nullptr : world, result, [&] { return world->route(name); });
}

sb_status sb_world_along(const sb_world* world, const char* route, double distance, sb_along* result) {
    return answer(route == nullptr ? nullptr : world, result, [&] { return world->along(route, distance); });
}

sb_status sb_world_nearest(const sb_world* world, const char* route, sb_point point, sb_nearest* result) {
    return answer(route == nullptr ? nullptr : world, result, [&] { return world->nearest(route, point); });
}

sb_status sb_world_nearest3(const sb_world* world, const char* route, sb_point3 point, sb_nearest* result) {
    return answer(route == nullptr ? nullptr : world, result, [&] {
        return world->nearest(route, {point.x, point.y}, point.z);
    });
}
