#include "formats/common/bspx.h"

#include "base/error.h"
#include "formats/common/cleave_lumps.h"
#include "formats/common/light_lumps.h"

#include <string.h>

#define SIGNATURE "BSPX"

static size_t padded(size_t size) {
    return size + -size % 4;
}

/* Also where the file is cut off in the signature. */
static bool has_list(clv_span file, size_t start) {
    const size_t left = start < file.size ? file.size - start : 0;
    return left && memcmp(file.data + start, SIGNATURE, left < 4 ? left : 4) == 0;
}

static uint32_t count_entries(clv_span file, size_t start) {
    return has_list(file, start) ? clv_word_at(file, start + 4) : 0;
}

static clv_bspx_entry entry_at(clv_span file, size_t start, uint32_t index) {
    clv_bspx_entry entry;
    memcpy(&entry, file.data + start + 8 + index * sizeof entry, sizeof entry);
    return entry;
}

static bool is_named(const clv_extra_lump *lump, const char *name) {
    return strncmp(lump->name, name, sizeof lump->name) == 0;
}

typedef bool lump_reader(clv_level *level, const clv_extra_lump *lump, clv_error *error);

static bool keep_lump(clv_level *level, const clv_extra_lump *lump, clv_error *error) {
    return CLV_PUSH(&level->arena, level->extra_lumps, *lump) || CLV_OUT_OF_MEMORY(error, level->name);
}

static bool read_lump(clv_level *level, const clv_extra_lump *lump, clv_error *error) {
    const clv_own_lump *own = NULL;
    for (uint32_t i = 0; (own = clv_own_lump_at(i)); i++)
        if (is_named(lump, clv_own_lump_name(own))) return clv_own_lump_read(level, own, lump->bytes, error);
    return keep_lump(level, lump, error);
}

static bool read_list(clv_level *level, clv_span file, size_t start, lump_reader *take, clv_error *error) {
    start = padded(start);
    if (!has_list(file, start)) return true;
    const uint32_t count = count_entries(file, start);
    if (start + 8 + (uint64_t)count * sizeof(clv_bspx_entry) > file.size)
        return CLV_BAD_INPUT(error, level->name, 0,
                             "the file is cut off or damaged in its list of BSPX lumps");
    for (uint32_t i = 0; i < count; i++) {
        const clv_bspx_entry entry = entry_at(file, start, i);
        if (!clv_extent_within(entry.extent, file))
            return CLV_BAD_INPUT(error, level->name, 0,
                                 "the file is cut off or damaged: its %.24s lump runs past its %zu bytes",
                                 entry.name, file.size);
        clv_extra_lump lump = {.bytes = {file.data + entry.extent.offset, entry.extent.size}};
        memcpy(lump.name, entry.name, sizeof lump.name);
        lump.describes_light = clv_describes_light(&lump);
        if (!take(level, &lump, error)) return false;
    }
    return true;
}

bool clv_bspx_read(clv_level *level, clv_span file, size_t start, clv_error *error) {
    if (!has_list(file, padded(start))) return true;
    if (!read_list(level, file, start, read_lump, error)) return false;
    clv_apply_finishes(level);
    return clv_light_lumps_read(level, error);
}

bool clv_bspx_keep(clv_level *level, clv_span file, size_t start, clv_error *error) {
    return read_list(level, file, start, keep_lump, error);
}

/* A lump to be written: one of Cleave's own, or else bytes as they are. */
typedef struct {
    const char *name;
    const clv_own_lump *own;
    clv_span bytes;
} planned_lump;

typedef CLV_ARRAY(planned_lump) lump_plan;

static lump_plan plan_lumps(clv_arena *arena, const clv_level *level, const clv_extra_lump *added) {
    lump_plan plan = {0};
    CLV_EACH (const clv_extra_lump, lump, level->extra_lumps)
        CLV_PUSH(arena, plan, (planned_lump){lump->name, NULL, lump->bytes});
    if (added->bytes.size) CLV_PUSH(arena, plan, (planned_lump){added->name, NULL, added->bytes});
    const clv_extra_lumps light = clv_light_lumps_of(arena, level);
    CLV_EACH (const clv_extra_lump, lump, light)
        CLV_PUSH(arena, plan, (planned_lump){lump->name, NULL, lump->bytes});
    const clv_own_lump *own = NULL;
    for (uint32_t i = 0; (own = clv_own_lump_at(i)); i++)
        if (clv_has_own_lump(level, own))
            CLV_PUSH(arena, plan, (planned_lump){.name = clv_own_lump_name(own), .own = own});
    return plan;
}

clv_bspx_list clv_bspx_write(const clv_level *level, const clv_extra_lump *added, clv_file_writer *out) {
    const lump_plan plan = plan_lumps(&out->arena, level, added);
    clv_bspx_entry *entries = CLV_ZEROED(&out->arena, clv_bspx_entry, plan.count);
    if (!plan.count || !entries) return (clv_bspx_list){0};
    clv_put(out, SIGNATURE, 4);
    clv_put_word(out, plan.count);
    clv_put(out, entries, plan.count * sizeof *entries);
    for (uint32_t i = 0; i < plan.count; i++) {
        const planned_lump *lump = &plan.at[i];
        const size_t start = out->size;
        if (lump->own)
            clv_own_lump_write(level, lump->own, out);
        else
            clv_put(out, lump->bytes.data, lump->bytes.size);
        memcpy(entries[i].name, lump->name, strnlen(lump->name, sizeof entries[i].name));
        entries[i].extent = clv_end_lump(out, start);
    }
    return (clv_bspx_list){entries, plan.count};
}

/* Lumps keep their order but for a few, so each search starts where the last ended. */
bool clv_bspx_matches(const clv_file_writer *out, clv_bspx_list written, clv_span file, size_t start) {
    start = padded(start);
    if (count_entries(file, start) != written.count) return false;
    for (uint32_t i = 0, at = 0; i < written.count; i++) {
        clv_bspx_entry entry;
        uint32_t tried = 0;
        do {
            if (tried++ == written.count) return false;
            entry = entry_at(file, start, at);
            at = (at + 1) % written.count;
        } while (strncmp(entry.name, written.at[i].name, sizeof entry.name) != 0);
        if (!clv_has_put(out, written.at[i].extent,
                         (clv_span){file.data + entry.extent.offset, entry.extent.size}))
            return false;
    }
    return true;
}

size_t clv_bspx_end(clv_span file, size_t start) {
    start = padded(start);
    const uint32_t count = count_entries(file, start);
    size_t end = has_list(file, start) ? start + 8 + count * sizeof(clv_bspx_entry) : start;
    for (uint32_t i = 0; i < count; i++) {
        const clv_extent extent = entry_at(file, start, i).extent;
        if ((size_t)extent.offset + extent.size > end) end = (size_t)extent.offset + extent.size;
    }
    return padded(end);
}
