/* Tools on which a rule was labelled false, as examples that it must pass. */
#ifndef TC_LABEL_EXAMPLES_H
#define TC_LABEL_EXAMPLES_H

#include "analyze/detect/codes.h"
#include "analyze/detect/hit.h"

typedef struct {
    const char *rule;
    const char *yaml; /* the lines of one item of the rule's `pass` */
} tc_must_pass_item;

/* Set the first two members, and the rest to zero. */
typedef struct {
    const tc_labels *labels;
    tc_code_choice codes;

    tc_must_pass_item *items;
    size_t count, cap;
    size_t
        toolless; /* false findings on instructions, prompts or resources, which no example holds */
    tc_map seen;
    tc_arena arena;
} tc_must_pass;

/* Takes a tool, once, if all of a rule's findings on it are labelled false. */
tc_status tc_must_pass_add(tc_must_pass *list, const tc_scope *scope, tc_detector *detector,
                           tc_error *err);

/* Appends a pack that extends `base` and gives those rules their examples. It sorts the list. */
void tc_must_pass_put(tc_buf *out, tc_must_pass *list, const char *base);

void tc_must_pass_free(tc_must_pass *list);

#endif
