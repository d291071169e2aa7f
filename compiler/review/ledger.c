#include "review/ledger.h"

#include "base/text.h"
#include "support/encoding.h"

#include <string.h>

const char *clv_clash_kind_name(clv_clash_kind kind) {
    static const char *const names[] = {"hard", "duplicate", "clearance", "flicker"};
    return (size_t)kind < CLV_COUNT_OF(names) ? names[kind] : "";
}

const char *clv_clash_status_name(clv_clash_status status) {
    static const char *const names[] = {"new", "open", "approved", "resolved"};
    return (size_t)status < CLV_COUNT_OF(names) ? names[status] : "";
}

const clv_clash_element *clv_clash_other(const clv_clash_report *report, const clv_clash *clash) {
    const clv_clash_element *lead = report->items[clash->item].lead;
    if (clash->a == lead || clash->b == lead) return clash->a == lead ? clash->b : clash->a;
    return clv_element_identity(clash->b) == clv_element_identity(lead) ? clash->a : clash->b;
}

uint64_t clv_hash_text(const char *text) {
    return clv_hash_bytes(text, strlen(text));
}

uint64_t clv_element_identity(const clv_clash_element *element) {
    return clv_hash_text(element->line ? "" : *element->guid ? element->guid : element->name);
}

void clv_make_clash_id(uint64_t identity, uint32_t ordinal, char id[CLV_CLASH_ID_LENGTH + 1]) {
    const uint64_t bits = clv_hash_mix(clv_hash_mix(0, identity), ordinal);
    for (uint32_t i = 0; i < CLV_CLASH_ID_LENGTH; i++) id[i] = "0123456789abcdef"[bits >> 4 * i & 15];
    id[CLV_CLASH_ID_LENGTH] = '\0';
}

uint32_t clv_find_item(const clv_ledger *ledger, const char *id) {
    return clv_table_find(&ledger->item_ids, clv_hash_text(id));
}

uint32_t clv_add_item(clv_ledger *ledger, const char *id, const clv_clash_element *lead) {
    clv_clash_item item = {.lead = lead};
    memcpy(item.id, id, CLV_CLASH_ID_LENGTH);
    clv_arena *arena = &ledger->job->arena;
    return CLV_PUSH(arena, ledger->items, item) &&
                   clv_table_add(arena, &ledger->item_ids, clv_hash_text(id), ledger->items.count - 1)
               ? ledger->items.count - 1
               : CLV_NONE;
}

void clv_approve(clv_clash *clash) {
    clash->status = CLV_CLASH_APPROVED;
    clash->approval_lapsed = false;
    clash->approval = (clv_clash_approval){clash->kind, clash->distance, clash->region};
}

/* An id may be cut short, as long as it fits only one clash or item. */
static bool approve_by_id(clv_ledger *ledger, const char *request) {
    enum { SHORTEST = 4 };
    clv_clash_job *job = ledger->job;
    const size_t length = strcspn(request, "=");
    const char *id = clv_text_copy(&job->arena, request, length),
               *note = request[length] ? clv_as_utf8(&job->lasting, request + length + 1) : "";
    if (!id || !note) return CLV_NO_MEMORY(&job->context);
    const char *found = NULL;
    for (uint32_t i = 0; length >= SHORTEST && i < job->report.clash_count; i++) {
        clv_clash *clash = &job->clashes.at[i];
        const char *own = clv_name_starts(clash->id, id) ? clash->id : ledger->items.at[clash->item].id;
        if (!clv_name_starts(own, id)) continue;
        if (found && found != own)
            return CLV_REFUSE(&job->context, 0, "both %s and %s start with '%s'; give more of the id", found,
                              own, id);
        found = own;
        clv_approve(clash);
        if (*note) clash->note = note;
    }
    return found ||
           CLV_REFUSE(&job->context, 0,
                      "no clash or item that is still there has the id '%s', so it cannot be approved", id);
}

bool clv_approve_clashes(clv_ledger *ledger) {
    const clv_clash_options *options = ledger->job->options;
    for (uint32_t i = 0; i < options->approve_count; i++)
        if (!approve_by_id(ledger, options->approve[i])) return false;
    return true;
}
