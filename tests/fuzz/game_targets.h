/* The targets for a game's archives, pictures and entities. */
#ifndef FUZZ_GAME_TARGETS_H
#define FUZZ_GAME_TARGETS_H

#include "fuzz/targets.h"

bool run_archive(clv_span input);
bool run_game_picture(clv_span input);
bool run_movers(clv_span input);

file_bytes archive_seed(uint32_t index);
file_bytes game_picture_seed(uint32_t index);
file_bytes movers_seed(uint32_t index);

#endif
