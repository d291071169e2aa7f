/* Groups clashes into items. A clash stays in the item that it had. Any other goes to the item that one of
 * its elements leads, or else to whichever of them has more clashes. */
#include "review/ledger.h"

#include <string.h>

typedef struct {
    clv_ledger *ledger;
    clv_clash_job *job;
    uint32_t *item_led; /* by each element, plus 1 */
    uint32_t *degrees;  /* how many clashes with no item each is in */
} clash_grouper;

/* CLV_NONE for one that only the earlier report knows. */
static uint32_t index_of(const clash_grouper *group, const clv_clash_element *element) {
    return element->model == CLV_NONE ? CLV_NONE : (uint32_t)(element - group->job->elements.at);
}

static uint32_t item_led_by(const clash_grouper *group, const clv_clash_element *element) {
    return element->model == CLV_NONE ? CLV_NONE : group->item_led[index_of(group, element)] - 1;
}

static void make_lead(clash_grouper *group, const clv_clash_element *element, uint32_t item) {
    group->ledger->items.at[item].lead = element;
    if (element->model != CLV_NONE) group->item_led[index_of(group, element)] = item + 1;
}

/* Of two that are alike, the pipe leads and not the wall. */
static const clv_clash_element *better_lead(const clash_grouper *group, const clv_clash *clash) {
    const clv_clash_element *both[2] = {clash->a, clash->b};
    double degrees[2] = {0}, sizes[2];
    for (uint32_t i = 0; i < 2; i++) {
        const clv_bounds bounds = clv_widen_box(both[i]->bounds);
        const clv_vec size = clv_bounds_size(&bounds);
        if (both[i]->model != CLV_NONE) degrees[i] = group->degrees[index_of(group, both[i])];
        sizes[i] = size.x * size.y + size.y * size.z + size.z * size.x;
    }
    if (degrees[0] != degrees[1]) return both[degrees[1] > degrees[0]];
    if (sizes[0] > 2 * sizes[1] || sizes[1] > 2 * sizes[0]) return both[sizes[1] < sizes[0]];
    return both[clv_element_identity(both[1]) < clv_element_identity(both[0])];
}

/* An earlier item's lead is found again through the first of its clashes that has it. */
static void find_earlier_leads(clash_grouper *group) {
    CLV_EACH (const clv_clash, clash, group->job->clashes) {
        const clv_clash_element *lead =
            clash->item == CLV_NONE ? NULL : group->ledger->items.at[clash->item].lead;
        if (!lead || lead->model != CLV_NONE) continue;
        const uint64_t identity = clv_element_identity(lead);
        const bool is_b =
            clv_element_identity(clash->a) != identity &&
            (clv_element_identity(clash->b) == identity || strcmp(clash->a->name, lead->name) != 0);
        make_lead(group, is_b ? clash->b : clash->a, clash->item);
    }
}

/* Its id comes from its lead, so that a report with no earlier one gives the same. An earlier item with that
 * id serves again if it has lost its lead. */
static uint32_t start_item(clash_grouper *group, const clv_clash_element *lead) {
    char id[CLV_CLASH_ID_LENGTH + 1];
    for (uint32_t ordinal = 0;; ordinal++) {
        clv_make_clash_id(clv_element_identity(lead), ordinal, id);
        uint32_t item = clv_find_item(group->ledger, id);
        if (item != CLV_NONE && group->ledger->items.at[item].lead->model != CLV_NONE) continue;
        if (item == CLV_NONE) item = clv_add_item(group->ledger, id, lead);
        if (item != CLV_NONE) make_lead(group, lead, item);
        return item;
    }
}

bool clv_group_clashes(clv_ledger *ledger) {
    clv_clash_job *job = ledger->job;
    clash_grouper group = {ledger, job, CLV_ZEROED(&job->arena, uint32_t, job->elements.count),
                           CLV_ZEROED(&job->arena, uint32_t, job->elements.count)};
    if (job->arena.exhausted) return CLV_NO_MEMORY(&job->context);
    find_earlier_leads(&group);
    CLV_EACH (clv_clash, clash, job->clashes) {
        if (clash->item == CLV_NONE) clash->item = item_led_by(&group, clash->a);
        if (clash->item == CLV_NONE) clash->item = item_led_by(&group, clash->b);
        if (clash->item != CLV_NONE) continue;
        if (clash->a->model != CLV_NONE) group.degrees[index_of(&group, clash->a)]++;
        if (clash->b->model != CLV_NONE) group.degrees[index_of(&group, clash->b)]++;
    }
    CLV_EACH (clv_clash, clash, job->clashes) {
        if (clash->item != CLV_NONE) continue;
        const clv_clash_element *lead = better_lead(&group, clash);
        clash->item = item_led_by(&group, lead);
        if (clash->item == CLV_NONE) clash->item = start_item(&group, lead);
        if (clash->item == CLV_NONE) return CLV_NO_MEMORY(&job->context);
    }
    return true;
}

/* Taking the clashes by status puts both the items and each one's clashes in order. */
bool clv_list_items(clv_ledger *ledger) {
    clv_clash_job *job = ledger->job;
    clv_clash_report *report = &job->report;
    const uint32_t count = job->clashes.count;
    uint32_t *places = CLV_ZEROED(&job->arena, uint32_t, ledger->items.count); /* in the report, plus 1 */
    uint32_t *starts = CLV_ALLOC(&job->arena, uint32_t, ledger->items.count);
    clv_clash_item *items = CLV_ALLOC(&job->lasting, clv_clash_item, ledger->items.count);
    const clv_clash **members = CLV_ALLOC(&job->lasting, const clv_clash *, count);
    if (!places || !starts || !items || !members) return CLV_NO_MEMORY(&job->context);
    CLV_EACH (const clv_clash, clash, job->clashes) ledger->items.at[clash->item].clash_count++;
    uint32_t used = 0;
    for (clv_clash_status status = 0; status <= CLV_CLASH_RESOLVED; status++) {
        CLV_EACH (clv_clash, clash, job->clashes) {
            if (clash->status != status) continue;
            const uint32_t own = clash->item;
            if (!places[own]) {
                clv_clash_item *item = &items[report->item_count];
                *item = ledger->items.at[own];
                item->status = status;
                item->clashes = members + used;
                places[own] = ++report->item_count;
                starts[own] = used;
                used += item->clash_count;
            }
            members[starts[own]++] = clash;
            clash->item = places[own] - 1;
            report->status_counts[status]++;
        }
    }
    report->items = items;
    report->clashes = job->clashes.at;
    report->resolved = count ? job->clashes.at + report->clash_count : NULL;
    return true;
}
