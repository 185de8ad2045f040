#include "outline_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char* read_text(const char* path) {
    FILE* file = fopen(path, "rb");
    if (file == NULL) return NULL;
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char* text = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
    if (text != NULL) text[fread(text, 1, (size_t)size, file)] = '\0';
    fclose(file);
    return text;
}

/* A list of loops is brackets three deep: the list, a loop, and a point. */
static size_t parse_loops(char* at, sb_point* points, size_t* sizes) {
    size_t count = 0;
    for (int depth = 0; at != NULL && *at != '\0'; ++at) {
        if (*at == ']' && --depth == 0) break;
        if (*at != '[') continue;
        if (++depth == 2) ++count;
        if (depth != 3) continue;
        points->x = strtod(at + 1, &at);
        points->y = *at == ',' ? strtod(at + 1, &at) : 0;
        ++points;
        ++sizes[count - 1];
        --at;
    }
    return count;
}

sb_loops* read_loops(const char* path, const char* key) {
    char* text = read_text(path);
    if (text == NULL) return NULL;
    size_t brackets = 1;
    for (const char* at = text; *at != '\0'; ++at) brackets += *at == '[';
    sb_loops* loops = calloc(1, sizeof(sb_loops) + brackets * (sizeof(sb_point) + sizeof(size_t)));
    if (loops != NULL) {
        sb_point* points = (sb_point*)(loops + 1);
        size_t* sizes = (size_t*)(points + brackets);
        *loops = (sb_loops){points, sizes, parse_loops(strstr(text, key), points, sizes)};
    }
    free(text);
    return loops;
}

void free_loops(sb_loops* loops) { free(loops); }

sb_world* read_world(const char* path) {
    sb_loops* walls = read_loops(path, "walls");
    sb_loops* play_area = read_loops(path, "playArea");
    sb_world* world = NULL;
    if (walls != NULL && play_area != NULL) sb_world_create(walls, play_area, &world);
    free_loops(walls);
    free_loops(play_area);
    return world;
}
