#include "source/import/assimp.h"

#include "platform/os.h"
#include "support/jobs.h"

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <string.h>

/* Assimp reads the file through these, from memory. */
typedef struct {
    struct aiFile file;
    clv_span bytes;
    size_t at;
} open_file;

static size_t read_items(struct aiFile *file, char *out, size_t size, size_t count) {
    open_file *opened = (open_file *)file;
    const size_t left = size ? (opened->bytes.size - opened->at) / size : 0;
    if (count > left) count = left;
    if (count) memcpy(out, opened->bytes.data + opened->at, size * count);
    opened->at += size * count;
    return count;
}

static size_t tell_place(struct aiFile *file) {
    return ((open_file *)file)->at;
}

static size_t tell_size(struct aiFile *file) {
    return ((open_file *)file)->bytes.size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    open_file *opened = (open_file *)file;
    const size_t at = offset + (origin == aiOrigin_SET   ? 0
                                : origin == aiOrigin_CUR ? opened->at
                                                         : opened->bytes.size);
    if (at > opened->bytes.size) return aiReturn_FAILURE;
    opened->at = at;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_for_assimp(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    clv_import *import = (void *)io->UserData;
    const bool is_ours = strcmp(name, import->context->file) == 0;
    open_file *opened = is_ours ? CLV_ALLOC(import->arena, open_file, 1) : NULL;
    if (!opened) return NULL;
    *opened = (open_file){
        {.ReadProc = read_items, .TellProc = tell_place, .FileSizeProc = tell_size, .SeekProc = seek},
        import->bytes,
        0};
    return &opened->file;
}

static void close_for_assimp(struct aiFileIO *io, struct aiFile *file) {
    (void)io, (void)file;
}

#define FIND(name) ((CLV_TYPEOF(name) *)clv_os_library_function(CLV_ASSIMP_LIBRARY, #name))

bool clv_import_open(clv_import *import) {
    CLV_TYPEOF(aiImportFileEx) *read_file = FIND(aiImportFileEx);
    CLV_TYPEOF(aiGetErrorString) *last_error = FIND(aiGetErrorString);
    import->release = FIND(aiReleaseImport);
    if (!read_file || !last_error || !import->release)
        return CLV_REFUSE(import->context, 0, "meshes are read through Assimp, and %s cannot be loaded",
                          CLV_ASSIMP_LIBRARY);
    struct aiFileIO io = {open_for_assimp, close_for_assimp, (char *)import};
    bool done = true;
    /* Assimp keeps its last error in one place for all threads. */
    static clv_lock in_assimp;
    clv_acquire(&in_assimp);
    import->scene =
        read_file(import->context->file, aiProcess_Triangulate | aiProcess_ValidateDataStructure, &io);
    if (import->arena->exhausted)
        done = CLV_NO_MEMORY(import->context);
    else if (!import->scene || !import->scene->mRootNode)
        done = CLV_REFUSE(import->context, 0, "the model cannot be read: %s",
                          import->scene ? "it has no scene" : last_error());
    clv_release(&in_assimp);
    return done;
}

void clv_import_close(clv_import *import) {
    if (import->scene) import->release(import->scene);
    import->scene = NULL;
}
