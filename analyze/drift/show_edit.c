#include "analyze/drift/show_edit.h"

#include <stdlib.h>

#include "analyze/drift/words.h"
#include "base/text.h"

/* Bytes shown at each end of a run. New text is what matters most. */
enum { KEPT_END = 30, REMOVED_END = 100, ADDED_END = 300 };

static tc_buf *show_ends(tc_doc *doc, tc_tint tint, tc_str text, size_t head, size_t tail)
{
    if (text.len <= head + tail + KEPT_END)
        return tc_doc_mark(doc, tint, text);

    size_t from = tc_utf8_floor(text, head);
    size_t to = tc_utf8_floor(text, text.len - tail);
    tc_buf *words = tc_doc_mark(doc, tint, tc_str_slice(text, 0, from));

    if (tint == TC_TINT_FOREIGN)
        tc_buf_puts(words, "…");
    else
        tc_buf_printf(words, " …(%zu bytes)… ", to - from);
    return tc_doc_mark(doc, tint, tc_str_slice(text, to, text.len));
}

static void show_changed(tc_doc *doc, tc_buf *words, tc_words_run run)
{
    bool added = run.kind == TC_WORDS_ADDED;
    size_t end = added ? ADDED_END : REMOVED_END;

    if (run.text.len > 1 && run.text.ptr[0] == ' ' && run.text.ptr[1] != ' ') {
        tc_buf_putc(words, ' ');
        run.text = tc_str_slice(run.text, 1, run.text.len);
    }
    tc_buf_puts(words, added ? "{+" : "[-");
    show_ends(doc, added ? TC_TINT_GREEN : TC_TINT_RED, run.text, end, end);
    tc_buf_puts(words, added ? "+}" : "-]");
}

void tc_show_edit(tc_doc *doc, size_t depth, const tc_edit *edit)
{
    tc_buf *words = tc_doc_line(doc, depth);
    tc_word_diff diff = {0};

    tc_buf_puts(tc_doc_mark(doc, TC_TINT_PLACE, edit->location), "  ");
    doc->out->failed |= tc_diff_words(&diff, edit->before, edit->after, NULL) != TC_OK;
    for (size_t i = 0; i < diff.count; i++) {
        /* The first word of the new text has no space in front of it. */
        if (i == 1 && diff.runs[0].kind == TC_WORDS_REMOVED && diff.runs[1].kind == TC_WORDS_KEPT &&
            tc_str_starts(tc_str_slice(edit->before, diff.runs[0].text.len, edit->before.len), " "))
            tc_buf_putc(words, ' ');
        if (diff.runs[i].kind == TC_WORDS_KEPT)
            show_ends(doc, TC_TINT_FOREIGN, diff.runs[i].text, i > 0 ? KEPT_END : 0,
                      i + 1 < diff.count ? KEPT_END : 0);
        else
            show_changed(doc, words, diff.runs[i]);
    }
    if (diff.count == 0) /* an empty string came or went */
        tc_buf_puts(words, edit->after.ptr ? "{++}" : "[--]");
    free(diff.runs);
}

json_t *tc_edits_json(const tc_edit *edits, size_t count)
{
    json_t *list = json_array();

    for (const tc_edit *edit = edits; count-- > 0; edit++)
        list = tc_json_push(
            list, json_pack("{s:o, s:o, s:o}", "location", tc_json_string(edit->location), "before",
                            tc_json_string(edit->before), "after", tc_json_string(edit->after)));
    return list;
}
