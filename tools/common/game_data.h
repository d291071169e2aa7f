/* From the flags that say where a game's files are to the options of the library that finds them. */
#ifndef CLEAVE_COMMON_GAME_DATA_H
#define CLEAVE_COMMON_GAME_DATA_H

#include <cleave/compile.h>
#include <cleave/data.h>

/* Warnings and the files that are read go to the observer, so `options` must outlive the result. */
clv_data_options data_options_of(clv_compile_options *options);

#endif
