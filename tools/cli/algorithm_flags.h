/* The names of splitters on the command line. */
#ifndef CLEAVE_ALGORITHM_FLAGS_H
#define CLEAVE_ALGORITHM_FLAGS_H

#define SPLITTER_HELP "default[:WEIGHT=X]..., first, random[:SEED], fewest, balanced or axial"

/* A flag's `take`, for a clv_split_options. */
const char *take_splitter(void *options, const char *value);

#endif
