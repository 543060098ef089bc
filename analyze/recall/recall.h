/* The share of known attacks that a detector catches. */
#ifndef TC_RECALL_H
#define TC_RECALL_H

#include "analyze/recall/attacks.h"

/* The attacks of one category of one set, of a whole set, or of all sets. */
typedef struct {
    const char *set, *category; /* NULL: all */
    tc_rate caught;             /* a floor if a rule that could not run might catch more */
    size_t undecided;           /* misses that could not be scanned in full */
    size_t unmeasured;          /* attacks that no gating rule could run on, left out of `caught` */

    tc_attack_tally tally;
    bool floor;
} tc_recall_group;

typedef struct {
    const char *set, *category, *name, *url; /* `url` may be NULL */
    tc_str tool, description;
    bool undecided;
    const char *near_code; /* of the gravest finding on the tool that does not gate; or NULL */
    tc_severity near_severity;
} tc_miss;

/* Set the first two members, and the rest to zero. It borrows from the attacks and the detector. */
typedef struct {
    tc_detector *detector;
    tc_severity fail_on;

    tc_recall_group *groups; /* when finished: all, then each set followed by its categories */
    size_t group_count, group_cap;
    tc_miss *misses;
    size_t miss_count, miss_cap;
    bool unconfirmed; /* an external scanner did not confirm its coverage */

    tc_map index;
    tc_arena arena;
} tc_recall;

/* Scans the attacks and finishes the result. */
tc_status tc_recall_measure(tc_recall *recall, const tc_attacks *attacks, tc_split split,
                            size_t threads, tc_error *err);

/* The same for several results that share a detector, such as one a severity, in one scan. */
tc_status tc_recalls_measure(tc_recall *recalls, size_t count, const tc_attacks *attacks,
                             tc_split split, size_t threads, tc_error *err);

/* The same in steps, for a pass that has several detectors. */
tc_status tc_recall_add(tc_recall *recall, const tc_attack *attack, const tc_findings *findings,
                        tc_error *err);
tc_status tc_recall_finish(tc_recall *recall, tc_error *err);

void tc_recall_free(tc_recall *recall);

#endif
