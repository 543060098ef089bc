/* Published figures, as data/claims/ and users' files state them. */
#ifndef TC_CLAIMS_H
#define TC_CLAIMS_H

#include "analyze/detect/detector.h"

typedef enum {
    TC_FIGURE_GATED,
    TC_FIGURE_ANNOTATED,
    TC_FIGURE_BEHIND_AUTHENTICATION,
    TC_FIGURE_MONEY_DROPPED,
    TC_FIGURE_MONEY_NAMES_ON_ONE_SERVER,
    /* The rest are counts, not shares. */
    TC_FIGURE_MONEY_NAMES,
    TC_FIGURE_MONEY_SERVERS,
    TC_FIGURE_MONEY_NAMES_FOR_80,
} tc_figure;

/* As a file spells it. */
const char *tc_figure_name(tc_figure figure);

static inline bool tc_figure_is_count(tc_figure figure)
{
    return figure >= TC_FIGURE_MONEY_NAMES;
}

/* A figure as first published, and as its authors corrected it. */
enum { TC_PUBLISHED, TC_CORRECTED, TC_EDITIONS };

/* "published" and "corrected". */
const char *tc_edition_name(size_t edition);

typedef struct {
    bool given;
    size_t count, of; /* `of` is 0 for a count, and both are for a bare share */
    double share;     /* unless the figure is a count */
} tc_stated;

typedef struct {
    const char *id, *title, *note; /* `note` may be NULL */
    tc_figure figure;
    tc_unit unit;
    tc_fields fields; /* that its source supplied */
    tc_stated stated[TC_EDITIONS];

    /* For TC_FIGURE_GATED. */
    tc_detector *detector;
    tc_severity fail_on;
} tc_claim;

typedef struct {
    const char *id, *title, *credit, *note; /* `note` may be NULL */
    tc_claim *claims;
    size_t count;
} tc_study;

/* Start it as {0}. */
typedef struct {
    tc_study *items;
    size_t count, cap;
    tc_arena arena;
} tc_studies;

tc_status tc_studies_add_builtin(tc_studies *studies, tc_error *err);

/* A mistake gets file, line and cause. A file can name rule packs, but never a command to run. */
tc_status tc_studies_add_file(tc_studies *studies, const char *path, tc_error *err);

/* Drops every study but the one with this id. */
tc_status tc_studies_keep(tc_studies *studies, const char *id, tc_error *err);

void tc_studies_free(tc_studies *studies);

#endif
