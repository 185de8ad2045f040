// Times the runtime's queries beside GEOS and Box2D, and GEOS's union of a level's footprints.
// Usage: bench_peers queries|routes|union LEVEL. Prints one line of numbers, for run.py.
#include <box2d/box2d.h>

#include <cstdio>
#include <ctime>

#include "load/worlds.hpp"
#include "output/world_data.hpp"
#include "pipeline/product.hpp"
#include "support/geos.hpp"
#include "support/random.hpp"

namespace {

using namespace splinebake;
using test::Geos;

constexpr std::size_t query_count = 200'000;
/// Metres, to each side: a fast agent's frame.
constexpr double longest_step = 1;

/// The best of three runs, in seconds of processor time.
template <class Work>
double seconds(Work work, int runs = 3) {
    double best = std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
        const std::clock_t start = std::clock();
        work();
        best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
}

template <class Ask>
double nanoseconds_each(std::size_t count, Ask ask) {
    return 1e9 / static_cast<double>(count) * seconds([&] {
               for (std::size_t i = 0; i < count; ++i) ask(i);
           });
}

struct ClosestHit : b2RayCastCallback {
    float fraction = 1;

    float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                        float share) override {
        return fraction = share;
    }
};

b2Vec2 as_float(Vec2 point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

void compare_inside(const Outline& outline, const runtime::World& world, const std::vector<Vec2>& points) {
    Loops anticlockwise = outline.play_area;
    for (std::vector<Vec2>& loop : anticlockwise) std::reverse(loop.begin(), loop.end());
    const Geos area = Geos::from_rings(anticlockwise);
    std::vector<Geos> geos_points;
    geos_points.reserve(points.size());
    for (const Vec2 point : points) geos_points.push_back(Geos::point(point));
    std::vector<char> ours(points.size());
    std::vector<char> theirs(points.size());
    const double our_time = nanoseconds_each(points.size(), [&](std::size_t i) {
        ours[i] = world.inside({points[i].x, points[i].y}).value ? 1 : 0;
    });
    const double their_time = nanoseconds_each(points.size(), [&](std::size_t i) {
        theirs[i] = GEOSPreparedIntersects_r(Geos::context(), area.prepared(), geos_points[i].get());
    });
    std::size_t differences = 0;
    for (std::size_t i = 0; i < points.size(); ++i) differences += ours[i] != theirs[i] ? 1 : 0;
    std::printf("%.1f %.1f %zu ", our_time, their_time, differences);
}

void compare_sweep(const Outline& outline, const runtime::World& world, const std::vector<Vec2>& points) {
    b2World physics({0, 0});
    const b2BodyDef definition;
    b2Body* ground = physics.CreateBody(&definition);
    for (const std::vector<Vec2>& loop : outline.walls) {
        std::vector<b2Vec2> vertices(loop.size());
        std::transform(loop.begin(), loop.end(), vertices.begin(), as_float);
        b2ChainShape chain;
        chain.CreateLoop(vertices.data(), static_cast<int>(vertices.size()));
        ground->CreateFixture(&chain, 0);
    }
    test::Random random(2);
    std::vector<std::array<Vec2, 2>> moves;
    for (const Vec2 point : points) {
        if (world.inside({point.x, point.y}).value)
            moves.push_back({point, point + random.point(-longest_step, longest_step)});
    }
    std::vector<double> ours(moves.size());
    std::vector<double> theirs(moves.size());
    const double our_time = nanoseconds_each(moves.size(), [&](std::size_t i) {
        ours[i] = world.sweep({moves[i][0].x, moves[i][0].y}, {moves[i][1].x, moves[i][1].y}).value.t;
    });
    const double their_time = nanoseconds_each(moves.size(), [&](std::size_t i) {
        ClosestHit hit;
        physics.RayCast(&hit, as_float(moves[i][0]), as_float(moves[i][1]));
        theirs[i] = hit.fraction;
    });
    // Box2D works in float32, so it may disagree on a ray that grazes a wall.
    std::size_t differences = 0;
    for (std::size_t i = 0; i < moves.size(); ++i)
        differences += std::abs(ours[i] - theirs[i]) * length(moves[i][1] - moves[i][0]) > 0.005 ? 1 : 0;
    std::printf("%.1f %.1f %zu %zu\n", our_time, their_time, differences, moves.size());
}

void time_queries(const char* path) {
    Product level(read_level(path), {.bake = {.wants_play_area = true, .wants_paint = false}});
    const Outline& outline = level.outline();
    const runtime::World world(world_data(outline));
    Box box;
    for (const std::vector<Vec2>& loop : outline.play_area) {
        for (const Vec2 point : loop) box.add(point);
    }
    test::Random random(1);
    std::vector<Vec2> points(query_count);
    for (Vec2& point : points) point = {random.real(box.low.x, box.high.x), random.real(box.low.y, box.high.y)};
    compare_inside(outline, world, points);
    compare_sweep(outline, world, points);
}

/// Every line of the level is taken as a route. Points lie within a road's width of the first.
void time_routes(const char* path) {
    const BakedLevel baked = bake(read_level(path, {.rules = {"*: role=route"}}), {.wants_paint = false});
    const runtime::World world(world_data(baked, {}));
    const std::string& route = baked.plan.routes.at(0).name;
    const double whole = world.route(route).value.length;
    test::Random random(1);
    for (const bool is_driving : {true, false}) {
        // Sixteen cars each go half a metre a frame.
        std::vector<runtime::Point> points(query_count);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const std::size_t car = i % 16, frame = i / 16;
            const double driven = whole * static_cast<double>(car) / 16 + 0.5 * static_cast<double>(frame);
            const runtime::Point3 place =
                world.along(route, is_driving ? driven : random.real(0, whole)).value.position;
            points[i] = {place.x + random.real(-2, 2), place.y + random.real(-2, 2)};
        }
        std::printf("%.1f ",
                    nanoseconds_each(points.size(), [&](std::size_t i) { world.nearest(route, points[i], 0); }));
    }
    std::printf("%zu\n", baked.plan.routes[0].points.size());
}

void time_union(const char* path) {
    std::vector<Geos> footprints;
    const BakedLevel baked = bake(read_level(path), {.wants_paint = false});
    for (const Volume& volume : baked.collision.solids.volumes)
        footprints.push_back(Geos::region(std::get<Prism>(volume).sheet.outline, grid_of(volume)));
    const Geos all = Geos::collection(footprints);
    std::printf("%.4f\n", seconds([&] { all.united(); }, 2));
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const std::string_view work = argv[1];
    (work == "union" ? time_union : work == "routes" ? time_routes : time_queries)(argv[2]);
}
