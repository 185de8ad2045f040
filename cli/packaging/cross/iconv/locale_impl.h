/* musl's iconv.c includes this. It switches to a UTF-8 locale to borrow the C library's conversions, and takes wchar_t
 * to have 32 bits. Here it gets neither the locale nor the wchar_t of the system. */
#pragma once

static inline int encode_utf8(char* bytes, uint32_t code) {
    if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return -1;
    const int size = 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int at = size - 1; at > 0; --at, code >>= 6) bytes[at] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(size == 1 ? code : (0xF00 >> size) | code);
    return size;
}

#define wchar_t uint32_t
#define wctomb encode_utf8
/* UTF-8 is only ever the target. */
#define mbrtowc(code, bytes, size, state) ((size_t)-1)
#define locale_t int
#define CURRENT_LOCALE ((int){0})
#define UTF8_LOCALE 0
