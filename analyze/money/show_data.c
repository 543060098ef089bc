#include "analyze/money/show.h"

#include <math.h>

enum { MOST_WORDS = 20, MOST_HARMLESS_NAMES = 1000 };

json_t *tc_vocab_stamp_json(const tc_stamp *stamp, const tc_lexicon *lexicon)
{
    json_t *object =
        tc_json_with(tc_stamp_json(stamp), "lexicon", tc_json_text(tc_lexicon_name(lexicon)));

    return tc_json_with(object, "lexicon_digest", tc_json_text(tc_lexicon_digest(lexicon)));
}

static json_t *kind_json(tc_money_kind kind)
{
    return tc_json_text(tc_money_kind_name(kind));
}

static json_t *tally_json(const tc_tally_row *rows, size_t count, size_t most, const char *key)
{
    json_t *list = json_array();

    for (size_t i = 0; i < count && i < most; i++)
        list = tc_json_push(list, json_pack("{s:o, s:o}", key, tc_json_string(rows[i].text),
                                            "tools", tc_json_count(rows[i].count)));
    return list;
}

/* The curve is straight between the places where a name's count changes, so those are enough. */
static json_t *curve_json(const tc_spread *spread)
{
    json_t *points = json_array();

    for (size_t i = 0; i < spread->name_count; i++) {
        const tc_vocab_name *name = &spread->names[i];

        if (i + 1 == spread->name_count || name[1].servers != name->servers)
            points = tc_json_push(
                points,
                json_pack("{s:o, s:o, s:o}", "names", tc_json_count(i + 1), "pairs",
                          tc_json_count(name->covered), "share",
                          tc_share_json((double)name->covered / (double)spread->pair_count)));
    }
    return points;
}

static json_t *richness_json(const tc_richness *total)
{
    if (total->refused)
        return json_pack("{s:s}", "refused", total->refused);
    return json_pack("{s:f, s:f, s:f, s:s, s:s}", "value", round(total->names * 100) / 100, "low",
                     round(total->interval.low * 100) / 100, "high",
                     round(total->interval.high * 100) / 100, "unit", "name", "bound",
                     tc_bound_name(TC_BOUND_FLOOR));
}

static json_t *with_count(json_t *object, const char *key, size_t count)
{
    return tc_json_with(object, key, tc_json_count(count));
}

static json_t *with_rate(json_t *object, const char *key, const tc_rate *rate)
{
    return tc_json_with(object, key, tc_rate_json(rate));
}

static json_t *funnel_json(const tc_vocab *vocab)
{
    json_t *object = with_count(json_object(), "mentioned", vocab->funnel.mentioned);

    object = with_count(object, "tier1", vocab->funnel.named);
    object = with_count(object, "tier2", vocab->funnel.agreed);
    object = with_rate(object, "dropped", &vocab->dropped);
    object = with_rate(object, "tier3", &vocab->confirmed);
    return with_count(object, "by_description", vocab->funnel.described);
}

static json_t *with_spread(json_t *object, const tc_spread *spread)
{
    json_t *needed = json_pack("{s:o, s:o, s:o}", "50", tc_json_count(spread->needed[TC_COVER_50]),
                               "80", tc_json_count(spread->needed[TC_COVER_80]), "95",
                               tc_json_count(spread->needed[TC_COVER_95]));

    object = with_count(object, "names", spread->name_count);
    object = with_count(object, "pairs", spread->pair_count);
    object = with_rate(object, "on_one_server", &spread->on_one_server);
    object = with_rate(object, "on_one_list", &spread->on_one_list);
    object = tc_json_with(object, "names_to_cover", needed);
    object = tc_json_with(object, "curve", curve_json(spread));
    object = with_rate(object, "unseen_name", &spread->unseen);
    return tc_json_with(object, "estimated_names", richness_json(&spread->total));
}

static json_t *with_figures(json_t *object, const tc_vocab *vocab)
{
    json_t *kinds = json_object(), *outcomes = json_object();

    for (tc_money_kind kind = TC_MONEY_PAYMENT; kind <= TC_MONEY_PURCHASE; kind++)
        kinds = with_count(kinds, tc_money_kind_name(kind), vocab->kinds[kind]);
    for (tc_outcome outcome = TC_OUTCOME_OK; outcome <= TC_OUTCOME_SKIPPED; outcome++)
        outcomes = with_count(outcomes, tc_outcome_name(outcome), vocab->outcomes[outcome]);
    object = with_count(object, "subjects", vocab->subjects);
    object = with_count(object, "definitions", vocab->definitions);
    object = with_count(object, "distinct_lists", vocab->distinct_lists);
    object = tc_json_with(object, "outcomes", outcomes);
    object = tc_json_with(object, "counts_are_floors", json_boolean(tc_vocab_is_floor(vocab)));
    object = tc_json_with(object, "funnel", funnel_json(vocab));
    object = with_count(object, "money_tools", vocab->money_tools);
    object = tc_json_with(object, "kinds", kinds);
    object = with_rate(object, "with_money", &vocab->with_money);
    object = with_spread(object, &vocab->spread);
    object = tc_json_with(
        object, "verbs", tally_json(vocab->verbs.rows, vocab->verbs.row_count, MOST_WORDS, "word"));
    object =
        tc_json_with(object, "objects",
                     tally_json(vocab->objects.rows, vocab->objects.row_count, MOST_WORDS, "word"));
    object = with_rate(object, "annotated", &vocab->annotated);
    object = with_rate(object, "money_annotated", &vocab->money_annotated);
    object = with_rate(object, "claim_read_only", &vocab->read_only);
    return with_rate(object, "behind_auth", &vocab->behind_auth);
}

json_t *tc_vocab_json(const tc_vocab *vocab)
{
    return with_figures(tc_snapshot_json(vocab->snapshot), vocab);
}

/* Adds a row for each figure in the object, and names a nested one as "funnel.tier1". */
static void add_figures(tc_rows *rows, const tc_snapshot *snapshot, tc_buf *path, json_t *figures)
{
    size_t start = path->len;
    const char *key;
    json_t *value;

    json_object_foreach(figures, key, value) {
        bool whole = json_object_get(value, "bound") || json_object_get(value, "refused");
        json_t *row;

        tc_buf_truncate(path, start);
        tc_buf_printf(path, "%s%s", start > 0 ? "." : "", key);
        if (json_is_object(value) && !whole)
            add_figures(rows, snapshot, path, value);
        if (json_is_array(value) || (json_is_object(value) && !whole))
            continue;
        row = json_pack("{s:I, s:o, s:s}", "snapshot", (json_int_t)snapshot->id, "source",
                        tc_json_text(snapshot->source), "figure", tc_buf_text(path));
        rows->out->failed |=
            (whole ? json_object_update(row, value) : json_object_set(row, "value", value)) != 0;
        tc_rows_add(rows, row);
    }
}

void tc_vocab_rows(tc_rows *rows, const tc_vocab *vocab)
{
    json_t *figures = with_figures(json_object(), vocab);
    tc_buf path = {0};

    add_figures(rows, vocab->snapshot, &path, figures);
    rows->out->failed |= !figures || path.failed;
    tc_buf_free(&path);
    json_decref(figures);
}

json_t *tc_judged_tool_json(const tc_judged_tool *tool)
{
    return json_pack("{s:o, s:o, s:o, s:b, s:o, s:o}", "source", tc_json_text(tool->source),
                     "server", tc_json_text(tool->server), "tool",
                     tc_json_string_or_empty(tool->tool), "moves_money",
                     tool->kind != TC_MONEY_NO_KIND, "kind", kind_json(tool->kind), "reason",
                     tc_json_string(tool->reason));
}

static size_t tier_of(const tc_money_verdict *verdict)
{
    if (!verdict->named)
        return 0;
    return verdict->confirmed ? 3 : verdict->moves_money ? 2 : 1;
}

/* A fact that rests on a field is null, not false, where the field is not known. */
static json_t *known_json(bool fact, tc_fields field, tc_fields known)
{
    return known & field ? json_boolean(fact) : json_null();
}

json_t *tc_verdict_json(const tc_snapshot *snapshot, const tc_subject *subject, size_t tool,
                        const tc_money_verdict *verdict)
{
    const tc_tool *definition = &subject->server.tools[tool];
    tc_fields known = snapshot->supplied & ~definition->unknown;
    tc_buf reason = {0};
    json_t *row;

    tc_money_reason(&reason, verdict);
    row = reason.failed ? NULL
                        : tc_judged_tool_json(
                              &(tc_judged_tool){snapshot->source, subject->name, definition->name,
                                                tc_buf_str(&reason), verdict->kind});
    tc_buf_free(&reason);
    row = with_count(row, "tier", tier_of(verdict));
    row = tc_json_with(row, "confirmed",
                       known_json(verdict->confirmed, TC_FIELD_INPUT_SCHEMA, known));
    row = tc_json_with(
        row, "claims_read_only",
        known_json(verdict->signs & TC_MONEY_SIGN_READ_ONLY, TC_FIELD_ANNOTATIONS, known));
    row = tc_json_with(row, "verb", tc_json_string(verdict->verb));
    row = tc_json_with(row, "object", tc_json_string(verdict->object));
    return tc_json_with(row, "snapshot", json_integer(snapshot->id));
}

json_t *tc_vocab_name_json(const tc_vocab *vocab, size_t place)
{
    const tc_vocab_name *name = &vocab->spread.names[place];

    return json_pack(
        "{s:o, s:o, s:o, s:s, s:o, s:o, s:o, s:o, s:I}", "name", tc_json_string(name->name), "kind",
        kind_json(name->kind), "count", tc_json_count(name->servers), "unit",
        tc_unit_name(vocab->snapshot->unit), "distinct_lists", tc_json_count(name->lists), "rank",
        tc_json_count(place + 1), "coverage",
        tc_share_json((double)name->covered / (double)vocab->spread.pair_count), "source",
        tc_json_text(vocab->snapshot->source), "snapshot", (json_int_t)vocab->snapshot->id);
}

json_t *tc_union_name_json(const tc_union_name *name)
{
    return json_pack("{s:o, s:o, s:o, s:o}", "name", tc_json_string(name->name), "kind",
                     kind_json(name->kind), "servers", tc_json_count(name->servers), "files",
                     tc_json_count(name->files));
}

json_t *tc_guard_report_json(const tc_guard_report *report)
{
    json_t *object = tc_snapshot_json(report->snapshot), *unguarded = json_array();

    for (size_t i = 0; i < report->unguarded.count; i++)
        unguarded = tc_json_push(unguarded, tc_judged_tool_json(&report->unguarded.items[i]));
    object = with_count(object, "definitions", report->definitions);
    object = with_count(object, "matched", report->matched);
    object = with_rate(object, "intercepted", &report->intercepted);
    object = with_rate(object, "fully_guarded", &report->fully_guarded);
    object = with_rate(object, "harmless", &report->harmless_share);
    object = tc_json_with(object, "unguarded", unguarded);
    object = tc_json_with(object, "harmless_names",
                          tally_json(report->harmless_names.rows, report->harmless_names.row_count,
                                     MOST_HARMLESS_NAMES, "name"));
    return tc_json_with(
        object, "additions",
        tally_json(report->additions, report->addition_count, TC_MAX_ADDITIONS, "name"));
}

static json_t *with_score(json_t *object, const tc_money_score *score)
{
    object = with_count(object, "true_positives", score->true_positives);
    object = with_count(object, "false_positives", score->false_positives);
    object = with_count(object, "false_negatives", score->false_negatives);
    object = with_count(object, "true_negatives", score->true_negatives);
    object = with_rate(object, "precision", &score->precision);
    object = with_rate(object, "recall", &score->recall);
    return with_rate(object, "right_kind", &score->right_kind);
}

json_t *tc_accuracy_json(const tc_accuracy *accuracy)
{
    json_t *object = with_count(json_object(), "labels", accuracy->label_count);
    json_t *strata = json_array();

    for (size_t i = 0; i < accuracy->stratum_count; i++) {
        const tc_money_score *score = &accuracy->by_stratum[i];

        strata = tc_json_push(
            strata, with_score(json_pack("{s:o}", "stratum", tc_json_text(score->stratum)), score));
    }
    object = with_count(object, "not_found", accuracy->not_found);
    object = with_count(object, "unclear", accuracy->unclear);
    return tc_json_with(with_score(object, &accuracy->overall), "strata", strata);
}
