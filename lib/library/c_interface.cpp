// The functions of splinebake.h. They check their pointers, and let no exception out.
#include "library/result.hpp"

namespace {

template <class Work>
sb_status status_of(Work work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return SB_OUT_OF_MEMORY;
    } catch (...) {
        return SB_INVALID_ARGUMENT;
    }
}

template <class Get>
auto item_of(sb_result* result, Get get) -> decltype(get()) {
    try {
        return result == nullptr ? nullptr : get();
    } catch (...) {
        return nullptr;
    }
}

}  // namespace

const char* sb_version() { return SPLINEBAKE_VERSION; }

sb_status sb_bake(const sb_request* request, sb_result** result) {
    if (result == nullptr) return SB_INVALID_ARGUMENT;
    *result = nullptr;
    if (request == nullptr || (request->source.data == nullptr && request->source.size > 0) ||
        (request->options == nullptr && request->option_count > 0))
        return SB_INVALID_ARGUMENT;
    return status_of([&] {
        auto made = std::make_unique<sb_result>();
        const sb_status status = made->bake(*request);
        *result = made.release();
        return status;
    });
}

void sb_result_destroy(sb_result* result) { delete result; }

sb_status sb_result_output(sb_result* result, const char* format, sb_bytes* bytes) {
    if (bytes != nullptr) *bytes = {};
    if (result == nullptr || format == nullptr || bytes == nullptr) return SB_INVALID_ARGUMENT;
    return status_of([&] { return result->output(format, *bytes); });
}

const sb_diagnostic* sb_result_diagnostic(sb_result* result, size_t index) {
    return item_of(result, [&] { return result->diagnostic(index); });
}

const sb_node* sb_result_node(sb_result* result, size_t index) {
    return item_of(result, [&] { return result->node(index); });
}

const sb_mesh* sb_result_mesh(sb_result* result, size_t index) {
    return item_of(result, [&] { return result->mesh(index); });
}

const sb_primitive* sb_result_primitive(sb_result* result, size_t mesh, size_t index) {
    return item_of(result, [&] { return result->primitive(mesh, index); });
}

const sb_material* sb_result_material(sb_result* result, size_t index) {
    return item_of(result, [&] { return result->material(index); });
}

const sb_texture* sb_result_texture(sb_result* result, size_t index) {
    return item_of(result, [&] { return result->texture(index); });
}
