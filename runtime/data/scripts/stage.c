/* The keywords of a stage. */
#include "base/text.h"
#include "data/scripts/reader.h"

typedef struct {
    clv_script_reader *reader;
    clv_look_stage stage;
    CLV_ARRAY(clv_tcmod) tcmods;
    uint32_t first_picture; /* of the script's */
    bool has_map, has_blend, has_tcgen, has_alphagen, has_turbulence;
} stage_draft;

/* A later map replaces an earlier one. */
static void start_map(stage_draft *draft) {
    draft->reader->result.pictures.count = draft->first_picture;
    draft->stage.is_lightmap = draft->stage.clamps = false;
    draft->has_map = true;
}

static void read_picture(clv_script_reader *reader) {
    const char *name = clv_script_word(reader, "a picture");
    CLV_PUSH(reader->arena, reader->result.pictures,
             (clv_script_picture){name, reader->keyword.line, .sky_side = CLV_NONE});
}

static void read_map(stage_draft *draft) {
    const clv_script_token name = clv_script_peek(draft->reader);
    start_map(draft);
    draft->stage.is_lightmap = clv_token_is(name, "$lightmap");
    if (draft->stage.is_lightmap || clv_token_is(name, "$whiteimage") || clv_token_is(name, "*white"))
        clv_script_argument(draft->reader);
    else
        read_picture(draft->reader);
}

static void read_clamp_map(stage_draft *draft) {
    read_map(draft);
    draft->stage.clamps = true;
}

static void read_anim_map(stage_draft *draft) {
    start_map(draft);
    draft->stage.frames_a_second = clv_script_number(draft->reader);
    do read_picture(draft->reader);
    while (clv_script_peek(draft->reader).text);
}

static void read_video_map(stage_draft *draft) {
    start_map(draft);
    clv_script_ignore(draft->reader, "its video");
    clv_script_skip_arguments(draft->reader);
}

static void read_blend(stage_draft *draft) {
    static const clv_script_choice factors[] = {{"gl_zero", CLV_BLEND_ZERO},
                                                {"gl_one", CLV_BLEND_ONE},
                                                {"gl_src_color", CLV_BLEND_SRC_COLOUR},
                                                {"gl_one_minus_src_color", CLV_BLEND_ONE_MINUS_SRC_COLOUR},
                                                {"gl_dst_color", CLV_BLEND_DST_COLOUR},
                                                {"gl_one_minus_dst_color", CLV_BLEND_ONE_MINUS_DST_COLOUR},
                                                {"gl_src_alpha", CLV_BLEND_SRC_ALPHA},
                                                {"gl_one_minus_src_alpha", CLV_BLEND_ONE_MINUS_SRC_ALPHA},
                                                {"gl_dst_alpha", CLV_BLEND_DST_ALPHA},
                                                {"gl_one_minus_dst_alpha", CLV_BLEND_ONE_MINUS_DST_ALPHA},
                                                {0}};
    static const struct {
        const char *word;
        clv_blend_factor source, destination;
    } pairs[] = {{"add", CLV_BLEND_ONE, CLV_BLEND_ONE},
                 {"filter", CLV_BLEND_DST_COLOUR, CLV_BLEND_ZERO},
                 {"blend", CLV_BLEND_SRC_ALPHA, CLV_BLEND_ONE_MINUS_SRC_ALPHA}};
    draft->has_blend = true;
    for (size_t i = 0; i < CLV_COUNT_OF(pairs); i++) {
        if (!clv_token_is(clv_script_peek(draft->reader), pairs[i].word)) continue;
        clv_script_argument(draft->reader);
        draft->stage.source = pairs[i].source;
        draft->stage.destination = pairs[i].destination;
        return;
    }
    draft->stage.source = (clv_blend_factor)clv_script_choose(draft->reader, factors, "a blend");
    draft->stage.destination = (clv_blend_factor)clv_script_choose(draft->reader, factors, "a second factor");
}

static void read_alpha_test(stage_draft *draft) {
    static const clv_script_choice tests[] = {
        {"gt0", CLV_KEEP_ABOVE_ZERO}, {"lt128", CLV_KEEP_BELOW_HALF}, {"ge128", CLV_KEEP_FROM_HALF}, {0}};
    draft->stage.alpha_test = (clv_alpha_test)clv_script_choose(draft->reader, tests, "GT0, LT128 or GE128");
}

static void read_depth_test(stage_draft *draft) {
    static const clv_script_choice tests[] = {{"lequal", false}, {"equal", true}, {0}};
    draft->stage.needs_equal_depth = clv_script_choose(draft->reader, tests, "lequal or equal");
}

static void read_depth_write(stage_draft *draft) {
    draft->stage.writes_depth = true;
}

/* Detail stages are always drawn. */
static void read_detail(stage_draft *draft) {
    (void)draft;
}

/* A level's own entity is white and opaque, and what would light a model has lit the vertices. */
static void read_rgb(stage_draft *draft) {
    static const clv_script_choice kinds[] = {{"identity", CLV_TINT_ONE},
                                              {"identitylighting", CLV_TINT_ONE},
                                              {"entity", CLV_TINT_ONE},
                                              {"oneminusentity", CLV_TINT_CONSTANT},
                                              {"const", CLV_TINT_CONSTANT},
                                              {"wave", CLV_TINT_WAVE},
                                              {"vertex", CLV_TINT_VERTEX},
                                              {"exactvertex", CLV_TINT_VERTEX},
                                              {"lightingdiffuse", CLV_TINT_VERTEX},
                                              {"oneminusvertex", CLV_TINT_ONE_MINUS_VERTEX},
                                              {0}};
    clv_look_stage *stage = &draft->stage;
    const clv_script_token word = clv_script_peek(draft->reader);
    stage->rgb = (clv_tint)clv_script_choose(draft->reader, kinds, "a source of colour");
    if (stage->rgb == CLV_TINT_WAVE) stage->rgb_wave = clv_script_wave(draft->reader);
    if (clv_token_is(word, "vertex") && !draft->has_alphagen) stage->alpha = CLV_TINT_VERTEX;
    const clv_vec3 colour = clv_token_is(word, "const") ? clv_script_vector(draft->reader) : (clv_vec3){0};
    stage->constant[0] = colour.x;
    stage->constant[1] = colour.y;
    stage->constant[2] = colour.z;
}

static void read_alpha(stage_draft *draft) {
    enum { DEFAULT_RANGE = 256 };
    static const clv_script_choice kinds[] = {{"identity", CLV_TINT_ONE},
                                              {"entity", CLV_TINT_ONE},
                                              {"oneminusentity", CLV_TINT_CONSTANT},
                                              {"const", CLV_TINT_CONSTANT},
                                              {"wave", CLV_TINT_WAVE},
                                              {"vertex", CLV_TINT_VERTEX},
                                              {"oneminusvertex", CLV_TINT_ONE_MINUS_VERTEX},
                                              {"lightingspecular", CLV_TINT_SPECULAR},
                                              {"portal", CLV_TINT_DISTANCE},
                                              {0}};
    clv_script_reader *reader = draft->reader;
    clv_look_stage *stage = &draft->stage;
    const clv_script_token word = clv_script_peek(reader);
    stage->alpha = (clv_tint)clv_script_choose(reader, kinds, "a source of alpha");
    stage->constant[3] = clv_token_is(word, "const") ? clv_script_number(reader) : 0;
    if (stage->alpha == CLV_TINT_WAVE) stage->alpha_wave = clv_script_wave(reader);
    if (stage->alpha == CLV_TINT_DISTANCE)
        stage->range = clv_script_peek(reader).text ? clv_script_number(reader) : DEFAULT_RANGE;
    draft->has_alphagen = true;
}

static void read_tcgen(stage_draft *draft) {
    static const clv_script_choice kinds[] = {
        {"base", CLV_TCGEN_TEXTURE},      {"texture", CLV_TCGEN_TEXTURE},
        {"lightmap", CLV_TCGEN_LIGHTMAP}, {"environment", CLV_TCGEN_ENVIRONMENT},
        {"vector", CLV_TCGEN_VECTORS},    {0}};
    draft->stage.tcgen = (clv_tcgen)clv_script_choose(draft->reader, kinds, "a source of coordinates");
    for (size_t i = 0; i < 2 && draft->stage.tcgen == CLV_TCGEN_VECTORS; i++)
        draft->stage.vectors[i] = clv_script_vector(draft->reader);
    draft->has_tcgen = true;
}

/* Some scripts name a waveform here too. The engine takes that word for the base, and the rest shift along.
 */
static clv_wave read_turbulence(clv_script_reader *reader) {
    clv_wave wave = {.form = CLV_WAVE_SINE};
    if (clv_token_is(clv_script_peek(reader), "sin"))
        clv_script_argument(reader);
    else
        wave.base = clv_script_number(reader);
    clv_script_rest_of_wave(reader, &wave);
    return wave;
}

static void read_tcmod(stage_draft *draft) {
    static const clv_script_choice kinds[] = {
        {"transform", CLV_TCMOD_TRANSFORM}, {"scale", CLV_TCMOD_TRANSFORM},
        {"scroll", CLV_TCMOD_SCROLL},       {"entitytranslate", CLV_TCMOD_SCROLL},
        {"rotate", CLV_TCMOD_ROTATE},       {"stretch", CLV_TCMOD_STRETCH},
        {"turb", CLV_TCMOD_TURBULENCE},     {0}};
    static const clv_script_choice counts[] = {{"transform", 6}, {"scroll", 2}, {"rotate", 1}, {0}};
    clv_script_reader *reader = draft->reader;
    const clv_script_token word = clv_script_peek(reader);
    clv_tcmod tcmod = {.kind = (clv_tcmod_kind)clv_script_choose(reader, kinds, "a kind of change")};
    const uint32_t count = clv_script_match(word, counts);
    for (uint32_t i = 0; count != CLV_NONE && i < count; i++) tcmod.values[i] = clv_script_number(reader);
    if (clv_token_is(word, "scale")) {
        tcmod.values[0] = clv_script_number(reader);
        tcmod.values[3] = clv_script_number(reader);
    }
    if (tcmod.kind == CLV_TCMOD_STRETCH) tcmod.wave = clv_script_wave(reader);
    if (tcmod.kind == CLV_TCMOD_TURBULENCE) {
        tcmod.wave = read_turbulence(reader);
        if (draft->has_turbulence) clv_script_ignore(reader, "a stage's second \"tcMod turb\"");
        draft->has_turbulence = true;
    }
    clv_script_skip_arguments(reader); /* as the engine does */
    CLV_PUSH(reader->arena, draft->tcmods, tcmod);
}

static void read_keyword(stage_draft *draft) {
    static const struct {
        const char *word;
        void (*read)(stage_draft *);
    } keywords[] = {{"map", read_map},
                    {"clampmap", read_clamp_map},
                    {"animmap", read_anim_map},
                    {"videomap", read_video_map},
                    {"blendfunc", read_blend},
                    {"alphafunc", read_alpha_test},
                    {"depthfunc", read_depth_test},
                    {"depthwrite", read_depth_write},
                    {"detail", read_detail},
                    {"rgbgen", read_rgb},
                    {"alphagen", read_alpha},
                    {"tcgen", read_tcgen},
                    {"texgen", read_tcgen},
                    {"tcmod", read_tcmod}};
    clv_script_reader *reader = draft->reader;
    for (size_t i = 0; i < CLV_COUNT_OF(keywords); i++) {
        if (!clv_token_is(reader->keyword, keywords[i].word)) continue;
        const stage_draft before = *draft;
        keywords[i].read(draft);
        if (clv_script_drops_line(reader)) *draft = before;
        return;
    }
    clv_script_fail(reader, clv_text_format(reader->arena, "\"%s\" is not a keyword of a stage",
                                            clv_script_shown(reader, reader->keyword)));
}

static void attach_frames(stage_draft *draft) {
    clv_script_reader *reader = draft->reader;
    const uint32_t count = reader->result.pictures.count - draft->first_picture;
    uint32_t *frames = CLV_ALLOC(reader->arena, uint32_t, count);
    for (uint32_t i = 0; frames && i < count; i++) {
        frames[i] = CLV_NONE;
        reader->result.pictures.at[draft->first_picture + i].image = &frames[i];
    }
    draft->stage.frames = frames;
    draft->stage.frame_count = count;
}

bool clv_script_stage(clv_script_reader *reader, bool is_first, clv_look_stage *result) {
    stage_draft draft = {reader, {.source = CLV_BLEND_ONE}, .first_picture = reader->result.pictures.count};
    uint32_t keywords = 0;
    for (; clv_script_keyword(reader); keywords++) read_keyword(&draft);
    if (!keywords) return false;
    if (!draft.has_map) clv_script_fail(reader, "the stage that ends here has no map");
    attach_frames(&draft);
    clv_look_stage *stage = &draft.stage;
    if (stage->is_lightmap && !draft.has_tcgen) stage->tcgen = CLV_TCGEN_LIGHTMAP;
    /* It would hide the stages before it. Scripts for DarkPlaces, which multiplies it anyway, leave this out.
     */
    if (stage->is_lightmap && !draft.has_blend && !is_first) stage->source = CLV_BLEND_DST_COLOUR;
    stage->writes_depth |= clv_stage_is_opaque(stage);
    stage->tcmods = draft.tcmods.at;
    stage->tcmod_count = draft.tcmods.count;
    *result = *stage;
    return true;
}
