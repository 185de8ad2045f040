// Fills in an sb_request, which JavaScript cannot give a function pointer.
#include <emscripten/emscripten.h>

#include "splinebake/splinebake.h"

extern "C" {

__attribute__((import_module("env"), import_name("read_file"))) bool read_file(void* context, const char* path,
                                                                               sb_bytes* bytes);

EMSCRIPTEN_KEEPALIVE sb_status bake(const void* source, size_t size, const char* name, const sb_option* options,
                                    size_t option_count, bool skip_play_area, sb_result** result) {
    const sb_request request{{source, size}, name, options, option_count, read_file, nullptr, skip_play_area};
    return sb_bake(&request, result);
}
}
