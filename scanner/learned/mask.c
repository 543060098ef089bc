#include "scanner/learned/mask.h"

#include <strings.h>

#include "base/identifier.h"
#include "scanner/text/ascii.h"

/* Where the letters, digits and `others` that start at `at` end. */
static size_t run_end(tc_str text, size_t at, const char *others)
{
    while (at < text.len &&
           (tc_is_alnum(text.ptr[at]) || (text.ptr[at] && strchr(others, text.ptr[at]))))
        at++;
    return at;
}

/* These give the end of what starts at `at`, or `at` if none does. */
static size_t origin_end(tc_str text, size_t at)
{
    static const char *const schemes[] = {"http://", "https://"};

    for (size_t i = 0; tc_to_lower(text.ptr[at]) == 'h' && i < TC_COUNT(schemes); i++) {
        size_t len = strlen(schemes[i]);

        if (len <= text.len - at && strncasecmp(text.ptr + at, schemes[i], len) == 0)
            return run_end(text, at + len, ".:@-");
    }
    return at;
}

static size_t mail_domain_end(tc_str text, size_t at)
{
    size_t end = at, labels = 0;

    for (char mark = '@'; end < text.len && text.ptr[end] == mark; mark = '.', labels++) {
        size_t next = run_end(text, end + 1, "-");

        if (next == end + 1)
            break;
        end = next;
    }
    return labels > 1 ? end : at;
}

static size_t number_end(tc_str text, size_t at)
{
    while (at < text.len && tc_is_digit(text.ptr[at]))
        at++;
    return at;
}

static void mask(tc_buf *out, tc_str text)
{
    /* No mailbox starts before this. */
    size_t searched = memchr(text.ptr, '@', text.len) ? 0 : text.len;
    size_t kept = 0;

    for (size_t at = 0; at < text.len;) {
        const char *stand_in = NULL;
        size_t end = origin_end(text, at);

        if (end > at) {
            stand_in = " http ";
        } else if (at >= searched && (searched = run_end(text, at, "._+-")) > at &&
                   (end = mail_domain_end(text, searched)) > searched) {
            stand_in = " @ mail ";
        } else if ((end = number_end(text, at)) > at) {
            stand_in = "0";
        } else {
            at++;
            continue;
        }
        tc_buf_put(out, tc_str_slice(text, kept, at));
        tc_buf_puts(out, stand_in);
        kept = at = end;
    }
    tc_buf_put(out, tc_str_slice(text, kept, text.len));
}

void tc_mask_sentence(tc_buf *out, tc_str sentence)
{
    tc_buf words = {0};

    tc_buf_clear(out);
    if (run_end(sentence, 0, "_-./") == sentence.len && !tc_str_ends(sentence, ".")) {
        tc_identifier_words(&words, sentence);
        sentence = tc_buf_str(&words);
    }
    mask(out, sentence);
    out->failed |= words.failed;
    tc_buf_free(&words);
}
