#include "cli/commands/level_file.h"

#include "common/game_data.h"

clv_level *open_level(const char *path, const clv_compile_options *finding, clv_error *error) {
    clv_compile_options options = finding ? *finding : clv_compile_defaults();
    const clv_data_options game = data_options_of(&options);
    return clv_data_load_level(path, &game, error);
}

/* A Quake level has its own textures. */
bool find_looks(const clv_level *level, const clv_compile_options *finding, clv_looks **looks,
                clv_error *error) {
    *looks = NULL;
    if (clv_level_conventions(level).dialect == CLV_DIALECT_QUAKE) return true;
    clv_compile_options options = *finding;
    const clv_data_options game = data_options_of(&options);
    clv_data *data = clv_data_open(level, &game, error);
    if (data) *looks = clv_data_looks(data, error);
    clv_data_free(data);
    return *looks != NULL;
}

void free_looks(clv_looks *looks) {
    clv_looks_free(looks);
}
