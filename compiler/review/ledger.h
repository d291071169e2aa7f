/* What a review keeps track of, from the earlier report to the items of this one. Its steps are in order. */
#ifndef CLV_REVIEW_LEDGER_H
#define CLV_REVIEW_LEDGER_H

#include "base/table.h"
#include "clash/job.h"

typedef CLV_ARRAY(clv_clash_item) clv_clash_items;

typedef struct {
    clv_clash_job *job;

    /* The earlier report, less what was resolved by then. A clash's `item` is in `items`. */
    clv_clashes earlier;
    clv_clash_model earlier_frame; /* no scale where it does not say */
    uint32_t earlier_model_count;

    clv_clash_items items; /* those of the earlier report come first */
    clv_table item_ids;    /* by a hash of the id */
} clv_ledger;

bool clv_read_earlier(clv_ledger *ledger);

/* Gives each clash its id and status, and the item that it had or else CLV_NONE. Those that are resolved join
 * the end of the job's clashes. */
bool clv_follow_clashes(clv_ledger *ledger);

/* Gives the rest their items. */
bool clv_group_clashes(clv_ledger *ledger);

/* Applies the options' approvals. Fails at an id that nothing has. */
bool clv_approve_clashes(clv_ledger *ledger);

/* Completes the report. */
bool clv_list_items(clv_ledger *ledger);

/* ---- identities ---- */

/* What an element keeps when it is exported again: its GUID, or else its name. Several may share one, and all
 * brushes do, since their lines shift. */
uint64_t clv_element_identity(const clv_clash_element *element);

uint64_t clv_hash_text(const char *text);

/* The id of the thing that has this place among those with one identity. */
void clv_make_clash_id(uint64_t identity, uint32_t ordinal, char id[CLV_CLASH_ID_LENGTH + 1]);

/* The item with an id, or CLV_NONE. */
uint32_t clv_find_item(const clv_ledger *ledger, const char *id);

/* CLV_NONE when memory runs out. */
uint32_t clv_add_item(clv_ledger *ledger, const char *id, const clv_clash_element *lead);

/* Approves a clash as it is. */
void clv_approve(clv_clash *clash);

#endif
