#include "scanner/definition/gap.h"

bool tc_gaps_next(tc_str *rest, tc_str *reason)
{
    return rest->len > 0 && tc_str_split(rest, '\n', reason);
}

static bool has_reason(tc_str gaps, tc_str wanted)
{
    for (tc_str reason; tc_gaps_next(&gaps, &reason);)
        if (tc_str_equal(reason, wanted))
            return true;
    return false;
}

void tc_gap_add(tc_buf *gaps, const char *format, ...)
{
    tc_buf reason = {0};
    va_list args;

    if (gaps->len >= TC_MAX_GAP_BYTES)
        return;
    va_start(args, format);
    tc_buf_vprintf(&reason, format, args);
    va_end(args);
    for (size_t i = 0; i < reason.len; i++)
        if (reason.data[i] == '\n')
            reason.data[i] = ' ';
    if (reason.len > 0 && !has_reason(tc_buf_str(gaps), tc_buf_str(&reason))) {
        tc_buf_puts(gaps, gaps->len > 0 ? "\n" : "");
        tc_buf_put(gaps, tc_buf_str(&reason));
    }
    tc_buf_free_into(&reason, gaps);
}
