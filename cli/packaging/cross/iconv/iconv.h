/* iconv, under names of our own so that a system's own is left alone. */
#pragma once

#include <stddef.h>

#define iconv splinebake_iconv
#define iconv_open splinebake_iconv_open
#define iconv_close splinebake_iconv_close
#define iconv_t splinebake_iconv_t

#ifdef __cplusplus
extern "C" {
#endif

typedef void* iconv_t;

iconv_t iconv_open(const char* to, const char* from);
size_t iconv(iconv_t converter, char** input, size_t* input_left, char** output, size_t* output_left);
int iconv_close(iconv_t converter);

#ifdef __cplusplus
}
#endif
