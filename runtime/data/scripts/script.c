/* A script is a name, then general keywords and stages between braces:
 *
 *     textures/base/grate
 *     {
 *         cull none
 *         { map textures/base/grate.tga  alphaFunc GE128 }
 *         { map $lightmap  blendFunc filter  depthFunc equal }
 *     }
 *
 * A keyword's arguments are on its line. */
#include "base/text.h"
#include "data/scripts/reader.h"

#include <math.h>
#include <string.h>

#define TURN (2 * 3.14159265f)

typedef struct {
    clv_script_reader *reader;
    clv_shader shader;
    CLV_ARRAY(clv_look_stage) stages;
    CLV_ARRAY(clv_deform) deforms;
    clv_script_picture sky_box; /* with no name where there is none */
    clv_fog_look fog;
    bool is_undrawn;
} script_draft;

static void read_cull(script_draft *draft) {
    static const clv_script_choice sides[] = {{"front", CLV_SHOW_FRONT},   {"back", CLV_SHOW_BACK},
                                              {"backside", CLV_SHOW_BACK}, {"backsided", CLV_SHOW_BACK},
                                              {"none", CLV_SHOW_BOTH},     {"disable", CLV_SHOW_BOTH},
                                              {"twosided", CLV_SHOW_BOTH}, {0}};
    draft->shader.sides = (clv_shown_sides)clv_script_choose(draft->reader, sides, "front, back or none");
}

static void read_sort(script_draft *draft) {
    static const clv_script_choice sorts[] = {
        {"portal", CLV_SORT_PORTAL},          {"sky", CLV_SORT_SKY},
        {"opaque", CLV_SORT_OPAQUE},          {"decal", CLV_SORT_DECAL},
        {"seethrough", CLV_SORT_SEE_THROUGH}, {"banner", CLV_SORT_BANNER},
        {"underwater", CLV_SORT_UNDERWATER},  {"additive", CLV_SORT_ADDITIVE},
        {"nearest", CLV_SORT_NEAREST},        {0}};
    const uint32_t named = clv_script_match(clv_script_peek(draft->reader), sorts);
    if (named != CLV_NONE) clv_script_argument(draft->reader);
    draft->shader.sort = named != CLV_NONE ? (float)named : clv_script_number(draft->reader);
}

static void read_deform_numbers(clv_script_reader *reader, clv_deform *deform) {
    enum { SPREAD_OF_ZERO = 100 };
    if (deform->kind == CLV_DEFORM_WAVE) {
        const float wavelength = clv_script_number(reader);
        deform->wave = clv_script_wave(reader);
        if (deform->wave.frequency != 0)
            deform->spread = isnormal(wavelength) ? 1 / wavelength : SPREAD_OF_ZERO;
    } else if (deform->kind == CLV_DEFORM_BULGE) {
        deform->spread = clv_script_number(reader) / TURN;
        deform->wave.amplitude = clv_script_number(reader);
        deform->wave.frequency = clv_script_number(reader) / TURN;
    } else if (deform->kind == CLV_DEFORM_MOVE) {
        deform->vector = clv_script_vector(reader);
        deform->wave = clv_script_wave(reader);
    } else if (deform->kind == CLV_DEFORM_NORMALS) {
        deform->wave.amplitude = clv_script_number(reader);
        deform->wave.frequency = clv_script_number(reader);
    }
}

static void read_deform(script_draft *draft) {
    static const clv_script_choice kinds[] = {{"wave", CLV_DEFORM_WAVE},
                                              {"bulge", CLV_DEFORM_BULGE},
                                              {"move", CLV_DEFORM_MOVE},
                                              {"normal", CLV_DEFORM_NORMALS},
                                              {"autosprite", CLV_DEFORM_SPRITE},
                                              {"autosprite2", CLV_DEFORM_BEAM},
                                              {0}};
    clv_script_reader *reader = draft->reader;
    const clv_script_token word = clv_script_peek(reader);
    if (clv_token_starts(word, "text") || clv_token_is(word, "projectionshadow")) {
        clv_script_ignore(reader, "a deform that only a game can work");
        clv_script_skip_arguments(reader);
        return;
    }
    clv_deform deform = {.kind = (clv_deform_kind)clv_script_choose(reader, kinds, "a kind of deform")};
    read_deform_numbers(reader, &deform);
    if (draft->deforms.count == CLV_MAX_DEFORMS)
        clv_script_ignore(reader, "each deform after the third");
    else
        CLV_PUSH(reader->arena, draft->deforms, deform);
}

/* The engine never draws the near box. */
static void read_sky(script_draft *draft) {
    enum { DEFAULT_CLOUD_HEIGHT = 512 };
    clv_script_reader *reader = draft->reader;
    const char *box = clv_script_word(reader, "a sky box or -");
    double height = 0;
    if (clv_script_peek(reader).text) clv_read_numbers(clv_script_word(reader, "a cloud height"), &height, 1);
    clv_script_skip_arguments(reader);
    draft->sky_box =
        (clv_script_picture){.name = strcmp(box, "-") ? box : NULL, .line = reader->keyword.line};
    draft->shader.cloud_height = height >= 1 ? (float)fmin(height, UINT16_MAX) : DEFAULT_CLOUD_HEIGHT;
    draft->shader.is_sky = true;
}

static void read_fog(script_draft *draft) {
    const clv_vec3 colour = clv_script_vector(draft->reader);
    const float distance = clv_script_number(draft->reader);
    draft->fog = (clv_fog_look){{colour.x, colour.y, colour.z}, fmaxf(distance, 1)};
    clv_script_skip_arguments(draft->reader); /* an old gradient */
}

static void read_surface_parm(script_draft *draft) {
    const clv_script_token parm = clv_script_peek(draft->reader);
    draft->shader.is_fog |= clv_token_is(parm, "fog");
    draft->is_undrawn |= clv_token_is(parm, "nodraw");
    clv_script_argument(draft->reader);
}

static void read_polygon_offset(script_draft *draft) {
    draft->shader.is_decal = true;
}

static void read_no_mipmaps(script_draft *draft) {
    draft->shader.lacks_mipmaps = true;
}

static void read_portal(script_draft *draft) {
    draft->shader.sort = CLV_SORT_PORTAL;
}

static void read_nothing(script_draft *draft) {
    (void)draft;
}

static void skip_line(script_draft *draft) {
    clv_script_skip_arguments(draft->reader);
}

static void read_stage(script_draft *draft) {
    clv_look_stage stage;
    if (clv_script_stage(draft->reader, !draft->stages.count, &stage))
        CLV_PUSH(draft->reader->arena, draft->stages, stage);
    if (draft->stages.count > CLV_MAX_STAGES) clv_script_fail(draft->reader, "it has more than 8 stages");
}

static void read_keyword(script_draft *draft) {
    static const struct {
        const char *word;
        void (*read)(script_draft *);
    } keywords[] = {{"{", read_stage},
                    {"cull", read_cull},
                    {"sort", read_sort},
                    {"deformvertexes", read_deform},
                    {"skyparms", read_sky},
                    {"fogparms", read_fog},
                    {"surfaceparm", read_surface_parm},
                    {"polygonoffset", read_polygon_offset},
                    {"nomipmaps", read_no_mipmaps},
                    {"portal", read_portal},
                    {"nopicmip", read_nothing},
                    {"entitymergable", read_nothing},
                    {"tesssize", skip_line},
                    {"light", skip_line},
                    {"clamptime", skip_line}};
    clv_script_reader *reader = draft->reader;
    for (size_t i = 0; i < CLV_COUNT_OF(keywords); i++) {
        if (!clv_token_is(reader->keyword, keywords[i].word)) continue;
        const script_draft before = *draft;
        keywords[i].read(draft);
        if (clv_script_drops_line(reader)) *draft = before;
        return;
    }
    const char *word = clv_script_shown(reader, reader->keyword);
    if (clv_name_starts(word, "dp"))
        clv_script_ignore(reader, clv_text_format(reader->arena, "DarkPlaces' \"%s\"", word));
    else if (!clv_name_starts(word, "qer") && !clv_name_starts(word, "q3"))
        clv_script_fail(reader, clv_text_format(reader->arena, "\"%s\" is not a general keyword", word));
    clv_script_skip_arguments(reader);
}

static float default_sort(const clv_shader *shader) {
    if (shader->is_decal) return CLV_SORT_DECAL;
    if (!shader->stage_count) return CLV_SORT_FOG;
    if (clv_stage_is_opaque(&shader->stages[0])) return CLV_SORT_OPAQUE;
    return shader->stages[0].writes_depth ? CLV_SORT_SEE_THROUGH : CLV_SORT_BLENDED;
}

/* Many scripts name a box that does not exist, behind clouds that would hide it. */
static void add_sky_box(script_draft *draft) {
    const clv_look_stage *first = draft->stages.count ? draft->stages.at : NULL;
    if (!draft->sky_box.name || (first && clv_stage_is_opaque(first) && !first->alpha_test)) return;
    clv_sky_box *box = CLV_ALLOC(draft->reader->arena, clv_sky_box, 1);
    for (uint32_t side = 0; box && side < CLV_SKY_SIDES; side++) {
        box->sides[side] = CLV_NONE;
        CLV_PUSH(draft->reader->arena, draft->reader->result.pictures,
                 (clv_script_picture){draft->sky_box.name, draft->sky_box.line, side, &box->sides[side]});
    }
    draft->shader.sky_box = box;
}

static const clv_shader *finish(script_draft *draft) {
    clv_shader *shader = &draft->shader;
    if (!draft->stages.count && !shader->is_sky && !shader->is_fog && !draft->is_undrawn) return NULL;
    shader->stages = draft->stages.at;
    shader->stage_count = draft->stages.count;
    shader->deforms = draft->deforms.at;
    shader->deform_count = draft->deforms.count;
    if (shader->is_sky) shader->sort = CLV_SORT_SKY;
    if (shader->sort == 0) shader->sort = default_sort(shader);
    if (shader->sort == CLV_SORT_PORTAL) clv_script_ignore(draft->reader, "the view in its mirror or portal");
    add_sky_box(draft);
    return clv_duplicate(draft->reader->arena, shader, sizeof *shader);
}

clv_script_result clv_script_read(clv_arena *arena, const clv_script *script) {
    clv_script_reader *reader = &(clv_script_reader){arena, script->body, .keyword.line = script->line};
    script_draft draft = {.reader = reader};
    if (!clv_token_is(clv_script_next(&reader->cursor), "{"))
        clv_script_fail(reader, "an opening brace is missing");
    while (clv_script_keyword(reader)) read_keyword(&draft);
    const clv_script_token after = clv_script_next(&reader->cursor);
    if (clv_token_is(after, "{") || clv_token_is(after, "}")) {
        reader->keyword = after;
        clv_script_fail(reader, "a brace follows its end");
    }
    if (reader->failed || arena->exhausted)
        return (clv_script_result){
            .failed = true, .warning = reader->result.warning, .warning_line = reader->result.warning_line};
    reader->keyword.line = script->line;
    reader->result.fog = draft.fog;
    reader->result.shader = finish(&draft);
    return reader->result;
}
