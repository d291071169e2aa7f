/* The light of an export, read back from its files and held against the level's own lightmaps. */
#include "mesh/models.h"
#include "support/quake3_files.h"
#include "view/buffer_rays.h"

#include "base/text.h"
#include "data/pictures/picture_file.h"

#include <cleave/buffers.h>
#include <cleave/export.h>
#include <jansson.h>

typedef struct {
    json_t *root;
    const uint8_t *buffer;
    clv_image images[256]; /* decoded as they are used */
} exported;

static void export_glb(const clv_level *level, clv_export_light light, double texels, exported *glb) {
    clv_export_options options = clv_export_defaults();
    options.scale = 1;
    options.light = light;
    options.baked_texels = texels;
    clv_error error;
    if (!clv_export_level(level, scratch_path("out.glb"), &options, &error)) fail_msg("%s", error.message);
    const uint8_t *file = read_whole(scratch_path("out.glb")).data;
    uint32_t size = 0;
    memcpy(&size, file + 12, sizeof size);
    *glb = (exported){json_loadb((const char *)file + 20, size, 0, NULL), .buffer = file + 28 + size};
    assert_non_null(glb->root);
}

static size_t whole(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static const json_t *follow(const exported *glb, const char *list, const json_t *object, const char *key) {
    assert_non_null(json_object_get(object, key));
    return json_array_get(json_object_get(glb->root, list), whole(object, key));
}

/* Of an accessor of vertices or of indices. */
static const void *item(const exported *glb, const json_t *object, const char *key, size_t index) {
    const json_t *accessor = follow(glb, "accessors", object, key),
                 *view = follow(glb, "bufferViews", accessor, "bufferView");
    assert_true(index < whole(accessor, "count"));
    return glb->buffer + whole(view, "byteOffset") + whole(accessor, "byteOffset") +
           index * (whole(view, "byteStride") ? whole(view, "byteStride") : 4);
}

static double bilinear(clv_image image, const double uv[2], size_t channel) {
    return filter_pixels(image.rgba, image.width, image.height, uv[0], uv[1], false).at[channel];
}

/* A place on a primitive. */
typedef struct {
    const json_t *attributes, *material;
    const uint32_t *corners;
} spot;

/* At the middle of its triangle. */
static double mean_of(const exported *glb, spot at, const char *attribute, size_t part) {
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += ((const float *)item(glb, at.attributes, attribute, at.corners[i]))[part];
    return sum / 3;
}

static double sample(exported *glb, spot at, const json_t *texture, size_t channel) {
    const json_t *source = follow(glb, "textures", texture, "index"),
                 *view = follow(glb, "bufferViews", follow(glb, "images", source, "source"), "bufferView");
    assert_true(whole(source, "source") < CLV_COUNT_OF(glb->images));
    clv_image *image = &glb->images[whole(source, "source")];
    if (!image->rgba)
        *image = clv_picture_decode(
            test_arena(), (clv_span){glb->buffer + whole(view, "byteOffset"), whole(view, "byteLength")});
    assert_non_null(image->rgba);
    const char *set = whole(texture, "texCoord") ? "TEXCOORD_1" : "TEXCOORD_0";
    return bilinear(*image, (double[]){mean_of(glb, at, set, 0), mean_of(glb, at, set, 1)}, channel);
}

/* What a viewer shows, as a byte. */
static double shown_at(exported *glb, spot at, size_t channel) {
    const json_t *surface = json_object_get(at.material, "pbrMetallicRoughness"),
                 *lightmap = json_object_get(json_object_get(at.material, "extensions"), "MOZ_lightmap");
    if (json_object_get(surface, "baseColorFactor")) return 0;
    const double colour = sample(glb, at, json_object_get(surface, "baseColorTexture"), channel);
    if (json_object_get(at.attributes, "COLOR_0")) {
        const uint16_t *tint = item(glb, at.attributes, "COLOR_0", at.corners[0]);
        return colour * pow(tint[channel] / 65535.0, 1 / 2.2);
    }
    if (!lightmap) return colour;
    const double stored = sample(glb, at, lightmap, channel) / 255,
                 linear = stored < 0.04045 ? stored / 12.92 : pow((stored + 0.055) / 1.055, 2.4);
    return clv_min(colour * pow(linear * json_number_value(json_object_get(lightmap, "intensity")), 1 / 2.2),
                   255);
}

/* What the renderer shows on the world's triangle that has this middle. */
static double rendered_at(const clv_buffers *all, clv_vec middle, clv_vec normal, size_t channel) {
    for (const uint32_t *index = all->indices; index < all->indices + all->index_count; index += 3) {
        clv_vec sum = V(0, 0, 0);
        double st[2] = {0}, light[2] = {0};
        const clv_buffer_vertex *corner = NULL;
        for (int i = 0; i < 3; i++) {
            corner = &all->vertices[index[i]];
            sum = clv_along(sum, clv_widen(corner->position), 1.0 / 3);
            st[0] += corner->s / 3, st[1] += corner->t / 3, light[0] += corner->light_s / 3,
                light[1] += corner->light_t / 3;
        }
        if (!clv_near(sum, middle, 0.01) || clv_dot(normal, clv_widen(corner->normal)) < 0.9) continue;
        const clv_bitmap *picture = &all->materials[corner->material].picture;
        const double luxel =
            corner->layer_count
                ? bilinear((clv_image){all->light.width, all->light.height, all->light.rgba}, light, channel)
                : corner->colour[channel];
        return clv_min(bilinear((clv_image){picture->width, picture->height, picture->rgba}, st, channel) *
                           luxel / all->light.full_light,
                       255);
    }
    fail_msg("the level has no triangle at (%g %g %g)", middle.x, middle.y, middle.z);
    return 0;
}

/* The mean error in bytes, over every triangle of the world. */
static double error_of(const clv_level *level, clv_export_light light) {
    static exported glb;
    export_glb(level, light, 1e6, &glb);
    const clv_buffer_options options = clv_buffer_defaults();
    clv_buffers *all = clv_buffers_create(level, &options, NULL);
    const json_t *primitives =
        json_object_get(json_array_get(json_object_get(glb.root, "meshes"), 0), "primitives");
    double sum = 0, count = 0;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i);
        for (size_t j = 0; j < whole(follow(&glb, "accessors", primitive, "indices"), "count");
             j += 3, count++) {
            const spot at = {json_object_get(primitive, "attributes"),
                             follow(&glb, "materials", primitive, "material"),
                             item(&glb, primitive, "indices", j)};
            clv_vec place[2];
            for (int k = 0; k < 2; k++) {
                const char *name = k ? "NORMAL" : "POSITION";
                place[k] =
                    V(mean_of(&glb, at, name, 0), -mean_of(&glb, at, name, 2), mean_of(&glb, at, name, 1));
            }
            sum += fabs(shown_at(&glb, at, j / 3 % 3) - rendered_at(all, place[0], place[1], j / 3 % 3));
        }
    }
    clv_buffers_free(all);
    json_decref(glb.root);
    return sum / count;
}

/* A red lamp, and a pillar that leaves some faces in the dark. */
static map *lit_room(clv_dialect target) {
    map *job = map_new();
    job->options.target = target;
    job->options.light = clv_compile_defaults().light;
    add_room(job, V(-128, -128, 0), V(128, 128, 96));
    add_box(job, V(40, -128, 0), V(56, 64, 96), "stone");
    add_point(job, "info_player_start", V(-64, 0, 48));
    add_point(job, "light", V(-40, -60, 50));
    add_text(job, "\"_color\" \"1 0.6 0.3\"\n");
    if (target == CLV_DIALECT_HALF_LIFE) add_text(job, "\"_light\" \"255 150 80 100\"\n");
    compile(job);
    return job;
}

static void both_forms_show_what_the_renderer_does_in_each_game(void **state) {
    static const clv_dialect games[] = {CLV_DIALECT_QUAKE, CLV_DIALECT_HALF_LIFE, CLV_DIALECT_QUAKE2};
    for (size_t i = 0; i < CLV_COUNT_OF(games); i++) {
        map *job = lit_room(games[i]);
        assert_near(error_of(job->level, CLV_EXPORT_LIGHTMAPS), 0, 1);
        assert_near(error_of(job->level, CLV_EXPORT_BAKED_LIGHT), 0, 2);
        assert_true(error_of(job->level, CLV_EXPORT_NO_LIGHT) > 10);
        map_free(job);
    }
}

static void so_do_quake_3s_patches_and_vertex_colours(void **state) {
    q3_file file = q3_sample();
    for (uint32_t i = 0; i < q3_count(&file, Q3_SURFACES); i += 2)
        q3_record(&file, Q3_SURFACES, i)[Q3_SURFACE_PAGE] = 0;
    clv_level *level = load_bytes(q3_bytes(&file));
    assert_near(error_of(level, CLV_EXPORT_LIGHTMAPS), 0, 1);
    assert_near(error_of(level, CLV_EXPORT_BAKED_LIGHT), 0, 2);
    assert_true(error_of(level, CLV_EXPORT_NO_LIGHT) > 10);
    clv_level_free(level);
}

static void the_budget_limits_a_bake(void **state) {
    map *job = lit_room(CLV_DIALECT_QUAKE);
    static exported glb;
    export_glb(job->level, CLV_EXPORT_BAKED_LIGHT, 30000, &glb);
    const json_t *view =
        follow(&glb, "bufferViews", json_array_get(json_object_get(glb.root, "images"), 0), "bufferView");
    assert_int_equal(
        clv_picture_measure((clv_span){glb.buffer + whole(view, "byteOffset"), whole(view, "byteLength")})
            .width,
        256);
    assert_non_null(json_object_get(
        json_object_get(json_array_get(json_object_get(glb.root, "materials"), 0), "extensions"),
        "KHR_materials_unlit"));
    json_decref(glb.root);
    clv_export_options options = clv_export_defaults();
    options.light = CLV_EXPORT_BAKED_LIGHT;
    options.baked_texels = 0;
    assert_true(clv_export_level(job->level, scratch_path("lit.obj"), &options, NULL));
    assert_contains((const char *)read_whole(scratch_path("lit.mtl")).data, "map_Kd lit_baked.0.jpg");
    assert_true(read_whole(scratch_path("lit_baked.0.jpg")).size > 0);
    map_free(job);
}

static void an_unlit_level_has_nothing_to_bake(void **state) {
    map *job = map_with_room();
    static exported glb;
    export_glb(compile_room(job), CLV_EXPORT_LIGHTMAPS, 0, &glb);
    assert_null(json_object_get(glb.root, "extensionsUsed"));
    json_decref(glb.root);
    clv_export_options options = clv_export_defaults();
    options.light = CLV_EXPORT_BAKED_LIGHT;
    assert_false(clv_export_level(job->level, scratch_path("dark.glb"), &options, &job->error));
    assert_contains(job->error.message, "no light to bake");
    map_free(job);
}

static bool lists_brushes(map *job) {
    const file_bytes file = saved_bytes(compile_room(job));
    map_free(job);
    for (size_t i = 0; i + sizeof "BRUSHLIST" <= file.size; i++)
        if (memcmp(file.data + i, "BRUSHLIST", sizeof "BRUSHLIST") == 0) return true;
    return false;
}

/* An engine that finds that list collides with nothing else. */
static void a_placed_mesh_leaves_other_engines_the_hulls(void **state) {
    assert_true(lists_brushes(map_with_room()));
    model deck = model_new(1);
    put_quad(&deck, V(0, 0, 2), V(4, 0, 0), V(0, 4, 0));
    for (int has_hulls = 0; has_hulls < 2; has_hulls++) {
        map *job = map_with_room();
        if (!has_hulls) job->options.flags |= CLV_EMPTY_CLIP_HULLS;
        add_entity(job, "misc_mesh");
        add_text(job, "\"model\" \"%s\"\n\"_up\" \"z\"\n", save_model(&deck, "deck.obj"));
        assert_int_equal(lists_brushes(job), !has_hulls);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_forms_show_what_the_renderer_does_in_each_game),
        cmocka_unit_test(so_do_quake_3s_patches_and_vertex_colours),
        cmocka_unit_test(the_budget_limits_a_bake),
        cmocka_unit_test(an_unlit_level_has_nothing_to_bake),
        cmocka_unit_test(a_placed_mesh_leaves_other_engines_the_hulls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
