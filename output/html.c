#include "output/html.h"

#include <ctype.h>
#include <strings.h>

#include "base/escape.h"
#include "base/text.h"
#include "output/style.h"

enum { LONGEST_LINK = 1000, SHORTEST_PIECE = 3 };

void tc_put_html(tc_buf *out, tc_str text)
{
    tc_buf visible = {0};

    tc_put_visible(&visible, text);
    for (size_t i = 0; i < visible.len; i++) {
        char c = visible.data[i];

        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'')
            tc_buf_printf(out, "&#%d;", c);
        else
            tc_buf_putc(out, c);
    }
    tc_buf_free_into(&visible, out);
}

void tc_put_html_cut(tc_buf *out, tc_str text, size_t limit)
{
    tc_put_html(out, tc_str_slice(text, 0, tc_utf8_floor(text, limit)));
    tc_buf_puts(out, text.len > limit ? "…" : "");
}

void tc_put_html_name(tc_buf *out, tc_str name)
{
    const size_t end = tc_utf8_floor(name, TC_HTML_NAME_BYTES);
    size_t from = 0;

    for (size_t at = 0; at + 1 < end; at++) {
        if ((name.ptr[at] != '.' && name.ptr[at] != '_') || at - from < SHORTEST_PIECE)
            continue;
        tc_put_html(out, tc_str_slice(name, from, at + 1));
        tc_buf_puts(out, "<wbr>");
        from = at + 1;
    }
    tc_put_html_cut(out, tc_str_slice(name, from, name.len), end - from);
}

bool tc_html_can_link(tc_str url)
{
    if (url.len < sizeof "https://" || url.len > LONGEST_LINK ||
        (strncasecmp(url.ptr, "https://", 8) != 0 && strncasecmp(url.ptr, "http://", 7) != 0))
        return false;
    for (size_t at = 0; at < url.len;) {
        uint32_t c = tc_utf8_next(url, &at);

        if (c < ' ' || c == '\\' || tc_char_is_hidden(c))
            return false;
    }
    return true;
}

static void put_encoded(tc_buf *out, tc_str text)
{
    tc_buf visible = {0};

    tc_put_visible(&visible, tc_str_slice(text, 0, tc_utf8_floor(text, TC_HTML_NAME_BYTES)));
    for (size_t i = 0; i < visible.len; i++) {
        const unsigned char c = (unsigned char)visible.data[i];

        tc_buf_printf(out, isalnum(c) || strchr("-._", c) ? "%c" : "%%%02X", c);
    }
    tc_buf_free_into(&visible, out);
}

void tc_html(tc_buf *out, const char *markup, ...)
{
    va_list args;

    va_start(args, markup);
    for (const char *mark; (mark = strchr(markup, '$')); markup = mark + 2) {
        tc_buf_add(out, markup, (size_t)(mark - markup));
        if (mark[1] == 's' || mark[1] == 't') {
            tc_put_html_cut(out, tc_str_of(va_arg(args, const char *)),
                            mark[1] == 's' ? TC_HTML_NAME_BYTES : TC_HTML_PROSE_BYTES);
        } else if (mark[1] == 'w') {
            tc_put_html_name(out, tc_str_of(va_arg(args, const char *)));
        } else if (mark[1] == 'u') {
            put_encoded(out, tc_str_of(va_arg(args, const char *)));
        } else if (strchr("incp", mark[1])) {
            tc_put_argument(out, mark[1], &args);
        } else {
            tc_buf_printf(out, "%.2f", va_arg(args, double));
        }
    }
    tc_buf_puts(out, markup);
    va_end(args);
}
