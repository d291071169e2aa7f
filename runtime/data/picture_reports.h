/* Says which pictures are missing, in one message however many they are. */
#ifndef CLV_DATA_PICTURE_REPORTS_H
#define CLV_DATA_PICTURE_REPORTS_H

#include "data/search.h"

/* Each name counts once. A few are listed, and more are counted by their folders. */
void clv_report_missing_pictures(const clv_data *data, clv_arena *scratch, const clv_names *names);

#endif
