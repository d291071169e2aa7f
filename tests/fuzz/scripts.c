/* Quake 3's shader scripts: a file is indexed, and then every script in it is read. */
#include "data/scripts/script.h"
#include "fuzz/targets.h"
#include "support/maps.h"

static void check_shader(const clv_shader *shader) {
    assert_true(shader->stage_count <= CLV_MAX_STAGES && shader->deform_count <= CLV_MAX_DEFORMS);
    assert_true(isfinite(shader->sort) && isfinite(shader->cloud_height));
    for (uint32_t i = 0; i < shader->deform_count; i++) assert_true(isfinite(shader->deforms[i].spread));
    for (uint32_t i = 0; i < shader->stage_count; i++) {
        const clv_look_stage *stage = &shader->stages[i];
        for (uint32_t j = 0; j < stage->frame_count; j++) assert_int_equal(stage->frames[j], 0);
        for (uint32_t j = 0; j < stage->tcmod_count; j++) assert_true(isfinite(stage->tcmods[j].values[0]));
    }
}

bool run_script(clv_span input) {
    clv_arena arena = {0};
    clv_script_index index = {0};
    uint32_t lines = 1;
    for (size_t i = 0; i < input.size; i++) lines += input.data[i] == '\n' || input.data[i] == '\r';
    bool taken = clv_script_index_add(&arena, &index, "fuzz.shader", input) && index.scripts.count;
    CLV_EACH (const clv_script, script, index.scripts) {
        const clv_script_result result = clv_script_read(&arena, script);
        CLV_EACH (const clv_script_picture, picture, result.pictures) *picture->image = 0;
        if (result.shader) check_shader(result.shader);
        if (result.failed) assert_true(result.warning && !result.shader);
        if (result.warning) assert_in_range(result.warning_line, script->line, lines);
        taken &= !result.failed;
    }
    clv_arena_free(&arena);
    return taken;
}

file_bytes script_seed(uint32_t index) {
    static const char *const seeds[] = {
        "// a lamp\ntextures/a/lamp\n{\n\tqer_editorimage a.tga\n\tq3map_surfacelight 10\n\tsurfaceparm "
        "nodraw\n"
        "\tpolygonOffset\n\tnomipmaps\n\tsort additive\n\t{\n\t\tmap $lightmap\n\t\trgbGen identity\n\t}\n"
        "\t{\n\t\tanimMap 2 a.tga \"b c.tga\"\n\t\tblendFunc GL_DST_COLOR GL_SRC_ALPHA\n\t\tdetail\n"
        "\t\trgbGen wave inversesawtooth 0 1 0 2\n\t\talphaGen portal 64\n\t}\n}\n",
        "a/sky { skyParms env/box 256 -\n{ clampMap a\nblendFunc add\ntcMod turb sin 0 1 0 1\n"
        "tcMod stretch noise 1 .5 0 1\ntcMod transform 1 0 0 1 0 0\ntcMod rotate 9\n} }\n"
        "/* fog */ a/fog {\nfogParms ( 1 0 0 ) 128\nsurfaceparm fog\ndp_water 1\n}\n",
        "a/flag {\ncull none\nportal\ndeformVertexes wave 30 sin 0 3 0 .2\ndeformVertexes move 0 0 1 square "
        "0 1 0 1\n"
        "deformVertexes autosprite2\ndeformVertexes bulge 1 2 3\ndeformVertexes text0\n{\nmap $whiteimage\n"
        "alphaFunc GE128\ndepthWrite\ndepthFunc equal\ntcGen vector ( 1 0 0 ) ( 0 1 0 )\ntcMod scale 2 2\n"
        "tcMod scroll 1 0\nrgbGen const ( 1 1 0 )\nalphaGen const 0.5\n}\n{ videoMap a.roq\n}\n}\n",
    };
    if (index >= CLV_COUNT_OF(seeds)) return (file_bytes){0};
    return (file_bytes){clv_duplicate(test_arena(), seeds[index], strlen(seeds[index])),
                        strlen(seeds[index])};
}
