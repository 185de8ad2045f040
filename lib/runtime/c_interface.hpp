#pragma once

#include <new>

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

/// Makes a navigator or a crowd.
template <class Handle>
sb_status create_for(const sb_world* world, Handle** handle) {
    if (handle == nullptr) return SB_INVALID_ARGUMENT;
    *handle = nullptr;
    if (world == nullptr) return SB_INVALID_ARGUMENT;
    try {
        *handle = new Handle(*world);
        return SB_OK;
    } catch (const std::bad_alloc&) {
        return SB_OUT_OF_MEMORY;
    }
}

}  // namespace splinebake::runtime
