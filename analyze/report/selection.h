/*
 * The findings that fit on a page, chosen in bounded memory: the most severe, and within one
 * severity each code of each snapshot in turn, so that one noisy code cannot crowd out the rest.
 */
#ifndef TC_SELECTION_H
#define TC_SELECTION_H

#include "analyze/detect/hit.h"
#include "analyze/detect/pass.h"

enum { TC_REPORT_MAX_FINDINGS = 8000, TC_REPORT_MAX_FINDING_BYTES = 3800000 };

/* The findings of one code and severity in one snapshot. */
typedef struct {
    const tc_snapshot *snapshot;
    const char *code;
    tc_severity severity;
    size_t seen, kept;
} tc_finding_group;

typedef struct {
    tc_severity severity;
    size_t turn, group;
    tc_str row; /* of the page's table */
} tc_selected;

/* Start it as {0}, with `labels` if there are any. */
typedef struct {
    const tc_labels *labels;
    tc_selected *items; /* in the order above */
    size_t count, cap, bytes;
    tc_finding_group *groups;
    size_t group_count, group_cap;
    size_t total;

    bool is_full;
    tc_selected first_dropped; /* if so, nothing that comes after this is worth making a row of */
    tc_arena arena;
} tc_selection;

/* Weighs the findings of a pass against those held. Its snapshot and detector must outlive them. */
void tc_selection_join(tc_selection *selection, tc_pass *pass, tc_detector *detector);
void tc_selection_free(tc_selection *selection);

#endif
