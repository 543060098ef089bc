#include "analyze/compare/diff.h"

#include <stdlib.h>

#include "base/array.h"

static int by_place(const void *left, const void *right)
{
    const tc_finding *a = *(const tc_finding *const *)left, *b = *(const tc_finding *const *)right;
    int order = tc_finding_order(a, b);

    if (order == 0)
        order = TC_COMPARE(b->severity, a->severity);
    return order ? order : TC_COMPARE(a, b);
}

/* A code on a tool. */
typedef struct {
    size_t tool;
    const char *code;
} question;

static int by_question(const void *left, const void *right)
{
    const question *a = left, *b = right;

    return a->tool != b->tool ? TC_COMPARE(a->tool, b->tool) : strcmp(a->code, b->code);
}

/* One side's findings, and what it left undecided, both in order. */
typedef struct {
    const tc_finding **findings; /* ended by NULL */
    question *undecided;
    size_t undecided_count;
} side;

static bool side_open(side *out, const tc_findings *list)
{
    out->findings = calloc(list->count + 1, sizeof *out->findings);
    out->undecided = calloc(list->unscanned_count + 1, sizeof *out->undecided);
    out->undecided_count = list->unscanned_count;
    if (!out->findings || !out->undecided)
        return false;
    for (size_t i = 0; i < list->count; i++)
        out->findings[i] = &list->items[i];
    for (size_t i = 0; i < list->unscanned_count; i++)
        out->undecided[i] = (question){list->unscanned[i].tool, list->unscanned[i].code};
    tc_sort(out->findings, list->count, sizeof *out->findings, by_place);
    tc_sort(out->undecided, list->unscanned_count, sizeof *out->undecided, by_question);
    return true;
}

static bool has_decided(const side *other, const tc_finding *finding)
{
    return !bsearch(&(question){finding->tool, finding->code}, other->undecided,
                    other->undecided_count, sizeof *other->undecided, by_question);
}

static tc_status merge(const side *before, const side *after, tc_difference_visit *visit,
                       void *context, tc_error *err)
{
    const tc_finding **left = before->findings, **right = after->findings;
    tc_status status = TC_OK;

    while (status == TC_OK && (*left || *right)) {
        const tc_finding *was = *left, *is = *right;
        int order = was && is ? tc_finding_order(was, is) : was ? -1 : 1;

        left += order <= 0;
        right += order >= 0;
        if (order < 0 && has_decided(after, was))
            status = visit(TC_REMOVED, was, was->severity, context, err);
        else if (order > 0 && has_decided(before, is))
            status = visit(TC_ADDED, is, is->severity, context, err);
        else if (order == 0 && was->severity != is->severity)
            status = visit(TC_REGRADED, is, was->severity, context, err);
    }
    return status;
}

tc_status tc_findings_diff(const tc_findings *before, const tc_findings *after,
                           tc_difference_visit *visit, void *context, tc_error *err)
{
    side sides[2] = {0};
    tc_status status;

    if (before->count + after->count == 0)
        return TC_OK;
    if (side_open(&sides[0], before) && side_open(&sides[1], after))
        status = merge(&sides[0], &sides[1], visit, context, err);
    else
        status = tc_fail_memory(err);
    for (size_t i = 0; i < TC_COUNT(sides); i++) {
        free(sides[i].findings);
        free(sides[i].undecided);
    }
    return status;
}
