#include "output/style.h"

#include <math.h>
#include <unicode/uchar.h>

#include "base/escape.h"
#include "base/text.h"

void tc_put_tinted(tc_buf *out, tc_style style, tc_tint tint, tc_str text)
{
    static const char *const codes[] = {
        [TC_TINT_BOLD] = "1",   [TC_TINT_DIM] = "2",     [TC_TINT_RED] = "31",
        [TC_TINT_GREEN] = "32", [TC_TINT_YELLOW] = "33", [TC_TINT_MATCH] = "1;4;31",
        [TC_TINT_NAME] = "1",   [TC_TINT_PLACE] = "2",
    };
    bool tinted = style.color && codes[tint];

    if (tinted)
        tc_buf_printf(out, "\033[%sm", codes[tint]);
    tc_put_visible(out, text);
    if (tinted)
        tc_buf_puts(out, "\033[0m");
}

void tc_put_wrapped(tc_buf *out, tc_style style, size_t indent, tc_str text)
{
    size_t column = indent;

    for (tc_str word; tc_str_split(&text, ' ', &word);) {
        size_t width = tc_text_width(word);

        if (column > indent && column + 1 + width > style.width) {
            tc_buf_putc(out, '\n');
            tc_buf_repeat(out, ' ', indent);
            column = indent;
        } else if (column > indent) {
            tc_buf_putc(out, ' ');
            column++;
        }
        tc_put_visible(out, word);
        column += width;
    }
    tc_buf_putc(out, '\n');
}

size_t tc_text_width(tc_str text)
{
    size_t width = 0;

    if (tc_text_is_ascii(text))
        return text.len;
    for (size_t at = 0; at < text.len;) {
        UChar32 c = (UChar32)tc_utf8_next(text, &at);
        int32_t kind = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);

        if (!(U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_ME_MASK)))
            width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
    }
    return width;
}

void tc_put_count(tc_buf *out, size_t count)
{
    if (count < 1000) {
        tc_buf_printf(out, "%zu", count);
        return;
    }
    tc_put_count(out, count / 1000);
    tc_buf_printf(out, ",%03zu", count % 1000);
}

void tc_put_counted(tc_buf *out, size_t count, const char *noun)
{
    tc_str word = tc_str_of(noun);
    bool in_ies =
        count != 1 && word.len > 1 && tc_str_ends(word, "y") && !strchr("aeou", noun[word.len - 2]);

    tc_put_count(out, count);
    tc_buf_putc(out, ' ');
    tc_buf_add(out, noun, word.len - in_ies);
    if (count != 1)
        tc_buf_puts(out, in_ies ? "ies" : "s");
}

void tc_put_percent(tc_buf *out, double share)
{
    double percent = 100 * share, margin = fmin(percent, 100 - percent);
    int decimals = 1;

    if (margin <= 0)
        decimals = 0;
    else if (percent < 0.75)
        decimals = 1 - (int)floor(log10(percent));
    else if (margin < 0.1)
        decimals = -(int)floor(log10(margin));
    tc_buf_printf(out, "%.*f%%", decimals, percent);
}

void tc_put_argument(tc_buf *out, char letter, va_list *args)
{
    if (letter == 'i') {
        tc_buf_printf(out, "%zu", va_arg(*args, size_t));
    } else if (letter == 'n') {
        tc_put_count(out, va_arg(*args, size_t));
    } else if (letter == 'c') {
        size_t count = va_arg(*args, size_t);

        tc_put_counted(out, count, va_arg(*args, const char *));
    } else if (letter == 'p') {
        tc_put_percent(out, va_arg(*args, double));
    } else {
        tc_buf_puts(out, va_arg(*args, const char *));
    }
}

void tc_put_words(tc_buf *out, const char *words, ...)
{
    va_list args;

    va_start(args, words);
    for (const char *mark; (mark = strchr(words, '$')); words = mark + 2) {
        tc_buf_add(out, words, (size_t)(mark - words));
        tc_put_argument(out, mark[1], &args);
    }
    tc_buf_puts(out, words);
    va_end(args);
}
