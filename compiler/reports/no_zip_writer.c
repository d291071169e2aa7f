#include "reports/zip_writer.h"

#ifndef CLV_HAS_MINIZIP
bool clv_can_zip(void) {
    return false;
}

bool clv_zip(clv_arena *arena, const clv_zip_entry *entries, uint32_t count, clv_date date,
             clv_bytes *archive) {
    (void)arena, (void)entries, (void)count, (void)date, (void)archive;
    return false;
}
#endif
