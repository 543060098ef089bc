/* From two readings of one server to its changes: which tool became which, and how they differ. */
#include "analyze/drift/steps.h"
#include "base/array.h"
#include "base/json/json.h"
#include "base/map.h"
#include "scanner/money/verdict.h"

typedef struct {
    tc_drift *drift;
    const tc_drift_options *options;
    const tc_subject *before, *after;
    tc_basis basis;
    const char *server, *url; /* in the drift's arena */
    size_t *old_of_new;       /* the partner of each new tool, or TC_NO_TOOL */
    bool *old_is_paired;
    tc_arena scratch;
} comparison;

/* Names can repeat, so the most alike tools are paired first. */
typedef enum { SAME_DEFINITION, SAME_WORDS, SAME_NAME, LIKENESSES } likeness;

static tc_str pairing_key(tc_buf *key, const tc_subject *subject, size_t index, likeness by)
{
    const tc_tool *tool = &subject->server.tools[index];

    tc_buf_clear(key);
    if (by == SAME_DEFINITION)
        tc_buf_add(key, &subject->definition_ids[index], sizeof(int64_t));
    else
        tc_buf_put(key, tool->name);
    if (by == SAME_WORDS) {
        tc_buf_putc(key, '\xff');
        tc_buf_put(key, tool->description);
    }
    return tc_buf_str(key);
}

/* `waiting` gives one more than the first unpaired old tool with a key, and `next` chains them. */
static bool pair_by(comparison *c, size_t *next, likeness by)
{
    tc_map waiting = {0};
    tc_buf key = {0};

    for (size_t i = c->before->server.tool_count; !key.failed && i-- > 0;) {
        if (c->old_is_paired[i])
            continue;
        tc_map_entry *entry = tc_map_put(&waiting, pairing_key(&key, c->before, i, by), NULL);
        key.failed |= !entry;
        if (entry) {
            next[i] = entry->value;
            entry->value = i + 1;
        }
    }
    for (size_t i = 0; i < c->after->server.tool_count; i++) {
        tc_map_entry *entry = tc_map_find(&waiting, pairing_key(&key, c->after, i, by));

        if (c->old_of_new[i] == TC_NO_TOOL && entry && entry->value > 0) {
            c->old_of_new[i] = entry->value - 1;
            c->old_is_paired[entry->value - 1] = true;
            entry->value = next[entry->value - 1];
        }
    }
    bool paired = !key.failed;
    tc_buf_free(&key);
    tc_map_free(&waiting);
    return paired;
}

static tc_status pair_tools(comparison *c, tc_error *err)
{
    size_t old_count = c->before->server.tool_count;
    size_t new_count = c->after->server.tool_count;
    size_t *next = tc_arena_alloc(&c->scratch, (old_count + 1) * sizeof *next);

    c->old_is_paired = tc_arena_alloc(&c->scratch, old_count + 1);
    c->old_of_new = tc_arena_alloc(&c->scratch, (new_count + 1) * sizeof *c->old_of_new);
    if (!next || !c->old_is_paired || !c->old_of_new)
        return tc_fail_memory(err);
    for (size_t i = 0; i < new_count; i++)
        c->old_of_new[i] = TC_NO_TOOL;
    for (int by = 0; by < LIKENESSES; by++) {
        if (!pair_by(c, next, (likeness)by))
            return tc_fail_memory(err);
    }
    return TC_OK;
}

static tc_version version_of(const tc_snapshot *snapshot, const tc_subject *subject, size_t index)
{
    tc_version version = {.snapshot = snapshot, .index = index};

    if (index != TC_NO_TOOL) {
        version.definition_id = subject->definition_ids[index];
        version.hints_declared = subject->server.tools[index].hints_declared;
        version.hints_true = subject->server.tools[index].hints_true;
    }
    return version;
}

/* The hints whose value, or the protocol's default, is the one that lets a tool do more. */
static unsigned liberties(const tc_version *version)
{
    unsigned restraint_if_true = TC_HINT_READ_ONLY | TC_HINT_IDEMPOTENT;
    unsigned restraints = version->hints_declared & ~(version->hints_true ^ restraint_if_true);

    return ~restraints & (restraint_if_true | TC_HINT_DESTRUCTIVE | TC_HINT_OPEN_WORLD);
}

static void compare_hints(tc_change *change)
{
    unsigned before = liberties(&change->before);
    unsigned after = liberties(&change->after);

    if (change->kind != TC_TOOL_EDITED || !(change->compared & TC_FIELD_ANNOTATIONS))
        return;
    change->hints_loosened = after & ~before;
    change->hints_reassuring =
        before & ~after & change->before.hints_declared & (TC_HINT_READ_ONLY | TC_HINT_DESTRUCTIVE);
}

static void look_for_money(comparison *c, tc_change *change)
{
    const tc_lexicon *lexicon = c->options->lexicon;
    tc_buf reason = {0};

    if (!change->after.definition_id)
        return;
    tc_money_verdict verdict =
        tc_money_classify(lexicon, &c->after->server.tools[change->after.index], change->compared);
    if (!verdict.moves_money ||
        (change->before.definition_id &&
         tc_money_classify(lexicon, &c->before->server.tools[change->before.index],
                           change->compared)
             .moves_money))
        return;
    tc_money_reason(&reason, &verdict);
    change->money = verdict.kind;
    change->money_reason = tc_arena_take(&c->drift->arena, &reason).ptr;
}

/* Takes over both values. An edit of nothing that is compared is kept for its findings alone. */
static tc_status add_change(comparison *c, tc_change change, json_t *before, json_t *after,
                            tc_error *err)
{
    tc_drift *drift = c->drift;
    tc_fields one_sided = before && after ? drift->before->supplied ^ drift->after->supplied : 0;
    tc_leniency leniency = {change.compared, one_sided & drift->after->supplied,
                            one_sided & drift->before->supplied};

    change.first_edit = drift->edits.count;
    tc_status status = tc_edits_add(&drift->edits, before, after, &leniency, err);
    change.basis = c->basis;
    if (status == TC_OK && change.kind == TC_TOOL_EDITED &&
        drift->edits.count == change.first_edit) {
        change.basis = TC_AGAINST_NOTHING;
        status = tc_edits_add(&drift->edits, before, after, NULL, err);
    }
    change.edit_count = drift->edits.count - change.first_edit;
    json_decref(before);
    json_decref(after);
    if (status != TC_OK ||
        (change.kind == TC_TOOL_EDITED && change.edit_count == 0 && c->after->server.gaps.len == 0))
        return status;
    if (!c->server) {
        c->server = tc_arena_text(&drift->arena, c->after->name);
        c->url = tc_arena_text(&drift->arena, c->after->url);
    }
    change.server = c->server;
    change.url = c->url;
    if (change.tool.ptr)
        change.tool = tc_arena_str(&drift->arena, change.tool);
    compare_hints(&change);
    look_for_money(c, &change);
    if (drift->arena.failed ||
        !TC_RESERVE(drift->changes, drift->change_cap, drift->change_count + 1))
        return tc_fail_memory(err);
    drift->changes[drift->change_count++] = change;
    return TC_OK;
}

static tc_status add_tool_change(comparison *c, size_t old_index, size_t new_index, tc_error *err)
{
    tc_change change = {
        .kind = TC_TOOL_EDITED,
        .before = version_of(c->drift->before, c->before, old_index),
        .after = version_of(c->drift->after, c->after, new_index),
        .compared = TC_FIELDS_ALL,
    };

    if (change.before.definition_id == change.after.definition_id)
        return TC_OK;
    if (old_index == TC_NO_TOOL) {
        change.kind = TC_TOOL_ADDED;
    } else {
        change.tool = c->before->server.tools[old_index].name;
        change.compared &= c->drift->before->supplied & ~c->before->server.tools[old_index].unknown;
    }
    if (new_index == TC_NO_TOOL) {
        change.kind = TC_TOOL_REMOVED;
    } else {
        change.tool = c->after->server.tools[new_index].name;
        change.compared &= c->drift->after->supplied & ~c->after->server.tools[new_index].unknown;
    }
    change.tool.ptr = change.tool.ptr ? change.tool.ptr : "";
    change.compared |= TC_FIELDS_OF_SERVER; /* in a tool these are members like any other */

    json_t *before = NULL, *after = NULL;
    tc_store *store = c->options->scope.store;
    tc_status status = TC_OK;

    if (change.before.definition_id)
        status = tc_definition_read(&before, store, change.before.definition_id, err);
    if (status == TC_OK && change.after.definition_id)
        status = tc_definition_read(&after, store, change.after.definition_id, err);
    if (status == TC_OK)
        return add_change(c, change, before, after, err);
    json_decref(before);
    return status;
}

/* A list as an object by name, so that its order is no change. Takes over `own`. */
static json_t *with_list(json_t *own, const char *key, const json_t *list)
{
    json_t *by_name = json_object();
    tc_buf name = {0};

    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        const char *uri =
            tc_json_get_text(item, json_object_get(item, "uri") ? "uri" : "uriTemplate");

        tc_buf_clear(&name);
        tc_buf_put(&name, tc_json_get_str(item, "name"));
        if (uri)
            tc_buf_printf(&name, " (%s)", uri);
        while (!name.failed && json_object_get(by_name, tc_buf_text(&name))) {
            tc_buf_truncate(&name, strlen(name.data ? name.data : ""));
            tc_buf_printf(&name, " #%zu", i + 1);
        }
        by_name = tc_json_with(by_name, tc_buf_text(&name), name.failed ? NULL : json_incref(item));
    }
    tc_buf_free(&name);
    return tc_json_with(own, key, by_name);
}

/* All that is not a tool, as one definition. Each list is there, so that its entries are compared.
 */
static tc_status own_text(json_t **out, const tc_subject *subject, tc_store *store, tc_error *err)
{
    json_t *others = NULL;
    json_t *own =
        json_pack("{s:o, s:o}", "instructions", tc_json_string(subject->server.instructions),
                  "gaps", tc_json_string(subject->server.gaps));
    tc_status status = tc_stored_json(&others, store, subject->others, err);

    for (tc_fields list = TC_FIELD_PROMPTS; list & TC_FIELDS_KNOWN; list <<= 1)
        own = with_list(own, tc_field_name(list), json_object_get(others, tc_field_name(list)));
    json_decref(others);
    *out = own;
    return status == TC_OK && !own ? tc_fail_memory(err) : status;
}

static tc_status add_own_change(comparison *c, tc_error *err)
{
    tc_drift *drift = c->drift;
    json_t *before = NULL, *after = NULL;
    tc_change change = {
        .kind = TC_TOOL_EDITED,
        .before = version_of(drift->before, c->before, TC_NO_TOOL),
        .after = version_of(drift->after, c->after, TC_NO_TOOL),
        .compared = drift->before->supplied & drift->after->supplied,
    };
    tc_status status = own_text(&before, c->before, c->options->scope.store, err);

    if (status == TC_OK)
        status = own_text(&after, c->after, c->options->scope.store, err);
    if (status == TC_OK)
        return add_change(c, change, before, after, err);
    json_decref(before);
    json_decref(after);
    return status;
}

tc_status tc_drift_add_changes(tc_drift *drift, const tc_subject *before, const tc_subject *after,
                               tc_basis basis, const tc_drift_options *options, tc_error *err)
{
    comparison c = {drift, options, before, after, basis};
    bool lists_all = tc_outcome_is_read(after->outcome) && after->server.gaps.len == 0;
    tc_status status = pair_tools(&c, err);

    for (size_t i = 0; status == TC_OK && i < after->server.tool_count; i++)
        status = add_tool_change(&c, c.old_of_new[i], i, err);
    for (size_t i = 0; status == TC_OK && lists_all && i < before->server.tool_count; i++) {
        if (!c.old_is_paired[i])
            status = add_tool_change(&c, i, TC_NO_TOOL, err);
    }
    if (status == TC_OK)
        status = add_own_change(&c, err);
    tc_arena_free(&c.scratch);
    return status;
}
