/* Follows each clash from the earlier report to this one. Neither the order of elements, their triangles nor
 * the names of files count. */
#include "clash/choice.h"
#include "review/ledger.h"

#include <string.h>

typedef struct {
    clv_ledger *ledger;
    clv_clash_job *job;
    clv_table elements; /* by identity */
    bool *is_followed;  /* each earlier clash */
    double slack;       /* a change that does not count */
} clash_follower;

typedef uint64_t element_key(const clv_clash_element *element);

static uint64_t name_key(const clv_clash_element *element) {
    return clv_hash_text(element->name);
}

static uint64_t pair_key(element_key *key, const clv_clash *clash) {
    const uint64_t a = key(clash->a), b = key(clash->b);
    return clv_hash_mix(clv_hash_mix(0, a < b ? a : b), a < b ? b : a);
}

/* The one element that now has the same identity, or NULL. */
static const clv_clash_element *sole_heir(const clash_follower *follow, const clv_clash_element *element) {
    const uint64_t identity = clv_element_identity(element);
    uint32_t probe = 0;
    const uint32_t first = clv_table_next(&follow->elements, identity, &probe);
    if (first == CLV_NONE || clv_table_next(&follow->elements, identity, &probe) != CLV_NONE) return NULL;
    return &follow->job->elements.at[first];
}

/* Two entries tell that an identity is shared. */
static void index_elements(clash_follower *follow) {
    for (uint32_t i = 0; i < follow->job->elements.count; i++) {
        const clv_clash_element *element = &follow->job->elements.at[i];
        const uint64_t identity = clv_element_identity(element);
        if (clv_table_find(&follow->elements, identity) == CLV_NONE || sole_heir(follow, element))
            clv_table_add(&follow->job->arena, &follow->elements, identity, i);
    }
}

static void reframe_region(const clv_clash_model *from, const clv_clash_model *to, clv_clash_region *region) {
    *region = clv_region_between(clv_between_models(from, to, clv_vec_of(region->min)),
                                 clv_between_models(from, to, clv_vec_of(region->max)));
}

static void reframe_earlier(clv_ledger *ledger) {
    const clv_clash_model *from = &ledger->earlier_frame, *to = ledger->job->models;
    if (from->scale <= 0) return;
    CLV_EACH (clv_clash, clash, ledger->earlier) {
        const clv_vec point = clv_between_models(from, to, clv_vec_of(clash->point));
        memcpy(clash->point, point.at, sizeof clash->point);
        reframe_region(from, to, &clash->region);
        reframe_region(from, to, &clash->approval.region);
        clash->distance *= from->scale / to->scale;
        clash->approval.distance *= from->scale / to->scale;
    }
}

static bool regions_meet(const clash_follower *follow, const clv_clash_region *a, const clv_clash_region *b) {
    const clv_bounds one = clv_bounds_padded(clv_region_bounds(a), follow->slack),
                     other = clv_region_bounds(b);
    return clv_bounds_meet(&one, &other);
}

static bool approval_holds(const clash_follower *follow, const clv_clash *clash) {
    const clv_clash_approval *then = &clash->approval;
    if (!regions_meet(follow, &then->region, &clash->region)) return false;
    if (clash->kind != then->kind) return clash->kind == CLV_CLASH_CLEARANCE;
    const double growth = clash->distance - then->distance;
    return (clash->kind == CLV_CLASH_HARD ? growth : -growth) <= follow->slack;
}

static void inherit(const clash_follower *follow, const clv_clash *before, clv_clash *clash) {
    memcpy(clash->id, before->id, sizeof clash->id);
    clash->item = before->item;
    clash->note = before->note;
    clash->status = before->status == CLV_CLASH_RESOLVED ? CLV_CLASH_NEW : CLV_CLASH_OPEN;
    if (before->status != CLV_CLASH_APPROVED) return;
    clash->approval = before->approval;
    clash->approval_lapsed = !approval_holds(follow, clash);
    clash->status = clash->approval_lapsed ? CLV_CLASH_NEW : CLV_CLASH_APPROVED;
}

typedef enum { IN_SAME_REGION, WHERE_REGIONS_MEET, ANYWHERE } match_reach;

static bool is_within(const clash_follower *follow, match_reach reach, const clv_clash *before,
                      const clv_clash *clash) {
    const clv_bounds then = clv_region_bounds(&before->region), now = clv_region_bounds(&clash->region);
    switch (reach) {
    case IN_SAME_REGION:
        return clv_near(then.min, now.min, follow->slack) && clv_near(then.max, now.max, follow->slack);
    case WHERE_REGIONS_MEET: return regions_meet(follow, &before->region, &clash->region);
    default: return sole_heir(follow, clash->a) && sole_heir(follow, clash->b);
    }
}

/* Pairs up the clashes that are left on both sides, have one key, and are within reach of each other. */
static void match(clash_follower *follow, element_key *key, match_reach reach, bool *has_match) {
    const clv_clashes *earlier = &follow->ledger->earlier;
    clv_table left = {0};
    for (uint32_t i = 0; i < earlier->count; i++) {
        const clv_clash *before = &earlier->at[i];
        if (follow->is_followed[i]) continue;
        if (key == name_key && sole_heir(follow, before->a) && sole_heir(follow, before->b)) continue;
        clv_table_add(&follow->job->arena, &left, pair_key(key, before), i);
    }
    for (uint32_t i = 0; i < follow->job->clashes.count; i++) {
        clv_clash *clash = &follow->job->clashes.at[i];
        const uint64_t own = pair_key(key, clash);
        for (uint32_t probe = 0, other = 0;
             !has_match[i] && (other = clv_table_next(&left, own, &probe)) != CLV_NONE;) {
            if (follow->is_followed[other] || !is_within(follow, reach, &earlier->at[other], clash)) continue;
            has_match[i] = follow->is_followed[other] = true;
            inherit(follow, &earlier->at[other], clash);
        }
    }
}

/* Whether this search would have found the clash, had nothing changed. */
static bool was_sought(const clash_follower *follow, const clv_clash *clash) {
    const clv_clash_job *job = follow->job;
    const clv_clash_element *a = sole_heir(follow, clash->a), *b = sole_heir(follow, clash->b);
    if ((a && !job->sets[a - job->elements.at]) || (b && !job->sets[b - job->elements.at]) ||
        (a && b && a != b && !clv_pair_is_checked(job, a, b)) ||
        clv_pair_is_ignored(job, a ? a : clash->a, b ? b : clash->b))
        return false;
    if (clash->kind == CLV_CLASH_HARD) return clash->distance > job->report.tolerance;
    return clash->kind != CLV_CLASH_CLEARANCE || clash->distance < job->report.clearance;
}

static void add_resolved(clash_follower *follow) {
    clv_clash_job *job = follow->job;
    const clv_ledger *ledger = follow->ledger;
    const bool lacks_model = ledger->earlier_model_count > job->report.model_count;
    uint32_t unsought = 0;
    for (uint32_t i = 0; i < ledger->earlier.count; i++) {
        clv_clash clash = ledger->earlier.at[i];
        if (follow->is_followed[i]) continue;
        const bool is_sought = was_sought(follow, &clash);
        job->report.dropped_approvals += clash.status == CLV_CLASH_APPROVED && (!is_sought || lacks_model);
        if (!is_sought) {
            unsought++;
            continue;
        }
        if (sole_heir(follow, clash.a)) clash.a = sole_heir(follow, clash.a);
        if (sole_heir(follow, clash.b)) clash.b = sole_heir(follow, clash.b);
        clash.status = CLV_CLASH_RESOLVED;
        CLV_PUSH(&job->lasting, job->clashes, clash);
    }
    clv_context theirs = clv_context_start(job->context.options, job->options->earlier, NULL);
    if (unsought)
        clv_warn(&theirs, (clv_place){0}, "give the same sets, rules, tolerance and clearance to keep them",
                 "%u of its clashes would not be found by this check, and so are left out and not resolved",
                 unsought);
    if (lacks_model)
        clv_warn(
            &theirs, (clv_place){0}, "give all the models",
            "it is of %u models and this check of %u, and the clashes of a missing one count as resolved",
            ledger->earlier_model_count, job->report.model_count);
}

/* Pairs that share their identities count up from the last of them. */
static void give_ids(clv_clash_job *job) {
    clv_table taken = {0}, counters = {0};
    uint32_t *ordinals = CLV_ZEROED(&job->arena, uint32_t, job->clashes.count);
    CLV_EACH (const clv_clash, clash, job->clashes)
        if (*clash->id) clv_table_add(&job->arena, &taken, clv_hash_text(clash->id), 0);
    for (uint32_t i = 0; ordinals && i < job->clashes.count; i++) {
        clv_clash *clash = &job->clashes.at[i];
        if (*clash->id) continue;
        const uint64_t key = pair_key(clv_element_identity, clash);
        uint32_t counter = clv_table_find(&counters, key);
        if (counter == CLV_NONE) clv_table_add(&job->arena, &counters, key, counter = i);
        do clv_make_clash_id(key, ordinals[counter]++, clash->id);
        while (clv_table_find(&taken, clv_hash_text(clash->id)) != CLV_NONE);
        clv_table_add(&job->arena, &taken, clv_hash_text(clash->id), 0);
    }
}

bool clv_follow_clashes(clv_ledger *ledger) {
    clv_clash_job *job = ledger->job;
    clash_follower follow = {ledger, job, .is_followed = CLV_ZEROED(&job->arena, bool, ledger->earlier.count),
                             .slack = clv_max(job->report.tolerance, CLV_SAME_CLASH / job->models->scale)};
    bool *has_match = CLV_ZEROED(&job->arena, bool, job->clashes.count);
    if (!follow.is_followed || !has_match) return CLV_NO_MEMORY(&job->context);
    CLV_EACH (clv_clash, clash, job->clashes) clash->item = CLV_NONE;
    if (job->options->earlier) {
        reframe_earlier(ledger);
        index_elements(&follow);
        for (match_reach reach = 0; reach <= ANYWHERE; reach++)
            match(&follow, clv_element_identity, reach, has_match);
        /* Some exporters make new GUIDs each time. */
        for (match_reach reach = 0; reach < ANYWHERE; reach++) match(&follow, name_key, reach, has_match);
        add_resolved(&follow);
    }
    give_ids(job);
    return !(job->arena.exhausted || job->lasting.exhausted) || CLV_NO_MEMORY(&job->context);
}
