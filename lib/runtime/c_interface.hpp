#pragma once

#include "splinebake/world.hpp"

struct sb_world : splinebake::runtime::World {  // NOLINT(readability-identifier-naming): a C name.
    using World::World;
};

namespace splinebake::runtime {

/// Stores what `ask` answers, if neither the handle nor the place for the result is null.
template <class Value, class Ask>
sb_status answer(const void* handle, Value* result, Ask ask) {
    if (result == nullptr) return SB_INVALID_ARGUMENT;
    const Answer<Value> given = handle == nullptr ? Answer<Value>{SB_INVALID_ARGUMENT} : ask();
    *result = given.value;
    return given.status;
}

}  // namespace splinebake::runtime
