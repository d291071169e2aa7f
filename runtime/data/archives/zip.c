#include "data/archives/zip.h"

#include "base/text.h"
#include "platform/os.h"

#include <errno.h>
#include <string.h>
#include <unzip.h>

/* Deflate can do no better, so an entry that claims to is damaged. */
enum { MAX_RATIO = 1032 };

enum { ENCRYPTED = 1, STORED = 0 };

/* minizip opens files through these, so that a path is UTF-8 on every system. It reads its records a byte at
 * a time and seeks before each, so they come from a window on the file. */
typedef struct {
    FILE *file;
    uint64_t size, position;
    uint64_t window_start;
    size_t window_size;
    uint8_t window[4096];
} zip_stream;

static voidpf open_stream(voidpf user, const void *path, int mode) {
    (void)mode;
    zip_stream *in = user;
    clv_os_file_status status;
    if (!clv_os_status(path, &status) || status.kind != CLV_OS_FILE || status.size >= INT32_MAX) return NULL;
    in->size = status.size;
    in->file = clv_os_open(path, "rb");
    return in->file ? in : NULL;
}

static size_t read_from_file(const zip_stream *in, void *out, size_t size) {
    return fseek(in->file, (long)in->position, SEEK_SET) == 0 ? fread(out, 1, size, in->file) : 0;
}

static uLong read_stream(voidpf user, voidpf stream, void *out, uLong size) {
    (void)user;
    zip_stream *in = stream;
    size_t count = 0;
    if (size > sizeof in->window) {
        count = read_from_file(in, out, size);
    } else {
        if (in->position < in->window_start || in->position + size > in->window_start + in->window_size) {
            in->window_start = in->position;
            in->window_size = read_from_file(in, in->window, sizeof in->window);
        }
        const size_t skipped = (size_t)(in->position - in->window_start), left = in->window_size - skipped;
        count = size < left ? size : left;
        memcpy(out, in->window + skipped, count);
    }
    in->position += count;
    return (uLong)count;
}

static ZPOS64_T tell_stream(voidpf user, voidpf stream) {
    (void)user;
    return ((zip_stream *)stream)->position;
}

static long seek_stream(voidpf user, voidpf stream, ZPOS64_T offset, int origin) {
    (void)user;
    zip_stream *in = stream;
    const uint64_t from = origin == ZLIB_FILEFUNC_SEEK_CUR   ? in->position
                          : origin == ZLIB_FILEFUNC_SEEK_END ? in->size
                                                             : 0;
    if (offset > in->size - from) return -1;
    in->position = from + offset;
    return 0;
}

static int close_stream(voidpf user, voidpf stream) {
    (void)user;
    return fclose(((zip_stream *)stream)->file);
}

/* Asked after a short read, which is always a fault here. */
static int stream_failed(voidpf user, voidpf stream) {
    (void)user, (void)stream;
    return 1;
}

static unzFile open_zip(const char *path, zip_stream *in) {
    zlib_filefunc64_def functions = {.zopen64_file = open_stream,
                                     .zread_file = read_stream,
                                     .ztell64_file = tell_stream,
                                     .zseek64_file = seek_stream,
                                     .zclose_file = close_stream,
                                     .zerror_file = stream_failed,
                                     .opaque = in};
    errno = 0;
    return unzOpen2_64(path, &functions);
}

/* minizip fails alike where a file is damaged and where its malloc does. */
static const char *unless_out_of_memory(const char *fault) {
    return fault && errno == ENOMEM ? "out of memory" : fault;
}

static const char *add_entry(clv_arena *arena, unzFile zip, uint64_t file_size, clv_archive *archive) {
    unz_file_info64 info;
    if (unzGetCurrentFileInfo64(zip, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        info.compressed_size > file_size || info.uncompressed_size / MAX_RATIO > info.compressed_size)
        return "its directory is damaged";
    char *name = CLV_ZEROED(arena, char, info.size_filename + 1);
    if (!name || unzGetCurrentFileInfo64(zip, NULL, name, info.size_filename, NULL, 0, NULL, 0) != UNZ_OK)
        return "its directory is damaged";
    const uint32_t size = info.uncompressed_size < UINT32_MAX ? (uint32_t)info.uncompressed_size : UINT32_MAX;
    CLV_PUSH(
        arena, archive->entries,
        (clv_archive_entry){clv_tidy_entry_name(name), CLV_ENTRY_OTHER, (uint32_t)unzGetOffset64(zip), size});
    return NULL;
}

static const char *read_entries(clv_arena *arena, unzFile zip, uint64_t file_size, clv_archive *archive) {
    unz_global_info64 whole;
    _Static_assert(CLV_MAX_ARCHIVE_ENTRIES == 1048576, "the message names it");
    if (unzGetGlobalInfo64(zip, &whole) != UNZ_OK || whole.number_entry > CLV_MAX_ARCHIVE_ENTRIES)
        return "its directory is damaged, or over the limit of 1048576 entries";
    for (uint32_t i = 0; i < whole.number_entry; i++) {
        if ((i ? unzGoToNextFile(zip) : unzGoToFirstFile(zip)) != UNZ_OK) return "its directory is damaged";
        const char *fault = add_entry(arena, zip, file_size, archive);
        if (fault) return fault;
    }
    return NULL;
}

const char *clv_zip_open(clv_arena *arena, const char *path, clv_archive *archive) {
    *archive = (clv_archive){.path = path};
    zip_stream in = {0};
    unzFile zip = open_zip(path, &in);
    if (!zip)
        return unless_out_of_memory(in.file ? "it is cut off, or not a zip file"
                                            : "it is unreadable, or over the limit of 2 GiB");
    const char *fault = read_entries(arena, zip, in.size, archive);
    unzClose(zip);
    clv_archive_index(arena, archive);
    return fault;
}

static const char *unpack(unzFile zip, const clv_archive_entry *entry, uint8_t *out) {
    unz_file_info64 info;
    if (unzSetOffset64(zip, entry->offset) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        info.uncompressed_size != entry->size)
        return "its archive has changed";
    if (info.flag & ENCRYPTED) return "it is encrypted";
    if (info.compression_method != STORED && info.compression_method != Z_DEFLATED)
        return "it is packed by a method other than deflate";
    if (unzOpenCurrentFile(zip) != UNZ_OK || unzReadCurrentFile(zip, out, entry->size) != (int)entry->size)
        return "it is cut off or damaged";
    return unzCloseCurrentFile(zip) == UNZ_OK ? NULL : "it is damaged: its checksum is wrong";
}

const char *clv_zip_read(const clv_archive *archive, const clv_archive_entry *entry, uint8_t *out) {
    zip_stream in = {0};
    unzFile zip = open_zip(archive->path, &in);
    if (!zip) return unless_out_of_memory("its archive is gone or has changed");
    const char *fault = unless_out_of_memory(unpack(zip, entry, out));
    unzClose(zip);
    return fault;
}
