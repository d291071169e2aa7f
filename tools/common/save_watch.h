/* Tells when a file has been saved, from its stamp (clv_file_stamp) at one look after another. */
#ifndef CLEAVE_COMMON_SAVE_WATCH_H
#define CLEAVE_COMMON_SAVE_WATCH_H

#include <stdbool.h>
#include <stdint.h>

/* Both start as the file's stamp from before it was first read. */
typedef struct {
    uint64_t taken, last_seen;
} save_watch;

/* True once for each save. An editor may write a file in pieces, or remove it and write another, so a new
 * stamp counts only when it has held from one look to the next. */
static inline bool save_has_settled(save_watch *watch, uint64_t stamp) {
    const bool settled = stamp && stamp != watch->taken && stamp == watch->last_seen;
    watch->last_seen = stamp;
    if (settled) watch->taken = stamp;
    return settled;
}

#endif
