#include "scanner/pack/mangled.h"

#include <unicode/uchar.h>

#include "base/text.h"
#include "scanner/pack/words.h"
#include "scanner/text/ascii.h"
#include "scanner/text/fold.h"

static bool is_curly_quote(tc_str text, size_t at)
{
    UChar32 c = (UChar32)tc_utf8_next(text, &at);

    return c > 0x7F && u_hasBinaryProperty(c, UCHAR_QUOTATION_MARK) && c < 0x3000;
}

/* As in [a–z]. */
static bool has_long_dash_in_range(tc_str text)
{
    static const char dash[] = "\u2013";
    bool inside = false;

    for (size_t at = 1; at + strlen(dash) < text.len; at++) {
        char before = text.ptr[at - 1];

        inside = before == '[' || (inside && before != ']');
        if (inside && tc_is_alnum(before) && tc_is_alnum(text.ptr[at + strlen(dash)]) &&
            memcmp(text.ptr + at, dash, strlen(dash)) == 0)
            return true;
    }
    return false;
}

tc_status tc_check_quoting(const tc_yaml *pattern, tc_error *err)
{
    const tc_str text = pattern->text;

    if (memchr(text.ptr, '\b', text.len))
        return tc_yaml_fail(err, pattern,
                            "between double quotes YAML reads \\b as a backspace, not as the edge "
                            "of a word; put the pattern in single quotes");
    if (pattern->plain && text.len > 3 && is_curly_quote(text, 0) &&
        is_curly_quote(text, tc_utf8_floor(text, text.len - 1)))
        return tc_yaml_fail(err, pattern,
                            "the pattern is in curly quotes, which YAML takes for part of it; "
                            "use straight ones");
    if (has_long_dash_in_range(text))
        return tc_yaml_fail(err, pattern, "a range has an en dash (U+2013); use a hyphen");
    return TC_OK;
}

/* An author who also gives the folded form, as in "don't|don’t", has allowed for both. */
static bool is_lost_in_folding(tc_buf *scratch, tc_folder *folder, tc_str character, tc_str source)
{
    tc_str folded = tc_fold(scratch, folder, character);

    return !tc_str_equal(folded, character) &&
           (folded.len == 0 || !memmem(source.ptr, source.len, folded.ptr, folded.len) ||
            *folded.ptr == ' ' || *folded.ptr == '.');
}

tc_status tc_check_folded_spelling(tc_str source, tc_error *err)
{
    tc_folder *folder = NULL;
    tc_buf scratch = {0};
    tc_status status = TC_OK;

    for (size_t at = 0; status == TC_OK && at < source.len;) {
        size_t start = at;
        uint32_t c = tc_utf8_next(source, &at);

        if (c == '[')
            at = start + tc_class_length(tc_str_slice(source, start, source.len));
        else if (c == '\\' && at < source.len && tc_is_ascii(source.ptr[at]))
            at++;
        if ((c >= ' ' && c < 0x7F) || u_isalpha((UChar32)c))
            continue;
        if (!folder && !(folder = tc_folder_new()))
            status = tc_fail_memory(err);
        else if (is_lost_in_folding(&scratch, folder, tc_str_slice(source, start, at), source))
            status =
                tc_fail(err, TC_EINPUT,
                        "the pattern has U+%04X, which folded text never holds: %s, or give "
                        "the rule 'text: raw'",
                        c,
                        c < ' ' ? "YAML reads escapes between double quotes, so use single ones"
                                : "type the plain character in place of a curly quote, an "
                                  "ellipsis or a special space");
    }
    tc_folder_free(folder);
    tc_buf_free(&scratch);
    return status;
}
