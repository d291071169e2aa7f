#include "walk/world/loader.h"

#include "base/paths.h"
#include "base/text.h"
#include "common/console.h"
#include "leaves/outlines.h"
#include "platform/os.h"

#include <string.h>

#define LOOK_INTERVAL 0.005 /* seconds between looks at the files during a compile */

typedef struct {
    console screen; /* first, so that the console's functions take a whole step */
    loader *load;
    loaded_level loaded;
    bool built, reused; /* its geometry */
    bool bounces, overtaken;
    double next_look;
} step;

/* False where an earlier step of this save has shown it. */
static bool is_news(loader *load, const char *text) {
    const uint32_t first = clv_name_table_find(&load->shown, text);
    if (first != CLV_NONE) return first == load->steps;
    const char *copy = clv_text_format(&load->arena, "%s", text);
    if (copy) clv_name_table_add(&load->arena, &load->shown, copy, load->steps);
    return true;
}

static void keep_warning(loader *load, const clv_message *message) {
    const bool is_of_source = message->file && strcmp(message->file, load->source->path) == 0;
    const kept_warning warning = {
        clv_text_format(&load->arena, "%s", message->text), message->position != NULL,
        message->position ? *message->position : (clv_vec3){0}, is_of_source ? message->line : 0};
    if (warning.text) CLV_PUSH(&load->arena, load->warnings, warning);
}

/* One that has only a line is at a face of the brush on that line, if there is any. */
static void place_warnings(const clv_level *level, kept_warnings *warnings) {
    const uint32_t faces = level ? clv_level_describe(level).faces : 0;
    clv_arena scratch = {0};
    CLV_EACH (kept_warning, warning, *warnings) {
        for (uint32_t face = 0; warning->line && !warning->has_place && face < faces; face++) {
            if (clv_level_element(level, clv_face_element(level, face)).source_line != warning->line)
                continue;
            const clv_winding *outline = clv_face_winding(&scratch, level, face, (clv_vec3){0});
            warning->has_place = outline != NULL;
            if (outline) warning->place = clv_narrow(clv_winding_centre(outline));
        }
    }
    clv_arena_free(&scratch);
}

static void take_message(void *user, const clv_message *message) {
    step *work = user;
    if (!is_news(work->load, message->text)) return;
    if (message->severity == CLV_WARNING) keep_warning(work->load, message);
    console_message(&work->screen, message);
}

static void take_stage(void *user, const clv_stage *stage) {
    step *work = user;
    const bool reuses = strcmp(stage->name, "reuse") == 0, lights = strcmp(stage->name, "light") == 0;
    work->reused |= reuses;
    work->built |= strcmp(stage->name, "hulls") == 0;
    for (uint32_t i = 0; lights && i < stage->count_count; i++)
        work->bounces |= strcmp(stage->counts[i].name, "bounces") == 0 && stage->counts[i].value;
    const bool shows = lights || (reuses ? !work->load->steps : is_news(work->load, stage->name));
    work->screen.hidden = shows ? 0 : HIDE_STAGES;
    console_stage(&work->screen, stage);
}

static void keep_trail(void *user, const clv_leak *leak) {
    loaded_level *loaded = &((step *)user)->loaded;
    loaded->leak = leak_of(&loaded->arena, leak);
}

static bool is_overtaken(void *user) {
    step *work = user;
    if (!work->overtaken && clv_seconds() >= work->next_look) {
        work->overtaken = inputs_differ(&work->load->inputs);
        work->next_look = clv_seconds() + LOOK_INTERVAL;
    }
    return work->overtaken;
}

static void start_save(loader *load) {
    input_files earlier = load->inputs;
    load->inputs = (input_files){0};
    /* A packed level's archive may be gone for a moment, and only its old path then shows its return. */
    for (uint32_t i = 0; load->is_packed && i < earlier.paths.count; i++)
        inputs_add(&load->inputs, earlier.paths.at[i]);
    inputs_clear(&earlier);
    clv_arena_free(&load->arena);
    load->shown = (clv_name_table){0};
    load->warnings = (kept_warnings){0};
    load->steps = 0;
    load->start = clv_seconds();
    source_list_files(load->source, &load->inputs);
}

static uint32_t draft_flags(const loader *load) {
    const level_source *source = load->source;
    if (!source->options.cache || source->clashes || load->lacks == LACKS_BOUNCE) return 0;
    const bool geometry_is_all = source->options.vis == CLV_VIS_NONE && !source->options.light.enabled;
    if (load->steps || load->never_cached || geometry_is_all) return CLV_DRAFT_LIGHT;
    return CLV_DRAFT_LIGHT | CLV_DRAFT_GEOMETRY;
}

static level_lack lack_of(const step *work, uint32_t flags) {
    if (!work->loaded.level) return LACKS_NOTHING;
    const clv_compile_options *asked = &work->load->source->options;
    if (work->built && flags & CLV_DRAFT_GEOMETRY) {
        if (!asked->light.enabled) return LACKS_VIS;
        return asked->vis == CLV_VIS_NONE ? LACKS_LIGHT : LACKS_VIS_AND_LIGHT;
    }
    return work->bounces && flags & CLV_DRAFT_LIGHT ? LACKS_BOUNCE : LACKS_NOTHING;
}

/* Geometry is the last level's where both came from one save, or both from the cache. */
static void follow_geometry(loader *load, const step *work) {
    if (!work->built && !work->reused) return;
    const bool same_save = work->loaded.level && load->steps;
    if (!same_save && !(work->reused && load->geometry_cached)) load->geometry++;
    load->geometry_cached = work->reused;
    if (same_save || work->reused) load->never_cached = work->built;
}

loaded_level loader_step(loader *load) {
    const bool is_very_first = !load->inputs.paths.count; /* there is nothing older to show meanwhile */
    if (is_very_first) load->is_packed = source_is_compiled(load->source) && !clv_is_file(load->source->path);
    if (!load->lacks) start_save(load);
    step work = {.screen = console_open(), .load = load};
    work.screen.inputs = &load->inputs;
    clv_compile_options options = load->source->options;
    options.flags |= draft_flags(load);
    options.observer = console_observer(&work.screen);
    options.observer.message = take_message;
    options.observer.stage_done = take_stage;
    options.observer.leak = keep_trail;
    options.should_stop = is_very_first ? NULL : is_overtaken;
    source_load(load->source, &options, &work.loaded);
    console_flush(&work.screen);
    place_warnings(work.loaded.level, &load->warnings);
    work.loaded.warnings = copy_warnings(&work.loaded.arena, &load->warnings);
    if (!is_very_first && (work.overtaken || inputs_differ(&load->inputs))) {
        loaded_level_free(&work.loaded);
        work.loaded.error.code = CLV_ERROR_STOPPED;
    }
    follow_geometry(load, &work);
    work.loaded.geometry = load->geometry;
    work.loaded.lacks = load->lacks = lack_of(&work, options.flags);
    work.loaded.refines = load->steps++ > 0;
    work.loaded.seconds = clv_seconds() - load->start;
    return work.loaded;
}

void loader_abandon(loader *load) {
    load->lacks = LACKS_NOTHING;
}

void loader_close(loader *load) {
    inputs_clear(&load->inputs);
    clv_arena_free(&load->arena);
}
