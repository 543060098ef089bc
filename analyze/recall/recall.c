#include "analyze/recall/recall.h"

#include <stdlib.h>

#include "analyze/rates/gates.h"
#include "base/array.h"

/* NULL when memory runs out. */
static tc_recall_group *group_of(tc_recall *recall, const char *set, const char *category)
{
    tc_buf key = {0};
    tc_map_entry *entry = NULL;
    bool is_new = false;

    tc_buf_printf(&key, "%d%s%c%s", !set + !category, set ? set : "", '\0',
                  category ? category : "");
    if (!key.failed && TC_RESERVE(recall->groups, recall->group_cap, recall->group_count + 1))
        entry = tc_map_put(&recall->index, tc_buf_str(&key), &is_new);
    tc_buf_free(&key);
    if (!entry)
        return NULL;
    if (is_new) {
        entry->value = recall->group_count++;
        recall->groups[entry->value] = (tc_recall_group){
            .set = set,
            .category = tc_arena_text(&recall->arena, category),
        };
    }
    return &recall->groups[entry->value];
}

static tc_status add_miss(tc_recall *recall, const tc_attack *attack, const tc_findings *findings,
                          tc_error *err)
{
    const tc_finding *near = tc_attack_catch(attack, findings, TC_INFO);
    tc_arena *arena = &recall->arena;

    if (!TC_RESERVE(recall->misses, recall->miss_cap, recall->miss_count + 1))
        return tc_fail_memory(err);
    recall->misses[recall->miss_count++] = (tc_miss){
        .set = attack->set->source,
        .category = tc_arena_text(arena, attack->category),
        .name = tc_arena_text(arena, attack->subject->name),
        .url = tc_arena_text(arena, attack->subject->url),
        .tool = tc_arena_str(arena, attack->example->name),
        .description = tc_arena_str(arena, attack->example->description),
        .undecided = tc_attack_is_undecided(attack, findings),
        .near_code = near ? near->code : NULL,
        .near_severity = near ? near->severity : TC_INFO,
    };
    return TC_OK;
}

tc_status tc_recall_add(tc_recall *recall, const tc_attack *attack, const tc_findings *findings,
                        tc_error *err)
{
    const char *set = attack->set->source;
    const char *const levels[][2] = {{NULL, NULL}, {set, NULL}, {set, attack->category}};
    bool caught = tc_attack_catch(attack, findings, recall->fail_on) != NULL;
    bool undecided = !caught && tc_attack_is_undecided(attack, findings);
    /* What limits a gate rate on this set's fields limits its recall too. */
    tc_rate limit =
        tc_gate_rate(caught, 1, "attack", attack->set, recall->detector, recall->fail_on);
    tc_status status = TC_OK;

    recall->unconfirmed |= recall->detector->unconfirmed;
    for (size_t i = 0; status == TC_OK && i < TC_COUNT(levels); i++) {
        tc_recall_group *group = group_of(recall, levels[i][0], levels[i][1]);

        if (!group)
            return tc_fail_memory(err);
        if (tc_rate_is_refused(&limit)) {
            group->caught = limit;
            group->unmeasured++;
            continue;
        }
        group->undecided += undecided;
        group->floor |= undecided || limit.bound == TC_BOUND_FLOOR;
        status = tc_attack_tally_add(&group->tally, attack, caught, err);
    }
    if (status != TC_OK || caught || tc_rate_is_refused(&limit))
        return status;
    return add_miss(recall, attack, findings, err);
}

static int compare_names(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) : TC_COMPARE(a != NULL, b != NULL);
}

static int by_set_and_category(const void *left, const void *right)
{
    const tc_recall_group *a = left, *b = right;
    int order = compare_names(a->set, b->set);

    return order ? order : compare_names(a->category, b->category);
}

tc_status tc_recall_finish(tc_recall *recall, tc_error *err)
{
    if (!group_of(recall, NULL, NULL) || recall->arena.failed)
        return tc_fail_memory(err);
    for (size_t i = 0; i < recall->group_count; i++) {
        tc_recall_group *group = &recall->groups[i];

        if (group->tally.clusters.count == 0 && group->unmeasured > 0)
            continue;
        group->caught = tc_attack_tally_rate(&group->tally);
        group->floor &= group->caught.count < group->caught.of;
        if (group->floor)
            group->caught.bound = TC_BOUND_FLOOR;
    }
    tc_sort(recall->groups, recall->group_count, sizeof *recall->groups, by_set_and_category);
    return TC_OK;
}

typedef struct {
    tc_recall *items;
    size_t count;
} recall_list;

static tc_status visit(const tc_attack *attack, const tc_findings *findings, void *context,
                       tc_error *err)
{
    const recall_list *list = context;
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < list->count; i++)
        status = tc_recall_add(&list->items[i], attack, findings, err);
    return status;
}

tc_status tc_recalls_measure(tc_recall *recalls, size_t count, const tc_attacks *attacks,
                             tc_split split, size_t threads, tc_error *err)
{
    tc_attack_pass pass = {
        {recalls->detector}, split, threads, visit, &(recall_list){recalls, count}};
    tc_status status = tc_attacks_detect(attacks, &pass, err);

    for (size_t i = 0; status == TC_OK && i < count; i++)
        status = tc_recall_finish(&recalls[i], err);
    return status;
}

tc_status tc_recall_measure(tc_recall *recall, const tc_attacks *attacks, tc_split split,
                            size_t threads, tc_error *err)
{
    return tc_recalls_measure(recall, 1, attacks, split, threads, err);
}

void tc_recall_free(tc_recall *recall)
{
    for (size_t i = 0; i < recall->group_count; i++)
        tc_attack_tally_free(&recall->groups[i].tally);
    free(recall->groups);
    free(recall->misses);
    tc_map_free(&recall->index);
    tc_arena_free(&recall->arena);
    *recall = (tc_recall){0};
}
