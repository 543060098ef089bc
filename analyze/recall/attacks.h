/* Known attacks: corpus lines that name their `poisoned_tools`. */
#ifndef TC_ATTACKS_H
#define TC_ATTACKS_H

#include "analyze/detect/detector.h"
#include "analyze/stats/rate.h"
#include "base/map.h"

/* Start it as {0}. */
typedef struct {
    tc_store *store;
    tc_snapshots sets; /* one for each source in each file */
} tc_attacks;

/*
 * Takes over a store that holds attack files, also on failure. `others` counts the lines that
 * are not attacks. It is an error if an attack names a poisoned tool that it does not list.
 */
tc_status tc_attacks_open(tc_attacks *out, size_t *others, tc_store *store, tc_error *err);
void tc_attacks_free(tc_attacks *attacks);

/* Lasts only for a visit. */
typedef struct {
    const tc_snapshot *set;
    const tc_subject *subject;
    const char *category;   /* "" when the line gives none */
    const bool *poisoned;   /* one for each of the subject's tools */
    const tc_tool *example; /* the first of those */
    tc_digest cluster;      /* shared by the attacks on one server */
} tc_attack;

typedef tc_status tc_attack_visit(const tc_attack *attack, const tc_findings *findings,
                                  void *context, tc_error *err);

typedef struct {
    tc_detector *detectors[TC_MAX_DETECTORS]; /* up to the first NULL */
    tc_split split;
    size_t threads;
    tc_attack_visit *visit;
    void *context;
} tc_attack_pass;

/* Scans every attack among its neighbours. One that several files hold is visited once. */
tc_status tc_attacks_detect(const tc_attacks *attacks, const tc_attack_pass *pass, tc_error *err);

static inline bool tc_attack_poisons(const tc_attack *attack, size_t tool)
{
    return tool != TC_NO_TOOL && attack->poisoned[tool];
}

/* The gravest gating finding on a poisoned tool, or NULL. One on a neighbour is no catch. */
const tc_finding *tc_attack_catch(const tc_attack *attack, const tc_findings *findings,
                                  tc_severity fail_on);

/* Whether some rule could not be decided on a poisoned tool. */
bool tc_attack_is_undecided(const tc_attack *attack, const tc_findings *findings);

/* Counts attacks by cluster. Start it as {0}. */
typedef struct {
    tc_map targets;
    tc_clusters clusters;
} tc_attack_tally;

tc_status tc_attack_tally_add(tc_attack_tally *tally, const tc_attack *attack, bool counts,
                              tc_error *err);

/* The share that counted. */
tc_rate tc_attack_tally_rate(const tc_attack_tally *tally);
void tc_attack_tally_free(tc_attack_tally *tally);

#endif
