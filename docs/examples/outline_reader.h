/* Reads the loops of an outline file as splinebake writes it. A game would use its own JSON library for this. */
#ifndef OUTLINE_READER_H
#define OUTLINE_READER_H

#include <splinebake/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each returns null if the file cannot be read. */
sb_world* read_world(const char* path);
/* `key` is "walls" or "playArea". */
sb_loops* read_loops(const char* path, const char* key);
void free_loops(sb_loops* loops);

#ifdef __cplusplus
}
#endif

#endif
