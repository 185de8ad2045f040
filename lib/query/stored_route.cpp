#include "query/stored_route.hpp"

#include "output/world_data.hpp"

namespace splinebake {
namespace {

using StoredValue = formats::json::Value;

Vec3 read_vector(StoredValue value) {
    std::array<double, 3> axes{};
    if (value.size() != axes.size()) value.fail("type", "must be [x, y, z]");
    std::size_t axis = 0;
    value.for_each_item([&](StoredValue number) { axes[axis++] = number.number(); });
    if (std::ranges::any_of(axes, [](double each) { return std::abs(each) > 10 * max_coordinate; }))
        value.fail("type", "lies out of range");
    return {axes[0], axes[1], axes[2]};
}

Route::Corner read_corner(StoredValue object) {
    Route::Corner corner;
    object.for_each_member([&](std::string_view key, StoredValue value) {
        if (key == "point") corner.point = static_cast<std::uint32_t>(std::clamp(value.number(), 0.0, 4e9));
        if (key == "tangent") corner.tangent = read_vector(value);
        if (key == "up") corner.up = read_vector(value);
    });
    return corner;
}

}  // namespace

runtime::Route read_stored_route(StoredValue object) {
    Route route;
    object.for_each_member([&](std::string_view key, StoredValue value) {
        const auto read_list = [&](auto& list, auto read) {
            value.for_each_item([&](StoredValue item) { list.push_back(read(item)); });
        };
        if (key == "name") route.name = value.string();
        if (key == "closed") route.closed = value.boolean();
        if (key == "length") route.length = value.number();
        if (key == "points") read_list(route.points, read_vector);
        if (key == "tangents") read_list(route.tangents, read_vector);
        if (key == "ups") read_list(route.ups, read_vector);
        if (key == "corners") read_list(route.corners, read_corner);
        if (key == "distances") read_list(route.distances, [](StoredValue item) { return item.number(); });
    });
    const std::size_t count = route.points.size();
    if (count == 0 || route.tangents.size() != count || route.ups.size() != count || route.distances.size() != count)
        object.fail("type", {"must have points, and as many distances, tangents and ups", "bake the level again"});
    if (route.distances[0] != 0 || !std::ranges::is_sorted(route.distances) || route.length < route.distances.back() ||
        route.length > 1e15)
        object.fail("type", {"must have distances that rise from 0 to at most its length", "bake the level again"});
    return world_route(route);
}

}  // namespace splinebake
