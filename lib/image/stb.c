/* The one copy of stb's code, under names of our own, so that it cannot clash with a game's copy. */
#include "image/stb.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
/* The same pixels on every processor. */
#define STBI_NO_SIMD
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

unsigned char* splinebake_decode_image(const unsigned char* bytes, int size, int* width, int* height) {
    int stored_channels = 0;
    return stbi_load_from_memory(bytes, size, width, height, &stored_channels, 4);
}

void splinebake_set_up_png(void) {
    /* What we draw is smooth. A longer search, or trying each filter on each row, saves little. */
    stbi_write_png_compression_level = 5;
    stbi_write_force_png_filter = 4;
}

unsigned char* splinebake_encode_png(const unsigned char* pixels, int width, int height, int channels, int* size) {
    return stbi_write_png_to_mem(pixels, 0, width, height, channels, size);
}
