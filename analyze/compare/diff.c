#include "analyze/compare/diff.h"

#include <stdlib.h>

#include "base/array.h"

int tc_finding_compare_places(const tc_finding *a, const tc_finding *b)
{
    int order = TC_COMPARE(a->tool, b->tool);

    if (order == 0)
        order = tc_str_compare(a->location, b->location);
    if (order == 0)
        order = strcmp(a->code, b->code);
    return order ? order : tc_str_compare(a->text, b->text);
}

static int by_place(const void *left, const void *right)
{
    const tc_finding *a = *(const tc_finding *const *)left, *b = *(const tc_finding *const *)right;
    int order = tc_finding_compare_places(a, b);

    if (order == 0)
        order = TC_COMPARE(b->severity, a->severity);
    return order ? order : TC_COMPARE(a, b);
}

/* Writes the findings in order, and NULL after them. */
static void list_in_order(const tc_finding **out, const tc_findings *findings)
{
    for (size_t i = 0; i < findings->count; i++)
        out[i] = &findings->items[i];
    tc_sort(out, findings->count, sizeof *out, by_place);
    out[findings->count] = NULL;
}

tc_status tc_findings_diff(const tc_findings *before, const tc_findings *after,
                           tc_difference_visit *visit, void *context, tc_error *err)
{
    const tc_finding **lists, **left, **right;
    tc_status status = TC_OK;

    if (before->count + after->count == 0)
        return TC_OK;
    if (!(lists = calloc(before->count + after->count + 2, sizeof *lists)))
        return tc_fail_memory(err);
    list_in_order(left = lists, before);
    list_in_order(right = lists + before->count + 1, after);
    while (status == TC_OK && (*left || *right)) {
        int order = *left && *right ? tc_finding_compare_places(*left, *right) : *left ? -1 : 1;
        const tc_finding *was = order <= 0 ? *left++ : NULL, *is = order >= 0 ? *right++ : NULL;

        if (!was || !is || was->severity != is->severity)
            status = visit(was, is, context, err);
    }
    free(lists);
    return status;
}
