/* For a build without libcleave_data. */
#include "cli/commands/level_file.h"
#include "common/say.h"

clv_level *open_level(const char *path, const clv_compile_options *finding, clv_error *error) {
    (void)finding;
    return clv_level_load(path, error);
}

bool find_looks(const clv_level *level, const clv_compile_options *finding, clv_looks **looks,
                clv_error *error) {
    (void)finding;
    (void)error;
    *looks = NULL;
    if (clv_level_conventions(level).dialect != CLV_DIALECT_QUAKE)
        say("cleave: warning: this build reads no game's files, so a texture that the level lacks is a "
            "checker\n");
    return true;
}

void free_looks(clv_looks *looks) {
    (void)looks;
}
