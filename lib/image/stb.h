#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* Each gives memory to free(), or null. Decoded pixels have four channels. */
unsigned char* splinebake_decode_image(const unsigned char* bytes, int size, int* width, int* height);
void splinebake_set_up_png(void);
unsigned char* splinebake_encode_png(const unsigned char* pixels, int width, int height, int channels, int* size);

#ifdef __cplusplus
}
#endif
