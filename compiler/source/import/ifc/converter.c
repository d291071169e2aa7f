#include "source/import/ifc/converter.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define VARIABLE "CLEAVE_IFCCONVERT"

bool clv_ifc_find_converter(clv_arena *arena, clv_context *context, const char **program) {
    const char *option = context->options->ifc_converter, *setting = option ? option : getenv(VARIABLE);
    const bool is_set = setting && *setting;
    *program = NULL;
    if (is_set && strcmp(setting, "none") == 0) return true;
    char *found = clv_os_find_program(is_set ? setting : "IfcConvert");
    if (!found)
        return !is_set ||
               CLV_REFUSE(context, 0, "the IFC converter %s, which %s names, is no program that can be run",
                          setting, option ? "--ifc-converter" : VARIABLE);
    *program = clv_text_copy(arena, found, strlen(found));
    free(found);
    return *program || CLV_NO_MEMORY(context);
}

/* It works on a copy in a folder of its own. So it gets plain text and plain names, whatever the model's
 * were, and leaves nothing beside the model. */
typedef struct {
    clv_arena *arena;
    const clv_ifc_request *request;
    clv_context *context;
    clv_os_workroom room;
    clv_os_ending ending;
    uint32_t code;
} converter_run;

static const char *path_in_room(const converter_run *run, const char *name) {
    return clv_text_format(run->arena, "%s/%s", run->room.path, name);
}

/* One that it did not write is empty. */
static bool read_output(const converter_run *run, const char *name, clv_span *contents) {
    const char *path = path_in_room(run, name);
    *contents = (clv_span){(const uint8_t *)"", 0};
    clv_error error = {0};
    if (path && (!clv_is_file(path) || clv_read_file(run->arena, path, contents, &error))) return true;
    return run->arena->exhausted
               ? CLV_NO_MEMORY(run->context)
               : CLV_REFUSE(run->context, 0, "what the IFC converter made is of no use: %s", error.message);
}

static clv_names list_arguments(const converter_run *run) {
    static const char *const always[] = {
        "model.ifc",    "model.obj", "--yes",      "--quiet", "--no-progress",      "--verbose",
        "--log-format", "json",      "--log-file", "log",     "--use-world-coords", "--use-element-step-ids"};
    clv_arena *arena = run->arena;
    const clv_names *left_out = &run->request->products->notional_classes;
    clv_names words = {0};
    CLV_PUSH(arena, words, run->request->program);
    for (size_t i = 0; i < CLV_COUNT_OF(always); i++) CLV_PUSH(arena, words, always[i]);
    CLV_PUSH(arena, words, clv_text_format(arena, "--threads=%u", clv_thread_count(run->context->options)));
    if (!run->request->wants_normals) CLV_PUSH(arena, words, "--no-normals");
    if (left_out->count) {
        CLV_PUSH(arena, words, "--exclude");
        CLV_PUSH(arena, words, "entities");
    }
    CLV_EACH (const char *const, name, *left_out) CLV_PUSH(arena, words, *name);
    CLV_PUSH(arena, words, NULL);
    return words;
}

static bool may_go_on(void *context) {
    return clv_may_go_on(context);
}

static bool run_on(converter_run *run, clv_span text, clv_ifc_conversion *made) {
    const char *input = path_in_room(run, "model.ifc"), *log = path_in_room(run, "log");
    const clv_os_command command = {run->request->program, list_arguments(run).at,
                                    path_in_room(run, "printed"), may_go_on, run->context};
    if (run->arena->exhausted) return CLV_NO_MEMORY(run->context);
    clv_os_remove(log);
    clv_os_remove(input);
    if (!clv_create_file(input, &text, 1))
        return CLV_REFUSE(run->context, 0, "a copy for the IFC converter cannot be written in %s: %s",
                          run->room.path, clv_os_error_text());
    run->ending = clv_os_run(&run->room, &command, &run->code);
    if (run->ending == CLV_OS_STOPPED) return false;
    if (run->ending == CLV_OS_NOT_STARTED)
        return CLV_REFUSE(run->context, 0, "the IFC converter %s cannot be started: %s", command.program,
                          clv_os_error_text());
    clv_span logged, printed;
    *made = (clv_ifc_conversion){0};
    if (!read_output(run, "log", &logged) || !read_output(run, "printed", &printed)) return false;
    clv_ifc_read_complaints(run->arena, logged, &made->complaints);
    clv_ifc_read_complaints(run->arena, printed, &made->complaints);
    return read_output(run, "model.obj", &made->obj) && read_output(run, "model.mtl", &made->mtl);
}

/* A build knows only a few of the names that drafts and corrections of each schema have had. */
static const char *nearest_schema(const char *name) {
    if (clv_name_starts(name, "IFC2X")) return "IFC2X3";
    if (!clv_name_starts(name, "IFC4")) return NULL;
    return clv_name_starts(name, "IFC4X") && name[strlen("IFC4X")] > '0' ? "IFC4X3_ADD2" : "IFC4";
}

/* Where a file has a library or a second project, the converter takes no units from any. */
static void keep_one_project(const clv_step_file *file, char *copy) {
    const char *text = (const char *)file->text.data;
    uint32_t projects = 0;
    CLV_EACH (const clv_step_record, record, file->records) {
        if (clv_step_is(record, "IfcProject") ? !projects++ : !clv_step_is(record, "IfcProjectLibrary"))
            continue;
        const char *start = record->type, *end = clv_step_end(start);
        while (*start != '#') start--;
        memset(copy + (start - text), ' ', (size_t)(end - start) + (*end == ';'));
    }
}

static bool convert_in_room(converter_run *run, clv_ifc_conversion *made) {
    const clv_step_file *file = run->request->file;
    char *copy = clv_duplicate(run->arena, file->text.data, file->text.size + 1);
    if (!copy) return CLV_NO_MEMORY(run->context);
    clv_ifc_keep_bodies(file, run->request->products, copy);
    keep_one_project(file, copy);
    const clv_span text = {(const uint8_t *)copy, file->text.size};
    if (!run_on(run, text, made)) return false;
    const char *schema = clv_step_text(run->arena, file->schema), *nearest = nearest_schema(schema);
    if (made->complaints.lacks_schema && nearest && !clv_same_name(schema, nearest)) {
        clv_note(run->context, 0, "the IFC converter does not know the schema %s, so the model is read as %s",
                 schema, nearest);
        const char *quoted = clv_text_format(run->arena, "'%s'", nearest);
        const char *stated = copy + (file->schema - (const char *)file->text.data);
        if (!run_on(run, clv_step_edited(run->arena, text, stated, quoted ? quoted : ""), made)) return false;
    }
    const clv_ifc_complaints *said = &made->complaints;
    const char *program = run->request->program, *cause = said->general ? said->general : "it gave no cause";
    if (run->ending == CLV_OS_CRASHED)
        return CLV_REFUSE(run->context, 0,
                          run->code <= UINT8_MAX ? "the IFC converter %s was ended by signal %u: %s"
                                                 : "the IFC converter %s crashed with status 0x%X: %s",
                          program, run->code, cause);
    /* It also fails where it read the file and could make no shape, and the elements then have the causes. */
    if (made->obj.size ? run->code == 0 : said->has_read_model) return true;
    return CLV_REFUSE(run->context, 0, "the IFC converter %s failed, with exit status %u: %s", program,
                      run->code, cause);
}

bool clv_ifc_convert(clv_arena *arena, const clv_ifc_request *request, clv_context *context,
                     clv_ifc_conversion *made) {
    converter_run run = {.arena = arena, .request = request, .context = context};
    if (!clv_os_open_workroom(&run.room))
        return CLV_REFUSE(context, 0, "no temporary folder can be made for the IFC converter: %s",
                          clv_os_error_text());
    const bool done = convert_in_room(&run, made);
    clv_os_close_workroom(&run.room);
    return done;
}
