/*
 * The findings that fit on a page, chosen in bounded memory: the most severe, and within one
 * severity each code of each snapshot in turn, so that one noisy code cannot crowd out the rest.
 */
#ifndef TC_SELECTION_H
#define TC_SELECTION_H

#include "analyze/detect/hit.h"
#include "analyze/detect/pass.h"
#include "analyze/detect/show_hit.h"

enum { TC_REPORT_MAX_FINDINGS = 3000 };

typedef struct {
    tc_hit hit; /* its finding's text is dropped for the excerpt */
    tc_excerpt excerpt;
    char fingerprint[TC_FINGERPRINT_SIZE];
    const tc_label *label; /* or NULL */
    size_t turn, arrival;
} tc_selected;

/* Start it as {0}. */
typedef struct {
    const tc_labels *labels; /* for the caller to set; may be NULL */
    tc_selected *items;      /* in the order above */
    size_t count, cap;
    size_t seen[TC_CRITICAL + 1]; /* all findings, by severity */
    size_t total;
    tc_arena arena;
} tc_selection;

/* Weighs the findings of a pass against those held. Its snapshot must outlive them. */
void tc_selection_join(tc_selection *selection, tc_pass *pass, tc_detector *detector);
void tc_selection_free(tc_selection *selection);

#endif
