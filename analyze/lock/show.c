#include "analyze/lock/show.h"

#include "analyze/drift/show_edit.h"

static const char *kind_of(const tc_lock_change *change)
{
    return !change->before ? "added" : !change->after ? "removed" : "changed";
}

void tc_put_lock_change(tc_buf *out, const tc_lock_change *change)
{
    static const char *const nouns[][2] = {
        {"launch", "how it is started or reached"},
        {"instructions", "its text of instructions"},
        {"tools", "tool "},
        {"prompts", "prompt "},
        {"resources", "resource "},
        {"resourceTemplates", "resource template "},
        {"agents", "agent "},
        {"texts", "the text at "},
    };

    tc_buf_puts(out, change->part ? "" : "the server");
    for (size_t i = 0; change->part && i < TC_COUNT(nouns); i++)
        tc_buf_puts(out, strcmp(change->part, nouns[i][0]) == 0 ? nouns[i][1] : "");
    tc_buf_put(out, change->name);
    tc_buf_printf(out, " was %s", kind_of(change));
}

/* A whole server is told by how it is started and by the names of what it serves. */
static json_t *outline_of(const json_t *server)
{
    json_t *outline = json_object();

    tc_json_each_member(key, part, server) {
        json_t *names;

        if (strcmp(key.ptr, "launch") == 0 || strcmp(key.ptr, "instructions") == 0) {
            outline = tc_json_with(outline, key.ptr, json_incref(part));
            continue;
        }
        names = json_array();
        tc_json_each_member(name, definition, part)
            names = tc_json_push(names, tc_json_text(name.ptr));
        outline = tc_json_with(outline, key.ptr, names);
    }
    return outline;
}

static void find_edits(tc_edits *edits, tc_doc *doc, const tc_lock_change *change)
{
    json_t *outline =
        change->part ? NULL : outline_of(change->before ? change->before : change->after);
    const json_t *before = outline && change->before ? outline : change->before;
    const json_t *after = outline && change->after ? outline : change->after;

    edits->count = 0;
    tc_arena_reset(&edits->arena);
    doc->out->failed |= tc_edits_add(edits, before, after, NULL, NULL) != TC_OK;
    json_decref(outline);
}

void tc_show_lock_changes(tc_doc *doc, const tc_lock_diff *diff)
{
    tc_edits edits = {0};

    for (size_t i = 0; i < diff->count; i++) {
        const tc_lock_change *change = &diff->items[i];
        tc_buf *words = tc_doc_line(doc, 0);

        tc_buf_puts(tc_doc_span(doc, TC_TINT_BOLD), diff->lock->path);
        if (change->line > 0)
            tc_buf_printf(words, ":%zu", change->line);
        tc_buf_puts(words, ": ");
        tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(change->server)), ": ");
        tc_put_lock_change(tc_doc_span(doc, diff->binding ? TC_TINT_RED : TC_TINT_NONE), change);
        find_edits(&edits, doc, change);
        for (size_t j = 0; j < edits.count; j++)
            tc_show_edit(doc, 2, &edits.items[j]);
    }
    tc_edits_free(&edits);
}

void tc_list_lock_changes(tc_doc *doc, const tc_lock_diff *diff)
{
    tc_edits edits = {0};

    tc_doc_list(doc, "changes", NULL);
    for (size_t i = 0; i < diff->count && tc_doc_wants(doc, TC_VIEW_DATA); i++) {
        const tc_lock_change *change = &diff->items[i];

        find_edits(&edits, doc, change);
        tc_doc_row(doc,
                   json_pack("{s:o, s:s?, s:o, s:s, s:o}", "server", tc_json_text(change->server),
                             "part", change->part, "name", tc_json_string(change->name), "change",
                             kind_of(change), "edits", tc_edits_json(edits.items, edits.count)));
    }
    tc_edits_free(&edits);
}
