#include "output/markdown.h"

#include <ctype.h>

#include "base/escape.h"
#include "base/text.h"

/*
 * Renderers disagree on long fences, on '|' in a table and on what ends an HTML block, so the
 * characters that could end the span are shown as look-alikes rather than escaped.
 */
void tc_put_markdown_code(tc_buf *out, tc_str text)
{
    enum { GRAVE_ACCENT = 0x02CB, BROKEN_BAR = 0x00A6 };
    tc_buf visible = {0};

    if (text.len == 0)
        return;
    tc_put_visible(&visible, text);
    tc_buf_putc(out, '`');
    for (size_t i = 0; i < visible.len; i++) {
        if (visible.data[i] == '`' || visible.data[i] == '|')
            tc_utf8_put(out, visible.data[i] == '`' ? GRAVE_ACCENT : BROKEN_BAR);
        else
            tc_buf_putc(out, visible.data[i]);
    }
    tc_buf_putc(out, '`');
    out->failed |= visible.failed;
    tc_buf_free(&visible);
}

/* Letters, digits and mild punctuation. A stop or colon inside a word could make it a link. */
static bool is_harmless(tc_str word)
{
    for (size_t i = 0; i < word.len; i++) {
        unsigned char c = (unsigned char)word.ptr[i];
        bool before_letter = i + 1 < word.len && isalpha((unsigned char)word.ptr[i + 1]);

        if (!isalnum(c) && !(c && strchr(",;%()", c)) &&
            !((c == '.' || c == ':') && !before_letter))
            return false;
    }
    return true;
}

void tc_put_markdown_text(tc_buf *out, tc_str text)
{
    for (tc_str word; tc_str_split(&text, ' ', &word);) {
        size_t len = word.len;

        if (is_harmless(word)) {
            tc_buf_put(out, word);
        } else {
            len -= tc_str_ends(word, ",") || tc_str_ends(word, ":");
            tc_put_markdown_code(out, tc_str_slice(word, 0, len));
            tc_buf_put(out, tc_str_slice(word, len, word.len));
        }
        tc_buf_repeat(out, ' ', text.len > 0);
    }
}
