/* The figures of each snapshot. */
#include <math.h>

#include "analyze/money/job.h"
#include "analyze/stats/show.h"

enum { MOST_WORDS = 20 };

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
    object = tc_json_with(object, "verbs", tc_tally_json(&vocab->verbs, MOST_WORDS, "word"));
    object = tc_json_with(object, "objects", tc_tally_json(&vocab->objects, MOST_WORDS, "word"));
    object = with_rate(object, "annotated", &vocab->annotated);
    object = with_rate(object, "money_annotated", &vocab->money_annotated);
    object = with_rate(object, "claim_read_only", &vocab->read_only);
    return with_rate(object, "behind_auth", &vocab->behind_auth);
}

/* Adds a row for each figure in the object, and names a nested one as "funnel.tier1". */
static void add_rows(const tc_money_job *job, tc_buf *path, json_t *figures)
{
    const tc_snapshot *snapshot = job->scope.snapshot;
    size_t start = path->len;
    const char *key;
    json_t *value;

    json_object_foreach(figures, key, value) {
        bool whole = json_object_get(value, "bound") || json_object_get(value, "refused");
        json_t *row;

        tc_buf_truncate(path, start);
        tc_buf_printf(path, "%s%s", start > 0 ? "." : "", key);
        if (json_is_object(value) && !whole)
            add_rows(job, path, value);
        if (json_is_array(value) || (json_is_object(value) && !whole))
            continue;
        row = json_pack("{s:I, s:o, s:s}", "snapshot", (json_int_t)snapshot->id, "source",
                        tc_json_text(snapshot->source), "figure", tc_buf_text(path));
        job->doc->out->failed |=
            (whole ? json_object_update(row, value) : json_object_set(row, "value", value)) != 0;
        tc_doc_row(job->doc, row);
    }
}

/* What a guard's author asks: how many are there, and can a list of names hold them? */
static void show_headlines(tc_doc *doc, const tc_vocab *vocab)
{
    const tc_spread *spread = &vocab->spread;
    const char *unit = tc_unit_name(vocab->snapshot->unit);
    tc_buf *words = tc_doc_fact(doc, "money tools");

    tc_put_count(words, vocab->money_tools);
    tc_buf_puts(words, " of ");
    tc_put_count(words, vocab->definitions);
    tc_buf_puts(words, tc_vocab_is_floor(vocab) ? " read (a floor), on " : ", on ");
    tc_put_rate(words, &vocab->with_money);
    if (vocab->money_tools == 0)
        return;
    words = tc_doc_fact(doc, "unique names");
    tc_put_rate(words, &spread->on_one_server);
    tc_buf_printf(words, ", occur on one %s only", unit);
    words = tc_doc_fact(doc, "a name list");
    tc_buf_printf(words, "of all %zu would miss the next money tool: ", spread->name_count);
    tc_put_share(words, &spread->unseen);
}

static void show_details(tc_doc *doc, const tc_vocab *vocab)
{
    const tc_richness *total = &vocab->spread.total;
    const size_t *needed = vocab->spread.needed;
    tc_buf *words;

    tc_doc_gap(doc);
    words = tc_doc_fact(doc, "kinds");
    for (tc_money_kind kind = TC_MONEY_PAYMENT; kind <= TC_MONEY_PURCHASE; kind++)
        if (vocab->kinds[kind] > 0)
            tc_buf_printf(words, "%s%s %zu", words->len ? ", " : "", tc_money_kind_name(kind),
                          vocab->kinds[kind]);
    tc_buf_printf(tc_doc_fact(doc, "found"),
                  "%zu of the %zu whose names look like money, and %zu more by other signs",
                  vocab->funnel.agreed, vocab->funnel.named, vocab->funnel.described);
    tc_buf_printf(tc_doc_fact(doc, "names needed"),
                  "%zu cover 50%%, %zu cover 80%%, %zu cover 95%%", needed[TC_COVER_50],
                  needed[TC_COVER_80], needed[TC_COVER_95]);
    if (!total->refused)
        tc_buf_printf(tc_doc_fact(doc, "names in all"),
                      "about %.0f (95%% interval %.0f to %.0f), a floor", total->names,
                      total->interval.low, total->interval.high);
    tc_put_rate(tc_doc_fact(doc, "say read-only"), &vocab->read_only);
}

static void show_vocab(const tc_money_job *job, const tc_vocab *vocab)
{
    tc_show_snapshot_heading(job->doc, vocab->snapshot);
    show_headlines(job->doc, vocab);
    if (vocab->money_tools > 0)
        show_details(job->doc, vocab);
    if (tc_doc_wants(job->doc, TC_VIEW_ROWS)) {
        json_t *figures = with_figures(json_object(), vocab);
        tc_buf path = {0};

        add_rows(job, &path, figures);
        job->doc->out->failed |= !figures || path.failed;
        tc_buf_free(&path);
        json_decref(figures);
    } else {
        tc_doc_row(job->doc, with_figures(tc_snapshot_json(vocab->snapshot), vocab));
    }
}

tc_status tc_job_figures(tc_money_job *job, tc_error *err)
{
    tc_status status = TC_OK;

    tc_job_open(job, "snapshots", "snapshot,source,figure,value," TC_RATE_COLUMNS);
    for (tc_vocab vocab; status == TC_OK && tc_job_next(job); tc_vocab_free(&vocab))
        if ((status = tc_job_measure(&vocab, job, err)) == TC_OK)
            show_vocab(job, &vocab);
    tc_job_close(job);
    return status;
}
