/* Deciding rules on one text. The scanner feeds it segments and turns its rulings into findings.
 */
#ifndef TC_JUDGE_H
#define TC_JUDGE_H

#include "scanner/learned/model.h"
#include "scanner/pack/rules.h"

/* What became of a rule that the prefilter let through. */
typedef struct {
    uint16_t rule;
    bool matched;
    bool depends;          /* on more than the text, so it may go otherwise in another tool */
    bool closed;           /* no further unit needs trying */
    const char *undecided; /* why, if a pattern could not be run to its end */
    tc_span span;          /* the match, in the original text */
    double score;          /* the model's, if it was asked */
} tc_ruling;

/* How many of a server's tools a rule's `beside` matches, once that has been asked. */
typedef struct {
    bool known;
    size_t count;
} tc_company;

typedef struct {
    const tc_rules *rules;
    tc_fields supplied;
    tc_context context;
    tc_matcher *matcher;
    tc_folder *folder;
    tc_sieve sieve;
    tc_model model;
    tc_str read;        /* the last text that the model read, since rules come in levels */
    tc_reading reading; /* of that text */
    bool foreign;       /* the model met a language that it cannot judge in the last segment */
    tc_buf folded, derived, name_folded, name_words;
    tc_ruling *rulings; /* room for one a rule */
    size_t ruling_count;
    tc_company *company; /* one a rule */
    tc_stopwatch *times;
} tc_judge;

/* The judge must stay where it is. Free it even if this fails. */
tc_status tc_judge_init(tc_judge *judge, const tc_rules *rules, tc_error *err);
void tc_judge_free(tc_judge *judge);

void tc_judge_enter_server(tc_judge *judge, const tc_server *server, tc_fields supplied);

/* Replaces the rulings. A rule of the plan that has none cannot match this text in any tool. */
void tc_judge_text(tc_judge *judge, tc_str text, tc_plan plan);

/* Whether memory ran out since the server was entered, so that the rulings are not to be trusted.
 */
bool tc_judge_failed(const tc_judge *judge);

#endif
