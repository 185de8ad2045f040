// Asks a query of runtime.h many times in one call from JavaScript.
#include <emscripten/emscripten.h>

#include <type_traits>
#include <utility>

#include "splinebake/runtime.h"

namespace {

/// One parameter of every call. With a stride of 0, all calls share one value.
struct Column {
    char* first;
    size_t stride;

    /// A parameter that is a pointer, such as the result, points into the column.
    template <class Parameter>
    Parameter at(size_t index) const {
        if constexpr (std::is_pointer_v<Parameter>)
            return reinterpret_cast<Parameter>(first + index * stride);
        else
            return *reinterpret_cast<const Parameter*>(first + index * stride);
    }
};

/// Stops at the first call that fails, and leaves its index in `count`.
template <class... Parameters>
sb_status ask_each(sb_status (*query)(Parameters...), const Column* columns, size_t& count) {
    return [&]<size_t... Place>(std::index_sequence<Place...>) {
        for (size_t index = 0; index < count; ++index) {
            const sb_status status = query(columns[Place].template at<Parameters>(index)...);
            if (status == SB_OK) continue;
            count = index;
            return status;
        }
        return SB_OK;
    }
    (std::index_sequence_for<Parameters...>{});
}

}  // namespace

#define BATCH(query)                                                                              \
    extern "C" EMSCRIPTEN_KEEPALIVE sb_status query##_all(const Column* columns, size_t* count) { \
        return ask_each(query, columns, *count);                                                  \
    }

BATCH(sb_world_inside)
BATCH(sb_world_crossings)
BATCH(sb_world_sweep)
BATCH(sb_world_move)
BATCH(sb_world_rescue)
BATCH(sb_world_stuck)
BATCH(sb_world_grow)
BATCH(sb_world_in_zone)
BATCH(sb_world_along)
BATCH(sb_world_nearest)
BATCH(sb_world_nearest3)
BATCH(sb_navigator_steer)
BATCH(sb_navigator_random)
