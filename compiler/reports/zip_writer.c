#include "reports/zip_writer.h"

#include "base/text.h"

#include <string.h>
#include <zip.h>

/* minizip writes through these, and goes back to complete each entry's header. */
typedef struct {
    clv_arena *arena;
    clv_bytes bytes;
    size_t position;
} zip_sink;

static voidpf open_sink(voidpf sink, const void *path, int mode) {
    (void)path, (void)mode;
    return sink;
}

static uLong write_sink(voidpf user, voidpf sink, const void *data, uLong size) {
    (void)user;
    zip_sink *out = sink;
    const size_t end = out->position + size;
    if (!size || (end > out->bytes.count && !CLV_RESERVE(out->arena, out->bytes, end - out->bytes.count)))
        return 0;
    memcpy(out->bytes.at + out->position, data, size);
    out->position = end;
    if (end > out->bytes.count) out->bytes.count = (uint32_t)end;
    return size;
}

static ZPOS64_T tell_sink(voidpf user, voidpf sink) {
    (void)user;
    return ((zip_sink *)sink)->position;
}

static long seek_sink(voidpf user, voidpf sink, ZPOS64_T offset, int from) {
    (void)user;
    if (from != ZLIB_FILEFUNC_SEEK_SET || offset > ((zip_sink *)sink)->bytes.count) return -1;
    ((zip_sink *)sink)->position = (size_t)offset;
    return 0;
}

static int has_failed(voidpf user, voidpf sink) {
    (void)user;
    return ((zip_sink *)sink)->arena->exhausted;
}

bool clv_can_zip(void) {
    return true;
}

/* The types of a date's members differ between minizip's versions, so it goes in as MS-DOS packs it. */
static uLong dos_date(clv_date date) {
    enum { FIRST_YEAR = 1980, YEARS = 128 };
    const uint32_t years = date.year - FIRST_YEAR < YEARS ? date.year - FIRST_YEAR : 0;
    return years << 25 | date.month << 21 | date.day << 16 | date.hour << 11 | date.minute << 5 |
           date.second / 2;
}

bool clv_zip(clv_arena *arena, const clv_zip_entry *entries, uint32_t count, clv_date date,
             clv_bytes *archive) {
    enum { DOS_FOLDER = 0x10 };
    zip_sink sink = {.arena = arena};
    zlib_filefunc64_def functions = {open_sink, NULL,       write_sink, tell_sink,
                                     seek_sink, has_failed, has_failed, &sink};
    zipFile zip = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &functions);
    bool done = zip != NULL;
    for (const clv_zip_entry *entry = entries; done && entry < entries + count; entry++) {
        const zip_fileinfo info = {.dosDate = dos_date(date),
                                   .external_fa = clv_name_ends(entry->path, "/") ? DOS_FOLDER : 0};
        const bool has_contents = entry->contents.count;
        done = zipOpenNewFileInZip(zip, entry->path, &info, NULL, 0, NULL, 0, NULL,
                                   has_contents ? Z_DEFLATED : 0, Z_DEFAULT_COMPRESSION) == ZIP_OK &&
               (!has_contents ||
                zipWriteInFileInZip(zip, entry->contents.at, entry->contents.count) == ZIP_OK) &&
               zipCloseFileInZip(zip) == ZIP_OK;
    }
    done = zip && zipClose(zip, NULL) == ZIP_OK && done;
    *archive = sink.bytes;
    return done;
}
