#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "splinebake/navigator.hpp"

namespace splinebake {

struct QueryAnswer {
    std::string json;   ///< One line, without its end.
    std::string error;  ///< Empty unless the request was bad.
};

/// A world, with what a row of requests shares: agents that steer to one goal need one search.
struct QuerySession {
    explicit QuerySession(runtime::World asked) : world(std::move(asked)), navigator(world) {}

    runtime::World world;
    runtime::Navigator navigator;
};

/// Answers one JSON request, such as {"op": "inside", "point": [1, 2]}.
QueryAnswer answer_query(QuerySession& session, std::string_view request);
QueryAnswer answer_query(const runtime::World& world, std::string_view request);

/// The answer to a line that is no request at all.
QueryAnswer refuse_query(const std::string& fault);

}  // namespace splinebake
