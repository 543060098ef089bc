#include "analyze/report/selection.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/map.h"

enum { CONTEXT_BYTES = 70, NAME_BYTES = 256 };

typedef struct {
    tc_selection *selection;
    const tc_snapshot *snapshot;
    tc_map turns; /* by code */
} selecting;

static int by_rank(const void *left, const void *right)
{
    const tc_selected *a = left, *b = right;

    if (a->hit.finding.severity != b->hit.finding.severity)
        return TC_COMPARE(b->hit.finding.severity, a->hit.finding.severity);
    return a->turn != b->turn ? TC_COMPARE(a->turn, b->turn) : TC_COMPARE(a->arrival, b->arrival);
}

static void keep(tc_selected *item, tc_arena *arena)
{
    item->hit = tc_hit_keep(item->hit, arena);
    item->excerpt.before = tc_arena_str(arena, item->excerpt.before);
    item->excerpt.match = tc_arena_str(arena, item->excerpt.match);
    item->excerpt.after = tc_arena_str(arena, item->excerpt.after);
}

/* Drops all but the best, and moves those to a new arena so that the rest give their memory back.
 */
static tc_status prune(tc_selection *selection, tc_error *err)
{
    tc_arena fresh = {.failed = selection->arena.failed};

    tc_sort(selection->items, selection->count, sizeof *selection->items, by_rank);
    if (selection->count > TC_REPORT_MAX_FINDINGS) {
        selection->count = TC_REPORT_MAX_FINDINGS;
        for (size_t i = 0; i < selection->count; i++)
            keep(&selection->items[i], &fresh);
        tc_arena_free(&selection->arena);
        selection->arena = fresh;
    }
    return selection->arena.failed ? tc_fail_memory(err) : TC_OK;
}

/* Where the excerpt was cut inside a word, drops the piece. */
static tc_excerpt in_whole_words(tc_excerpt excerpt)
{
    tc_str *before = &excerpt.before, *after = &excerpt.after;
    const char *blank;

    if (excerpt.cut_before && (blank = memchr(before->ptr, ' ', before->len / 3)))
        *before = tc_str_slice(*before, (size_t)(blank - before->ptr), before->len);
    if (excerpt.cut_after &&
        (blank = memrchr(after->ptr + after->len * 2 / 3, ' ', after->len / 3)))
        after->len = (size_t)(blank - after->ptr) + 1;
    return excerpt;
}

static tc_status add(selecting *s, const tc_subject *subject, const tc_finding *finding,
                     tc_error *err)
{
    tc_selection *selection = s->selection;
    tc_map_entry *turn = tc_map_put(&s->turns, tc_str_of(finding->code), NULL);
    tc_selected item = {
        .hit = tc_hit_of(s->snapshot, subject, finding),
        .excerpt = in_whole_words(
            tc_excerpt_of(finding->text, finding->start, finding->end, CONTEXT_BYTES)),
        .arrival = selection->total++,
    };
    tc_status status = tc_finding_fingerprint(item.fingerprint, finding, err);

    if (status != TC_OK ||
        (status = tc_label_of(&item.label, selection->labels, &item.hit, err)) != TC_OK)
        return status;
    if (!turn || !TC_RESERVE(selection->items, selection->cap, selection->count + 1))
        return tc_fail_memory(err);
    selection->seen[finding->severity]++;
    item.turn = turn->value++;
    item.hit.finding.text = TC_STR("");
    item.hit.finding.tool_name = tc_str_slice(finding->tool_name, 0, NAME_BYTES);
    item.hit.finding.location = tc_str_slice(finding->location, 0, NAME_BYTES);
    keep(&item, &selection->arena);
    selection->items[selection->count++] = item;
    return selection->count < (size_t)4 * TC_REPORT_MAX_FINDINGS ? TC_OK : prune(selection, err);
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; findings && i < findings->count && status == TC_OK; i++)
        status = add(context, subject, &findings->items[i], err);
    return status;
}

static tc_status end(void *context, tc_status status, tc_error *err)
{
    selecting *s = context;

    tc_map_free(&s->turns);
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
    tc_arena_free(&selection->arena);
    *selection = (tc_selection){0};
}
