#include "source/import/mtl.h"

#include "base/paths.h"
#include "base/text.h"
#include "source/import/obj_text.h"
#include "support/encoding.h"

#include <string.h>

typedef struct {
    clv_recipe_book *book;
    clv_context context; /* of the material file */
    clv_obj_lines lines;
    bool has_dissolve; /* the material so far; d outranks Tr */
} mtl_reader;

static bool is_word(const char *text, const char *word) {
    return clv_name_starts(text, word) && clv_obj_word_length(text) == strlen(word);
}

/* Reads up to `most` words that are numbers, and leaves the other values as they are. */
static uint32_t take_numbers(const char **text, double *values, uint32_t most) {
    for (uint32_t count = 0; count < most; count++) {
        char word[64] = {0};
        const size_t length = clv_obj_word_length(*text);
        if (length < sizeof word) memcpy(word, *text, length);
        if (strchr(word, ',')) *strchr(word, ',') = '.'; /* as some locales write it */
        double value = 0;
        const char *after = clv_read_number(word, &value);
        if (!after || *after) return count;
        values[count] = value;
        *text = clv_obj_next_word(*text);
    }
    return most;
}

/* One number stands for all. */
static void read_values(mtl_reader *read, const char *line, double *values, uint32_t count) {
    const char *text = clv_obj_next_word(line);
    const uint32_t found = take_numbers(&text, values, count);
    for (uint32_t i = 1; found == 1 && i < count; i++) values[i] = values[0];
    if (found != 1 && found != count)
        clv_warn(&read->context, (clv_place){read->lines.number, NULL}, "give plain numbers",
                 "'%s' is not understood", line);
}

static void read_map(mtl_reader *read, const char *line, clv_picture_use *use) {
    static const char *const with_a_word[] = {"-blendu",  "-blendv", "-cc",
                                              "-imfchan", "-type",   "-colorspace"};
    double scale[3] = {1, 1, 1}, offset[3] = {0}, unused[3];
    const char *text = clv_obj_next_word(line);
    bool clamps = false;
    while (*text == '-' && *clv_obj_next_word(text)) {
        const char *option = text;
        text = clv_obj_next_word(text);
        take_numbers(&text, is_word(option, "-s") ? scale : is_word(option, "-o") ? offset : unused, 3);
        bool takes_word = is_word(option, "-clamp");
        if (takes_word) clamps = is_word(text, "on");
        for (size_t i = 0; i < CLV_COUNT_OF(with_a_word); i++) takes_word |= is_word(option, with_a_word[i]);
        if (takes_word) text = clv_obj_next_word(text);
    }
    size_t length = strlen(text);
    if (length > 2 && *text == '"' && text[length - 1] == '"') text++, length -= 2;
    if (!length) return;
    const clv_wrap wrap = clamps ? CLV_WRAP_CLAMP : CLV_WRAP_REPEAT;
    /* The file counts v from the bottom. */
    use->layout = (clv_picture_layout){{{scale[0], 0, offset[0]}, {0, scale[1], 1 - scale[1] - offset[1]}},
                                       .wrap = {wrap, wrap}};
    use->picture =
        clv_seek_picture(read->book, read->context.file, clv_text_copy(&read->book->scratch, text, length));
}

static void read_statement(mtl_reader *read, const char *line, clv_recipe *recipe) {
    double transparency = 0;
    if (is_word(line, "Kd")) read_values(read, line, recipe->colour, 3);
    if (is_word(line, "Ke")) read_values(read, line, recipe->emission.at, 3);
    if (is_word(line, "map_Kd")) read_map(read, line, &recipe->base);
    if (is_word(line, "map_Ke")) read_map(read, line, &recipe->glow);
    if (is_word(line, "map_d")) read_map(read, line, &recipe->opacity);
    if (is_word(line, "d")) {
        read_values(read, line, &recipe->colour[3], 1);
        read->has_dissolve = true;
    } else if (is_word(line, "Tr") && !read->has_dissolve) {
        read_values(read, line, &transparency, 1);
        recipe->colour[3] = 1 - transparency;
    }
}

static void read_text(mtl_reader *read, clv_mtl_library *library) {
    clv_arena *scratch = &read->book->scratch;
    const uint32_t first = library->recipes.count;
    for (const char *line; (line = clv_obj_next_line(scratch, &read->lines));) {
        if (!is_word(line, "newmtl")) {
            if (library->recipes.count > first)
                read_statement(read, line, &library->recipes.at[library->recipes.count - 1]);
            continue;
        }
        clv_recipe recipe = clv_plain_recipe(clv_text_format(scratch, "%s", clv_obj_next_word(line)));
        recipe.alpha_mode = CLV_ALPHA_BLENDS;
        read->has_dissolve = false;
        if (CLV_PUSH(scratch, library->recipes, recipe))
            clv_name_table_add(scratch, &library->by_name, recipe.name, library->recipes.count - 1);
    }
    /* A picture of the emission with no colour beside it shows as it is. */
    CLV_EACH (clv_recipe, recipe, library->recipes)
        if (recipe->glow.picture != CLV_NONE && clv_length(recipe->emission) == 0)
            recipe->emission = clv_xyz(1, 1, 1);
}

static bool read_file(clv_recipe_book *book, const char *name, clv_mtl_library *library) {
    clv_arena *scratch = &book->scratch;
    const char *folder = name ? clv_folder_of(scratch, book->context->file) : NULL;
    const char *path = folder ? clv_seek_file(book->context, scratch, folder, name) : NULL;
    if (folder && !path) path = clv_seek_file(book->context, scratch, folder, clv_foreign_file_name(name));
    if (clv_name_table_find(&library->files, path) != CLV_NONE) return true;
    clv_span text = {0};
    if (!path || !clv_use_file(book->context, scratch, path, &text, NULL) || !text.size) return false;
    clv_name_table_add(scratch, &library->files, path, 0);
    mtl_reader read = {book, *book->context, .lines = {.rest = clv_plain_text(scratch, text)}};
    read.context.file = path;
    read_text(&read, library);
    book->context->warnings = read.context.warnings;
    return true;
}

/* The statement lists files, yet exporters write one name with spaces in it. A model that was renamed with
 * its material file still names the old one. */
void clv_read_mtl(clv_recipe_book *book, const char *names, clv_mtl_library *library) {
    clv_arena *scratch = &book->scratch;
    if (read_file(book, names, library)) return;
    const char *missing = NULL;
    bool found = false;
    for (const char *word = names; *word && strchr(names, ' '); word = clv_obj_next_word(word)) {
        const char *name = clv_text_copy(scratch, word, clv_obj_word_length(word));
        if (read_file(book, name, library))
            found = true;
        else
            missing = name;
    }
    if (found ? !missing
              : read_file(book, clv_with_extension(scratch, clv_file_name(book->context->file), ".mtl"),
                          library))
        return;
    library->is_incomplete = true;
    clv_warn(book->context, (clv_place){0}, "put it beside the model",
             "the material file %s is missing or empty, so surfaces are plain grey", found ? missing : names);
}
