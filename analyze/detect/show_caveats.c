#include "analyze/detect/show_caveats.h"

#include "base/escape.h"
#include "output/style.h"
#include "scanner/definition/fields.h"

/* Whether a rule before this one lacked the same fields. */
static bool named_before(const tc_caveats *caveats, size_t at)
{
    for (size_t i = 0; i < at; i++)
        if (caveats->left_out[i].needs == caveats->left_out[at].needs)
            return true;
    return false;
}

static void put_left_out(tc_buf *out, const tc_caveats *caveats)
{
    for (size_t first = 0; first < caveats->left_out_count; first++) {
        tc_fields lacking = caveats->left_out[first].needs;

        if (named_before(caveats, first))
            continue;
        tc_buf_puts(out, "left out, as the source did not supply ");
        tc_fields_put(out, lacking, " or ");
        for (size_t i = first; i < caveats->left_out_count; i++) {
            if (caveats->left_out[i].needs != lacking)
                continue;
            tc_buf_puts(out, i == first ? ": " : ", ");
            tc_put_visible(out, tc_str_of(caveats->left_out[i].id));
        }
        tc_buf_putc(out, '\n');
    }
}

void tc_put_caveats(tc_buf *out, const tc_caveats *caveats)
{
    put_left_out(out, caveats);
    if (caveats->unscanned) {
        tc_put_words(out, "not scanned: $c could not be finished, first ", caveats->unscanned,
                     "check");
        tc_put_visible(out, tc_buf_str(&caveats->first_unscanned));
        tc_buf_putc(out, '\n');
    }
    if (caveats->unread) {
        tc_put_words(out, "not read in full: $n$s", caveats->unread,
                     caveats->unread > 1 ? " subjects, first " : " subject, ");
        tc_put_visible(out, tc_buf_str(&caveats->first_unread));
        tc_buf_putc(out, '\n');
    }
    if (caveats->partly_unknown)
        tc_put_words(out,
                     "not scanned: fields that could not be resolved in the source code of $c\n",
                     caveats->partly_unknown, "definition");
    if (caveats->foreign)
        tc_put_words(out,
                     "not judged in full: $c in a language other than English, which the model "
                     "cannot judge\n",
                     caveats->foreign, "text");
    if (caveats->unconfirmed)
        tc_buf_puts(out, "coverage is unconfirmed: the scanner did not end with {\"scanned\":N}\n");
}

static void show_each(tc_doc *doc, bool aside, const tc_snapshot *snapshot, const char *whose,
                      const tc_caveats *caveats)
{
    tc_buf lines = {0};
    tc_str line;

    tc_put_caveats(&lines, caveats);
    for (tc_str rest = tc_buf_str(&lines); tc_str_split(&rest, '\n', &line);) {
        tc_buf *words = aside ? tc_doc_aside(doc) : tc_doc_item(doc, 0);

        if (snapshot)
            tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(snapshot->label)),
                        whose ? ", " : ": ");
        if (whose)
            tc_buf_printf(words, "%s: ", whose);
        tc_buf_put(words, line);
    }
    tc_buf_free_into(&lines, doc->out);
}

void tc_show_caveats(tc_doc *doc, const tc_snapshot *snapshot, const char *whose,
                     const tc_caveats *caveats)
{
    show_each(doc, false, snapshot, whose, caveats);
}

void tc_show_caveats_aside(tc_doc *doc, const tc_snapshot *snapshot, const tc_caveats *caveats)
{
    if (!snapshot->complete)
        tc_buf_printf(tc_doc_aside(doc), "%s: INCOMPLETE: %s", snapshot->label,
                      snapshot->shortfall);
    show_each(doc, true, snapshot, NULL, caveats);
}

json_t *tc_json_with_caveats(json_t *object, const tc_caveats *caveats)
{
    json_t *left_out = json_array();

    for (size_t i = 0; i < caveats->left_out_count; i++) {
        const tc_rule_info *rule = &caveats->left_out[i];

        left_out = tc_json_push(
            left_out, json_pack("{s:o, s:o, s:o}", "rule", tc_json_text(rule->id), "code",
                                tc_json_text(rule->code), "lacks", tc_fields_to_json(rule->needs)));
    }
    object = tc_json_with(object, "left_out", left_out);
    object = tc_json_with(object, "unscanned", tc_json_count(caveats->unscanned));
    object = tc_json_with(object, "unread", tc_json_count(caveats->unread));
    object = tc_json_with(object, "partly_unknown", tc_json_count(caveats->partly_unknown));
    object = tc_json_with(object, "other_language", tc_json_count(caveats->foreign));
    return tc_json_with(object, "coverage_confirmed", json_boolean(!caveats->unconfirmed));
}
