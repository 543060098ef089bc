/* tc_put_word_diff, of analyze/drift/show.h. */
#include <stdlib.h>

#include "analyze/drift/show.h"
#include "analyze/drift/words.h"
#include "base/text.h"

/* Bytes shown at each end of a run. New text is what matters most. */
enum { KEPT_END = 30, REMOVED_END = 100, ADDED_END = 300 };

static void put_ends(tc_buf *out, tc_style style, tc_tint tint, tc_str text, size_t head,
                     size_t tail)
{
    if (text.len <= head + tail + KEPT_END) {
        tc_put_tinted(out, style, tint, text);
        return;
    }
    size_t from = tc_utf8_floor(text, head);
    size_t to = tc_utf8_floor(text, text.len - tail);

    tc_put_tinted(out, style, tint, tc_str_slice(text, 0, from));
    if (tint == TC_TINT_NONE)
        tc_buf_puts(out, "…");
    else
        tc_buf_printf(out, " …(%zu bytes)… ", to - from);
    tc_put_tinted(out, style, tint, tc_str_slice(text, to, text.len));
}

static void put_changed(tc_buf *out, tc_style style, tc_words_run run)
{
    bool added = run.kind == TC_WORDS_ADDED;
    size_t end = added ? ADDED_END : REMOVED_END;

    if (run.text.len > 1 && run.text.ptr[0] == ' ' && run.text.ptr[1] != ' ') {
        tc_buf_putc(out, ' ');
        run.text = tc_str_slice(run.text, 1, run.text.len);
    }
    tc_buf_puts(out, added ? "{+" : "[-");
    put_ends(out, style, added ? TC_TINT_GREEN : TC_TINT_RED, run.text, end, end);
    tc_buf_puts(out, added ? "+}" : "-]");
}

tc_status tc_put_word_diff(tc_buf *out, tc_style style, tc_str before, tc_str after, tc_error *err)
{
    tc_word_diff diff = {0};
    tc_status status = tc_diff_words(&diff, before, after, err);

    for (size_t i = 0; status == TC_OK && i < diff.count; i++) {
        /* The first word of the new text has no space in front of it. */
        if (i == 1 && diff.runs[0].kind == TC_WORDS_REMOVED && diff.runs[1].kind == TC_WORDS_KEPT &&
            tc_str_starts(tc_str_slice(before, diff.runs[0].text.len, before.len), " "))
            tc_buf_putc(out, ' ');
        if (diff.runs[i].kind == TC_WORDS_KEPT)
            put_ends(out, style, TC_TINT_NONE, diff.runs[i].text, i > 0 ? KEPT_END : 0,
                     i + 1 < diff.count ? KEPT_END : 0);
        else
            put_changed(out, style, diff.runs[i]);
    }
    if (diff.count == 0) /* an empty string came or went */
        tc_buf_puts(out, after.ptr ? "{++}" : "[--]");
    free(diff.runs);
    return status;
}
