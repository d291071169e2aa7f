/* Which pairs of elements count: the sets that are checked, and the rules that ignore. */
#ifndef CLV_CLASH_CHOICE_H
#define CLV_CLASH_CHOICE_H

#include "clash/job.h"

enum { CLV_THESE = 1, CLV_THOSE = 2 };

/* Fills in the job's sets. One that is not given has every element. Fails where one is empty. */
bool clv_fill_clash_sets(clv_clash_job *job);

/* Whether the sets ask for a pair of the job's elements, either way round. */
bool clv_pair_is_checked(const clv_clash_job *job, const clv_clash_element *a, const clv_clash_element *b);

/* Whether only elements of different models are checked against each other. */
bool clv_checks_between_models(const clv_clash_job *job);

/* Once the rules have been applied. Each element is the job's, or an earlier report's with no model. */
bool clv_pair_is_ignored(const clv_clash_job *job, const clv_clash_element *a, const clv_clash_element *b);

/* Drops the clashes that a rule covers, and warns of rules that name nothing. */
bool clv_apply_clash_rules(clv_clash_job *job);

#endif
