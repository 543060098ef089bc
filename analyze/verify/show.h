/* The results of `verify`, as a document. */
#ifndef TC_VERIFY_SHOW_H
#define TC_VERIFY_SHOW_H

#include "analyze/verify/verify.h"
#include "output/document.h"

/* Start it as {0}. */
typedef struct {
    size_t verdicts[TC_INCONCLUSIVE + 1];
    size_t open, skipped;
} tc_verify_tally;

void tc_verify_count(tc_verify_tally *tally, const json_t *result);

/* Opens the list of tests, for tc_show_test to add to. */
void tc_show_tests_start(tc_doc *doc, const tc_verification *run);
void tc_show_test(tc_doc *doc, json_t *result);
void tc_show_tests_end(tc_doc *doc, const tc_verification *run, const tc_verify_tally *tally);

void tc_show_estimate(tc_doc *doc, const tc_verification *run);

#endif
