#include "analyze/report/selection.h"

#include <stdlib.h>

#include "analyze/report/row.h"
#include "base/array.h"

typedef struct {
    tc_selection *selection;
    const tc_snapshot *snapshot;
    tc_map groups[TC_CRITICAL + 1]; /* from a code to its group's index */
    tc_buf row;
} selecting;

static int by_rank(const void *left, const void *right)
{
    const tc_selected *a = left, *b = right;

    if (a->severity != b->severity)
        return TC_COMPARE(b->severity, a->severity);
    return a->turn != b->turn ? TC_COMPARE(a->turn, b->turn) : TC_COMPARE(a->group, b->group);
}

/* Keeps the best that fit, and moves those to a new arena so that the rest give their memory back.
 */
static tc_status prune(tc_selection *selection, tc_error *err)
{
    tc_arena fresh = {.failed = selection->arena.failed};
    size_t kept = 0;

    tc_sort(selection->items, selection->count, sizeof *selection->items, by_rank);
    for (selection->bytes = 0; kept < selection->count; kept++) {
        tc_selected *item = &selection->items[kept];

        if (kept == TC_REPORT_MAX_FINDINGS ||
            selection->bytes + item->row.len > TC_REPORT_MAX_FINDING_BYTES) {
            selection->is_full = true;
            selection->first_dropped = *item;
            break;
        }
        selection->bytes += item->row.len;
        item->row = tc_arena_str(&fresh, item->row);
    }
    while (selection->count > kept)
        selection->groups[selection->items[--selection->count].group].kept--;
    tc_arena_free(&selection->arena);
    selection->arena = fresh;
    return fresh.failed ? tc_fail_memory(err) : TC_OK;
}

/* NULL when memory runs out. */
static tc_finding_group *group_of(selecting *s, const tc_finding *finding)
{
    tc_selection *selection = s->selection;
    tc_map_entry *entry = NULL;
    bool is_new = false;

    if (TC_RESERVE(selection->groups, selection->group_cap, selection->group_count + 1))
        entry = tc_map_put(&s->groups[finding->severity], tc_str_of(finding->code), &is_new);
    if (entry && is_new) {
        entry->value = selection->group_count++;
        selection->groups[entry->value] =
            (tc_finding_group){s->snapshot, finding->code, finding->severity};
    }
    return entry ? &selection->groups[entry->value] : NULL;
}

static tc_status add(selecting *s, const tc_hit *hit, tc_merged *merged, tc_error *err)
{
    tc_selection *selection = s->selection;
    tc_finding_group *group = group_of(s, &hit->finding);
    tc_selected item;
    tc_status status;

    if (!group || !TC_RESERVE(selection->items, selection->cap, selection->count + 1))
        return tc_fail_memory(err);
    item = (tc_selected){group->severity, group->seen++, (size_t)(group - selection->groups)};
    selection->total++;
    if (selection->is_full && by_rank(&item, &selection->first_dropped) > 0)
        return TC_OK;
    tc_buf_clear(&s->row);
    if ((status = tc_html_finding_row(&s->row, hit, merged, selection->labels, err)) != TC_OK)
        return status;
    item.row = tc_arena_str(&selection->arena, tc_buf_str(&s->row));
    group->kept++;
    selection->items[selection->count++] = item;
    selection->bytes += item.row.len;
    return selection->bytes < (size_t)2 * TC_REPORT_MAX_FINDING_BYTES ? TC_OK
                                                                      : prune(selection, err);
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    selecting *s = context;
    tc_merged merged = {findings};
    tc_status status = TC_OK;

    for (size_t i = 0; findings && i < findings->count && status == TC_OK; i++) {
        const tc_hit hit = tc_hit_of(s->snapshot, subject, &findings->items[i]);

        status = add(s, &hit, &merged, err);
    }
    free(merged.sorted);
    return status;
}

static tc_status end(void *context, tc_status status, tc_error *err)
{
    selecting *s = context;

    for (size_t i = 0; i < TC_COUNT(s->groups); i++)
        tc_map_free(&s->groups[i]);
    tc_buf_free(&s->row);
    return status == TC_OK ? prune(s->selection, err) : status;
}

void tc_selection_join(tc_selection *selection, tc_pass *pass, tc_detector *detector)
{
    selecting *s = tc_arena_alloc(&pass->arena, sizeof *s);

    if (!s)
        return;
    *s = (selecting){selection, pass->scope.snapshot};
    tc_pass_detect(pass, (tc_detection){{detector}, visit, s}, end);
}

void tc_selection_free(tc_selection *selection)
{
    free(selection->items);
    free(selection->groups);
    tc_arena_free(&selection->arena);
    *selection = (tc_selection){0};
}
