#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "splinebake/crowd.hpp"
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
    /// For one who plays frame by frame, and whose agents must remember their ways from one request to the next.
    std::optional<runtime::Crowd> lasting_crowd;
};

/// Answers one JSON request, such as {"op": "inside", "point": [1, 2]}.
QueryAnswer answer_query(QuerySession& session, std::string_view request);
QueryAnswer answer_query(const runtime::World& world, std::string_view request);

/// The answer to a line that is no request at all.
QueryAnswer refuse_query(const std::string& fault);

}  // namespace splinebake
