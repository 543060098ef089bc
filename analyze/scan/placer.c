#include "analyze/scan/placer.h"

#include <stdlib.h>

#include "base/array.h"

struct tc_placed_tool {
    const json_t *node;
    size_t next; /* of the same name, counted from 1 */
};

/* Every shape of reply keeps its definitions in arrays, under "result" and "tools" at most. */
static void gather(tc_placer *placer, const json_t *value, bool listed)
{
    bool envelope = false;

    tc_json_each(member, value)
        gather(placer, member, true);
    tc_json_each_member(key, member, value) {
        if (tc_str_is(key, "tools") || tc_str_is(key, "result")) {
            envelope = true;
            gather(placer, member, false);
        }
    }
    if (envelope || !listed || !json_is_object(value))
        return;
    if (TC_RESERVE(placer->tools, placer->cap, placer->count + 1))
        placer->tools[placer->count++].node = json_is_object(json_object_get(value, "function"))
                                                  ? json_object_get(value, "function")
                                                  : value;
    else
        placer->failed = true;
}

static void build_index(tc_placer *placer)
{
    placer->indexed = true;
    gather(placer, placer->document->root, true);
    for (size_t i = placer->count; i > 0 && !placer->failed; i--) {
        struct tc_placed_tool *tool = &placer->tools[i - 1];
        tc_map_entry *first =
            tc_map_put(&placer->by_name, tc_json_get_str(tool->node, "name"), NULL);

        if (first) {
            tool->next = first->value;
            first->value = i;
        } else {
            placer->failed = true;
        }
    }
}

const json_t *tc_placer_next_tool(tc_placer *placer, tc_str name)
{
    const struct tc_placed_tool *tool;
    tc_map_entry *first;

    if (!placer->indexed)
        build_index(placer);
    if (!(first = tc_map_find(&placer->by_name, name)) || first->value == 0)
        return NULL;
    tool = &placer->tools[first->value - 1];
    first->value = tool->next;
    return tool->node;
}

/* Takes one step of a location such as inputSchema.properties.n.enum[2]. Keys may hold dots. */
static const json_t *step_into(const json_t *value, tc_str *rest)
{
    if (json_is_array(value) && tc_str_starts(*rest, "[")) {
        size_t index = 0, at = 1;

        for (; at < rest->len && rest->ptr[at] >= '0' && rest->ptr[at] <= '9'; at++)
            index = index * 10 + (size_t)(rest->ptr[at] - '0');
        *rest = tc_str_slice(*rest, at + 1, rest->len);
        return json_array_get(value, index);
    }
    if (tc_str_starts(*rest, "."))
        *rest = tc_str_slice(*rest, 1, rest->len);
    for (size_t end = 1; end <= rest->len; end++) {
        const json_t *member;

        if (end < rest->len && rest->ptr[end] != '.' && rest->ptr[end] != '[')
            continue;
        if ((member = json_object_getn(value, rest->ptr, end))) {
            *rest = tc_str_slice(*rest, end, rest->len);
            return member;
        }
    }
    return NULL;
}

tc_json_place tc_placer_place(const tc_placer *placer, const json_t *tool, tc_str location)
{
    tc_json_place place = {0};

    for (const json_t *value = tool; value;
         value = location.len > 0 ? step_into(value, &location) : NULL) {
        tc_json_place found = tc_json_places_find(placer->document, value);

        place = found.line > 0 ? found : place;
    }
    return place;
}

tc_json_place tc_placer_own_text(const tc_placer *placer, tc_str location)
{
    const json_t *root = placer->document->root, *result = json_object_get(root, "result");

    return tc_json_places_find(placer->document, step_into(result ? result : root, &location));
}

void tc_placer_free(tc_placer *placer)
{
    free(placer->tools);
    tc_map_free(&placer->by_name);
}
