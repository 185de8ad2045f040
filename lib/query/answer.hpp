#pragma once

#include <string>
#include <string_view>

#include "splinebake/world.hpp"

namespace splinebake {

struct QueryAnswer {
    std::string json;   ///< One line, without its end.
    std::string error;  ///< Empty unless the request was bad.
};

/// Answers one JSON request, such as {"op": "inside", "point": [1, 2]}.
QueryAnswer answer_query(const runtime::World& world, std::string_view request);

/// The answer to a line that is no request at all.
QueryAnswer refuse_query(const std::string& fault);

}  // namespace splinebake
