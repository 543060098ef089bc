/*
 * One tool is often seen twice: where it is written, as a literal or a helper's call, and where it
 * is registered. The registration says what is served, and the other says where.
 */
#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "harvest/extract/core/sites/sites.h"

static tc_str name_of(const tc_found *found)
{
    return tc_json_get_str(found->definition, "name");
}

static size_t file_of(const tc_found *found)
{
    return found->place->scope->module->file;
}

static bool passes(const tc_found *found, const tc_node *node)
{
    /* In @helper(...), the options' call stands for the decorator's. */
    const tc_node *inner =
        node->flags & TC_NODE_DECORATOR && node->kind == TC_NODE_CALL ? node->left : NULL;

    for (size_t i = 0; i < TC_FOUND_TRAIL && found->trail[i]; i++)
        if (found->trail[i] == node || found->trail[i] == inner)
            return true;
    return false;
}

/* Parameters that the registration hides are still worth scanning, though they stay unknown. */
static void borrow_schema(tc_found *derived, const tc_found *origin)
{
    json_t *schema = json_object_get(origin->definition, "inputSchema");

    if (schema && (derived->unknown & TC_FIELD_INPUT_SCHEMA) &&
        !json_object_size(
            json_object_get(json_object_get(derived->definition, "inputSchema"), "properties")))
        json_object_set(derived->definition, "inputSchema", schema);
}

/* `derived` took its name from `origin`. */
static void settle(tc_found *derived, tc_found *origin)
{
    bool same_name = tc_str_equal(name_of(derived), name_of(origin));
    bool in_test = tc_node_set_aside(derived->site) && !tc_node_set_aside(origin->site);

    if (derived->site == origin->site || derived->kind != origin->kind ||
        !passes(derived, origin->site))
        return;
    if (!in_test &&
        (derived->rank == TC_RANK_REGISTERED ? same_name || origin->rank < derived->rank
                                             : same_name && derived->rank > origin->rank)) {
        origin->dropped = true;
        borrow_schema(derived, origin);
        derived->moves_to = origin->place;
    } else if (same_name) {
        derived->dropped = true; /* a copy made for some other purpose, such as a help text */
    }
}

static int by_place(const void *left, const void *right)
{
    const tc_found *a = left, *b = right;
    int order = TC_COMPARE((uintptr_t)a->place, (uintptr_t)b->place);

    return order ? order : TC_COMPARE(a->order, b->order);
}

static size_t first_at(const tc_founds *founds, const tc_node *place)
{
    size_t low = 0, high = founds->count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if ((uintptr_t)founds->items[middle].place < (uintptr_t)place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void settle_origins(tc_founds *founds)
{
    enum { MAX_AT_ONE_PLACE = 256 };

    tc_sort(founds->items, founds->count, sizeof *founds->items, by_place);
    for (size_t i = 0; i < founds->count; i++) {
        tc_found *derived = &founds->items[i];

        for (size_t step = 0; step < TC_FOUND_TRAIL && derived->trail[step]; step++) {
            const tc_node *place = derived->trail[step];
            size_t first;

            if (tc_node_is(place->parent, TC_NODE_CALL) &&
                (place->parent->flags & TC_NODE_DECORATOR))
                place = place->parent;
            first = first_at(founds, place);
            for (size_t at = first; at < founds->count && at - first < MAX_AT_ONE_PLACE &&
                                    founds->items[at].place == place;
                 at++)
                settle(derived, &founds->items[at]);
        }
    }
    for (size_t i = 0; i < founds->count; i++)
        if (founds->items[i].moves_to)
            founds->items[i].place = founds->items[i].moves_to;
}

/* Within one file and name, the best comes first. */
static int by_name(const void *left, const void *right)
{
    const tc_found *a = left, *b = right;
    int order = TC_COMPARE(file_of(a), file_of(b));

    if (!order)
        order = TC_COMPARE(a->kind, b->kind);
    if (!order)
        order = tc_str_compare(name_of(a), name_of(b));
    if (!order)
        order = TC_COMPARE(a->dropped, b->dropped);
    if (!order)
        order = TC_COMPARE(b->rank, a->rank);
    if (!order)
        order = TC_COMPARE(a->unknown & TC_FIELD_DESCRIPTION, b->unknown & TC_FIELD_DESCRIPTION);
    if (!order)
        order = TC_COMPARE(a->unknown, b->unknown);
    return order ? order : TC_COMPARE(a->order, b->order);
}

/* Two definitions of one name are both kept only if they were written apart, and differ. */
static bool repeats(const tc_found *found, const tc_found *kept)
{
    json_t *description = json_object_get(found->definition, "description");

    return found->rank < kept->rank || found->place == kept->place || !description ||
           json_equal(description, json_object_get(kept->definition, "description"));
}

static void drop_repeats(tc_founds *founds)
{
    const tc_found *best = NULL, *last = NULL;

    tc_sort(founds->items, founds->count, sizeof *founds->items, by_name);
    for (size_t i = 0; i < founds->count; i++) {
        tc_found *found = &founds->items[i];

        if (found->dropped)
            continue;
        if (!best || file_of(best) != file_of(found) || best->kind != found->kind ||
            !tc_str_equal(name_of(best), name_of(found)))
            best = found;
        else
            found->dropped = repeats(found, best) || repeats(found, last);
        last = found->dropped ? last : found;
    }
}

static int by_line(const void *left, const void *right)
{
    const tc_found *a = left, *b = right;
    int order = TC_COMPARE(file_of(a), file_of(b));

    if (!order)
        order = TC_COMPARE(a->place->line, b->place->line);
    return order ? order : TC_COMPARE(a->order, b->order);
}

/* A scanner sees for itself that a tool's description is unknown. Hints are no text. */
static void note_unread(tc_source_file *file, const tc_found *found)
{
    tc_fields unread = found->unknown & ~(found->suspected & TC_FIELD_ANNOTATIONS) &
                       ~(found->kind ? 0U : TC_FIELD_DESCRIPTION);
    tc_buf what = {0};

    if (!unread)
        return;
    if (found->kind == TC_FIELD_INSTRUCTIONS) {
        tc_buf_puts(&what, "server's instructions");
    } else {
        tc_fields_put(&what, unread, " and ");
        tc_buf_printf(&what, " of %.*s", TC_STR_ARG(name_of(found)));
    }
    tc_gap_add(&file->gaps, "line %u: only running the code would reveal all of the %s",
               (unsigned)found->place->line, tc_buf_text(&what));
    tc_buf_free(&what);
}

static bool give_other(tc_source_file *file, const tc_found *found)
{
    const char *key = tc_field_name(found->kind);

    if (found->kind == TC_FIELD_INSTRUCTIONS) {
        if (file->instructions.len)
            tc_buf_puts(&file->instructions, "\n\n");
        else
            file->instructions_line = found->place->line;
        tc_buf_put(&file->instructions, tc_json_get_str(found->definition, "description"));
        return true;
    }
    if (!json_object_get(file->others, key))
        file->others = tc_json_with(file->others ? file->others : json_object(), key, json_array());
    return json_array_append(json_object_get(file->others, key), found->definition) == 0;
}

/* Adds the run of definitions that belong to one file. */
static bool give(tc_source_file *file, const tc_found *run, size_t count)
{
    size_t had = json_array_size(file->tools);
    tc_fields *unknown = reallocarray(file->unknown, had + count, sizeof *unknown);
    uint32_t *lines = reallocarray(file->lines, had + count, sizeof *lines);

    file->unknown = unknown ? unknown : file->unknown;
    file->lines = lines ? lines : file->lines;
    if (!unknown || !lines)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (run[i].dropped)
            continue;
        note_unread(file, &run[i]);
        if (run[i].kind) {
            if (!give_other(file, &run[i]))
                return false;
            continue;
        }
        if ((!file->tools && !(file->tools = json_array())) ||
            json_array_append(file->tools, run[i].definition) != 0)
            return false;
        unknown[had] = run[i].unknown;
        lines[had++] = run[i].place->line;
    }
    return true;
}

void tc_hand_over(tc_founds *founds, tc_project *project)
{
    settle_origins(founds);
    drop_repeats(founds);
    tc_sort(founds->items, founds->count, sizeof *founds->items, by_line);
    for (size_t first = 0, end = 0; first < founds->count; first = end) {
        size_t file = file_of(&founds->items[first]);

        while (end < founds->count && file_of(&founds->items[end]) == file)
            end++;
        project->out_of_memory |= !give(&project->files[file], &founds->items[first], end - first);
    }
    for (size_t i = 0; i < founds->count; i++)
        json_decref(founds->items[i].definition);
    free(founds->items);
    *founds = (tc_founds){0};
}
