/* Trying one pattern on the corpus before it is put in a pack. */
#ifndef TC_TRIAL_H
#define TC_TRIAL_H

#include "analyze/detect/caveats.h"
#include "analyze/detect/phrases.h"
#include "analyze/stats/rate.h"

/* The pattern, and what a rule would say around it. NULL leaves a pack's default. */
typedef struct {
    const char *pattern;
    const char *reads; /* places with commas between them */
    const char *scope, *text;
    const char *words; /* a pack whose word lists the pattern may name */
    bool substring;
} tc_trial_rule;

/* A pack of that one rule, whose findings gate at every severity. */
tc_status tc_trial_detector(tc_detector **out, const tc_trial_rule *rule, tc_error *err);

typedef struct {
    const tc_snapshot *snapshot;
    tc_rate hit; /* subjects */
    size_t tools, findings;
    tc_caveats caveats;
} tc_trial_snapshot;

/* Start it as {0}. Choose from `phrases` after the last snapshot. */
typedef struct {
    tc_trial_snapshot *snapshots;
    size_t count, cap;
    tc_phrases phrases; /* each subject counts once, in the first snapshot where it is hit */
    tc_map hit_subjects;
} tc_trial;

tc_status tc_trial_add(tc_trial *trial, const tc_scope *scope, tc_detector *detector,
                       tc_error *err);
void tc_trial_free(tc_trial *trial);

#endif
