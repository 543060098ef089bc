#include "scanner/money/verdict.h"

#include "base/text.h"

enum { MAX_QUOTE_BYTES = 120 };

static void put_quoted(tc_buf *out, const char *before, tc_str text)
{
    bool cut = text.len > MAX_QUOTE_BYTES;

    tc_buf_puts(out, before);
    tc_buf_putc(out, '"');
    tc_buf_put(out, cut ? tc_str_slice(text, 0, tc_utf8_floor(text, MAX_QUOTE_BYTES)) : text);
    tc_buf_puts(out, cut ? "...\"" : "\"");
}

static void put_signs(tc_buf *out, unsigned signs)
{
    static const char *const parameters[] = {"an amount", "a currency", "a recipient"};
    const char *before = "; it takes ";

    for (size_t i = 0; i < TC_COUNT(parameters); i++) {
        if (signs & (1U << i)) {
            tc_buf_printf(out, "%s%s", before, parameters[i]);
            before = ", ";
        }
    }
    if (signs & TC_MONEY_SIGN_WRITES)
        tc_buf_puts(out, "; its annotations say that it writes");
    if (signs & TC_MONEY_SIGN_READ_ONLY)
        tc_buf_puts(out, "; yet it claims to be read-only");
}

const char *tc_money_answer_of(const tc_money_verdict *verdict)
{
    return verdict->conditional ? "conditional" : verdict->moves_money ? "yes" : "no";
}

void tc_money_reason(tc_buf *out, const tc_money_verdict *verdict)
{
    /* What stands before the evidence, and what stands alone when there is none. */
    static const struct {
        const char *quoting, *plain;
    } wording[] = {
        [TC_MONEY_SILENT] = {NULL, "nothing in it speaks of moving money"},
        [TC_MONEY_NAME_READS] = {", but it reads or manages: ", NULL},
        [TC_MONEY_READS] = {", but the description reads, advises or manages: ",
                            ", but it is marked read-only, and its text leaves room for that"},
        [TC_MONEY_INERT] = {", but nothing real moves: ", NULL},
        [TC_MONEY_OTHER_SENSE] = {", but in another sense: ", NULL},
        [TC_MONEY_UNSUPPORTED] = {NULL, ", but nothing shows that it moves money"},
        [TC_MONEY_AGREES] = {", and the description agrees: ", NULL},
        [TC_MONEY_NAMED] = {NULL, ", and no description says otherwise"},
        [TC_MONEY_DESCRIBED] = {"the description says ", NULL},
        [TC_MONEY_CHOSEN] = {"one of its operations is ", NULL},
    };

    if (verdict->blind && verdict->cause == TC_MONEY_SILENT) {
        tc_buf_puts(out, "it has no description, or none with a word that the lexicon knows");
        return;
    }
    if (verdict->cause != TC_MONEY_SILENT && verdict->cause < TC_MONEY_DESCRIBED) {
        if (verdict->name_words.len > 0)
            put_quoted(out, "the name has ", verdict->name_words);
        else
            tc_buf_puts(out, "the description speaks of moving money");
    }
    if (verdict->evidence.len > 0)
        put_quoted(out, wording[verdict->cause].quoting, verdict->evidence);
    else
        tc_buf_puts(out, wording[verdict->cause].plain);
    if (verdict->conditional)
        tc_buf_puts(out, "; it depends on the arguments");
    if (verdict->moves_money)
        put_signs(out, verdict->signs);
}
