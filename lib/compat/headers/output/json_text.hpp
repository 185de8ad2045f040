#include <fmt/format.h>

#include <functional>
#include <span>

#include "level/level.hpp"
#include "output/figures.hpp"
#include "output/text.hpp"

namespace splinebake {

/// Numbers are written with as many digits as it takes to read them back exactly.
inline std::string json_point(Vec2 point) { return fmt::format("[{},{}]", point.x + 0.0, point.y + 0.0); }

/// `lead` goes before each item.
template <class Items, class Text>
std::string json_array(const Items& items, Text text_of, std::string_view lead = "") {
    std::string array = "[";
    for (const auto& item : items) array.append(array.size() > 1 ? "," : "").append(lead).append(text_of(item));
    return array += ']';
}

inline std::string json_points(std::span<const Vec2> points) { return json_array(points, json_point); }

inline std::string json_object(const Properties& properties) {
    std::string object = "{";
    for (const auto& [key, value] : properties)
        object.append(object.size() > 1 ? "," : "").append(json_string(key)).append(":").append(value);
    return object += '}';
}

}  // namespace splinebake
