/* Makes a zip archive in memory, through minizip. no_zip_writer.c stands in where a build has none. */
#ifndef CLV_REPORTS_ZIP_WRITER_H
#define CLV_REPORTS_ZIP_WRITER_H

#include "base/array.h"

/* In UTC. Months and days count from 1. */
typedef struct {
    uint32_t year, month, day, hour, minute, second;
} clv_date;

typedef struct {
    const char *path; /* a folder's ends with a slash */
    clv_bytes contents;
} clv_zip_entry;

bool clv_can_zip(void);

/* False when memory runs out. */
bool clv_zip(clv_arena *arena, const clv_zip_entry *entries, uint32_t count, clv_date date,
             clv_bytes *archive);

#endif
