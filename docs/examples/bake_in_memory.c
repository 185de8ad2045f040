/* Bakes a level at run time, with an import and a texture that the game supplies, then walks its meshes and queries it.
 *
 *     cc bake_in_memory.c -lsplinebake && ./a.out fixtures/chevrons.png
 */
#include <splinebake/splinebake.h>
#include <stdio.h>
#include <string.h>

static const char level[] =
    "{\"imports\": [\"parts.json\"], \"instances\": [{\"prefab\": \"rock\", \"position\": [6, 2]}],"
    " \"lines\": [{\"name\": \"rim\", \"role\": \"arena\", \"texture\": \"art/wall.png\", \"closed\": true,"
    "             \"points\": [[0, 0], [10, 0], [10, 6], [0, 6]]}]}";
static const char parts[] =
    "{\"prefabs\": {\"rock\": {\"lines\": [{\"role\": \"island\", \"closed\": true,"
    "                                      \"points\": [[0, 0], [1, 0], [0, 1]]}]}}}";

static bool read_file(void* image, const char* path, sb_bytes* bytes) {
    if (strcmp(path, "levels/parts.json") == 0) *bytes = (sb_bytes){parts, sizeof parts - 1};
    if (strcmp(path, "levels/art/wall.png") == 0) *bytes = *(const sb_bytes*)image;
    return bytes->data != NULL;
}

/* The volume that a closed mesh holds. */
static double volume_of(const sb_primitive* primitive) {
    double volume = 0;
    for (size_t triangle = 0; triangle < primitive->triangle_count; ++triangle) {
        const float* a = primitive->positions + 3 * primitive->indices[3 * triangle];
        const float* b = primitive->positions + 3 * primitive->indices[3 * triangle + 1];
        const float* c = primitive->positions + 3 * primitive->indices[3 * triangle + 2];
        volume += a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
                  a[2] * (b[0] * c[1] - b[1] * c[0]);
    }
    return volume / 6;
}

static void describe(sb_result* result, const sb_node* node) {
    const sb_primitive* primitive = NULL;
    for (size_t index = 0; (primitive = sb_result_primitive(result, (size_t)node->mesh, index)) != NULL; ++index) {
        const sb_material* material = sb_result_material(result, (size_t)primitive->material);
        if (strcmp(node->kind, "collider") == 0) printf("%s holds %.1f m3\n", node->name, volume_of(primitive));
        if (material->texture >= 0)
            printf("%s shows an %s\n", node->name, sb_result_texture(result, (size_t)material->texture)->media_type);
    }
}

int main(int argc, char** argv) {
    static char png[1 << 16];
    FILE* file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    sb_bytes image = {png, file != NULL ? fread(png, 1, sizeof png, file) : 0};
    if (file != NULL) fclose(file);

    const sb_option options[] = {{"colliderWidth", "0.5"}, {"rule", "#rim: join=miter"}};
    const sb_request request = {.source = {level, sizeof level - 1},
                                .name = "levels/room.json",
                                .options = options,
                                .option_count = 2,
                                .read_file = read_file,
                                .context = &image};
    sb_result* result = NULL;
    const sb_status status = sb_bake(&request, &result);
    const sb_diagnostic* fault = NULL;
    for (size_t index = 0; (fault = sb_result_diagnostic(result, index)) != NULL; ++index)
        fprintf(stderr, "%s:%d: %s [%s]\n", fault->file, fault->line, fault->message, fault->code);

    const sb_node* node = NULL;
    for (size_t index = 0; (node = sb_result_node(result, index)) != NULL; ++index) {
        if (node->mesh >= 0) describe(result, node);
    }

    sb_bytes bytes;
    sb_world* world = NULL;
    sb_sweep swept;
    if (sb_result_output(result, "world", &bytes) == SB_OK) sb_world_load(bytes.data, bytes.size, &world);
    if (sb_world_sweep(world, (sb_point){2, 5}, (sb_point){30, 5}, 0.25, &swept) == SB_OK)
        printf("a ball stops at x = %.2f\n", swept.position.x);
    sb_world_destroy(world);
    sb_result_destroy(result);
    return status == SB_OK ? 0 : 1;
}
