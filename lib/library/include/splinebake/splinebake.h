/* splinebake for C: bakes a level from memory, and includes the runtime that answers queries about it.
 *
 * The library opens no file and keeps no state of its own, so threads may bake at once. One result is for one thread
 * at a time. All text is UTF-8. What a result hands out lives until the result is destroyed. Later versions may add
 * members at the end of the structs that a result hands out. */
#ifndef SPLINEBAKE_H
#define SPLINEBAKE_H

#include <stdint.h>

#include "splinebake/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sb_bytes {
    const void* data;
    size_t size;
} sb_bytes;

/* A flag of the command line, without its dashes or in camel case: {"colliderWidth", "0.4"} or {"strict", "true"}.
 * One that the command line may repeat, such as "rule", may be given again. "jobs" is the number of threads: 1 unless
 * it is given, and one for each core if it is 0. */
typedef struct sb_option {
    const char* name;
    const char* value;
} sb_option;

/* Gives the bytes of an import or a texture, and returns false if there is no such file. `path` has forward slashes,
 * and starts with the folder of the level's `name`. The bytes need stay valid only until the next call. */
typedef bool (*sb_file_reader)(void* context, const char* path, sb_bytes* bytes);

/* Start from all zeros. Only `source` is needed. */
typedef struct sb_request {
    sb_bytes source;  /* An SVG or a JSON level. */
    const char* name; /* Such as "levels/cave.svg": for messages, and where references start from. */
    const sb_option* options;
    size_t option_count;
    sb_file_reader read_file;
    void* context;
    bool skip_play_area; /* Saves time if no world or outline is wanted. Checks that need it are still made. */
} sb_request;

typedef enum sb_severity { SB_WARNING = 0, SB_ERROR = 1, SB_NOTE = 2 } sb_severity;

typedef struct sb_diagnostic {
    sb_severity severity;
    const char* code; /* Such as "leak". */
    const char* message;
    const char* file;
    int line, column; /* From 1; 0 is unknown. */
    bool has_position, has_size;
    sb_point position; /* In the level's x and y. */
    double size;
    const char* json; /* All of it, as in the report of `check`. */
} sb_diagnostic;

/* Nodes, meshes and vertices are in glTF's axes, as in the .glb. Parents come before their children. */
typedef struct sb_node {
    const char* name;
    const char* kind;   /* "render", "collider", "trigger", "marker", "route", "navmesh" or "group". */
    const char* extras; /* A JSON object with the designer's properties. */
    int parent, mesh;   /* Indices, or -1. */
    double translation[3], rotation[4], scale[3];
} sb_node;

typedef struct sb_mesh {
    const char* name;
    size_t primitive_count;
} sb_mesh;

typedef struct sb_primitive {
    size_t vertex_count;
    const float* positions; /* Three numbers a vertex. */
    const float* normals;   /* Three numbers a vertex, or null for a collider or a trigger. */
    const float* uvs;       /* Two numbers a vertex, or likewise null. */
    size_t triangle_count;
    const uint32_t* indices; /* Three a triangle, anticlockwise from outside. */
    int material;
    const float* tangents; /* Four numbers a vertex, or null if the material has no normal map. */
} sb_primitive;

typedef struct sb_material {
    uint8_t color[4]; /* sRGB and alpha. */
    bool is_invisible;
    int texture;               /* An index, or -1. */
    int normal_texture;        /* Likewise. */
    bool clamps, is_pixelated; /* The textures do not repeat, and are not smoothed. */
    double roughness, metallic;
    uint8_t emissive[3]; /* sRGB. */
    double alpha_cutoff; /* What is less opaque is cut out, and the rest is solid. Negative if there is none. */
} sb_material;

typedef struct sb_texture {
    sb_bytes bytes;
    const char* media_type; /* "image/png" or "image/jpeg". */
    bool has_alpha;
} sb_texture;

typedef struct sb_result sb_result;

SB_API const char* sb_version(void);

/* Reads, bakes and checks a level. With SB_OK, SB_CHECK_FAILED and SB_BAD_INPUT there is a result to destroy, and its
 * diagnostics say what is wrong. A level that failed a check has a scene and a preview, but no other output. */
SB_API sb_status sb_bake(const sb_request* request, sb_result** result);
SB_API void sb_result_destroy(sb_result* result);

/* The bytes of a file: `format` is "glb", "gltf", "level2d", "world", "outline" or "preview". If the level does not fit
 * the format, the status is SB_BAD_INPUT and a further diagnostic says why. */
SB_API sb_status sb_result_output(sb_result* result, const char* format, sb_bytes* bytes);

/* Each of these gives null for an index past the last item, and if memory runs out. */
SB_API const sb_diagnostic* sb_result_diagnostic(sb_result* result, size_t index);
SB_API const sb_node* sb_result_node(sb_result* result, size_t index);
SB_API const sb_mesh* sb_result_mesh(sb_result* result, size_t index);
SB_API const sb_primitive* sb_result_primitive(sb_result* result, size_t mesh, size_t index);
SB_API const sb_material* sb_result_material(sb_result* result, size_t index);
SB_API const sb_texture* sb_result_texture(sb_result* result, size_t index);

#ifdef __cplusplus
}
#endif

#endif
