#include "analyze/reproduce/show.h"

#include <stdio.h>

#include "analyze/detect/stamp.h"
#include "analyze/stats/show.h"
#include "scanner/definition/fields.h"

void tc_put_stated(tc_buf *out, const tc_claim *claim, size_t edition)
{
    const tc_stated *stated = &claim->stated[edition];

    if (tc_figure_is_count(claim->figure))
        tc_put_count(out, stated->count);
    else if (stated->of == 0)
        tc_put_percent(out, stated->share);
    else
        tc_put_words(out, "$n of $n ($p)", stated->count, stated->of, stated->share);
}

void tc_put_claim_verdict(tc_buf *out, const tc_claim_verdict *verdict)
{
    tc_buf_puts(out, verdict->why ? "no verdict" : tc_agreement_name(verdict->agreement));
    if (verdict->has_p) {
        tc_buf_puts(out, " (p = ");
        tc_put_p_value(out, verdict->p);
        tc_buf_putc(out, ')');
    }
}

/* Why an edition of the claim has no verdict on this snapshot; NULL if it has one. */
static const char *obstacle(const tc_replica *replica, size_t edition)
{
    return tc_rate_is_refused(&replica->measured) ? replica->measured.refused
                                                  : replica->verdicts[edition].why;
}

static const char *first_obstacle(const tc_replica *replica)
{
    const char *why = obstacle(replica, TC_PUBLISHED);

    return why ? why : obstacle(replica, TC_CORRECTED);
}

static void show_row(tc_doc *doc, const tc_replica *replica)
{
    static const tc_tint tints[] = {TC_TINT_DIM, TC_TINT_GREEN, TC_TINT_YELLOW};
    const tc_claim *claim = replica->claim;

    tc_show_snapshot_cell(doc, replica->snapshot);
    if (tc_figure_is_count(claim->figure)) {
        tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), replica->measured.count);
        return;
    }
    tc_show_rate_cells(doc, &replica->measured);
    for (size_t i = 0; i < TC_EDITIONS && claim->stated[i].given; i++)
        tc_put_claim_verdict(tc_doc_cell(doc, tints[replica->verdicts[i].agreement]),
                             &replica->verdicts[i]);
    if (claim->figure == TC_FIGURE_GATED)
        tc_put_words(tc_doc_cell(doc, TC_TINT_NONE), "$n of $n$s", replica->all_rules.count,
                     replica->all_rules.of,
                     replica->all_rules.bound == TC_BOUND_FLOOR ? ", a floor" : "");
}

static void show_table(tc_doc *doc, const tc_reproduction *result, const tc_claim *claim)
{
    char columns[128] = "`snapshot|>measured";
    size_t rows = 0;

    if (!tc_figure_is_count(claim->figure))
        (void)snprintf(columns, sizeof columns,
                       "`snapshot|>measured|share (95%% interval)|against published%s%s",
                       claim->stated[TC_CORRECTED].given ? "|against corrected" : "",
                       claim->figure == TC_FIGURE_GATED ? "|>all rules" : "");
    for (size_t i = 0; i < result->count; i++) {
        const tc_replica *at = &result->replicas[i];

        if (at->claim != claim || tc_rate_is_refused(&at->measured))
            continue;
        if (rows++ == 0)
            tc_doc_table(doc, columns);
        show_row(doc, at);
    }
    tc_doc_close(doc);
}

static bool shares_obstacle(const tc_replica *replica, const tc_claim *claim, const char *why)
{
    return replica->claim == claim && tc_str_is(tc_str_of(first_obstacle(replica)), why);
}

/* One item for each reason, naming the snapshots that it holds for. */
static void show_obstacles(tc_doc *doc, const tc_reproduction *result, const tc_claim *claim)
{
    const tc_replica *start = result->replicas;

    for (size_t i = 0; i < result->count; i++) {
        const char *why = start[i].claim == claim ? first_obstacle(&start[i]) : NULL;
        size_t first = 0, others = 0;
        tc_buf *words;

        while (why && !shares_obstacle(&start[first], claim, why))
            first++;
        if (!why || first < i)
            continue;
        for (size_t j = 0; j < result->count; j++)
            others += start[j].claim == claim && !shares_obstacle(&start[j], claim, why);
        words = tc_doc_item(doc, 0);
        tc_buf_puts(words,
                    tc_rate_is_refused(&start[i].measured) ? "cannot be measured" : "no verdict");
        for (size_t j = i; others > 0 && j < result->count; j++) {
            if (!shares_obstacle(&start[j], claim, why))
                continue;
            tc_buf_puts(words, j == i ? " on " : ", ");
            tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(start[j].snapshot->label));
        }
        tc_buf_printf(words, ": %s", why);
    }
}

static void show_claim(tc_doc *doc, const tc_reproduction *result, const tc_claim *claim)
{
    tc_buf_puts(tc_doc_heading(doc, 2), claim->title);
    for (size_t i = 0; i < TC_EDITIONS && claim->stated[i].given; i++)
        tc_put_stated(tc_doc_fact(doc, tc_edition_name(i)), claim, i);
    if (claim->detector) {
        tc_buf *words = tc_doc_fact(doc, "like for like");

        tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(claim->detector->name));
        tc_buf_printf(words, " (%.12s), gating at %s, on ", claim->detector->digest,
                      tc_severity_name(claim->fail_on));
        tc_fields_put(words, claim->fields, ", ");
    }
    if (claim->note)
        tc_buf_put(tc_doc_fact(doc, "note"), tc_str_trim(tc_str_of(claim->note)));
    show_table(doc, result, claim);
    show_obstacles(doc, result, claim);
}

/* `keys` are those for the count, the denominator and the share. */
static json_t *with_stated(json_t *object, const tc_claim *claim, size_t edition,
                           const char *const keys[3])
{
    const tc_stated *stated = &claim->stated[edition];

    if (stated->of > 0 || tc_figure_is_count(claim->figure))
        object = tc_json_with(object, keys[0], tc_json_count(stated->count));
    if (stated->of > 0)
        object = tc_json_with(object, keys[1], tc_json_count(stated->of));
    if (!tc_figure_is_count(claim->figure))
        object = tc_json_with(object, keys[2], tc_share_json(stated->share));
    return object;
}

static json_t *with_verdict(json_t *object, const tc_replica *replica, size_t edition)
{
    const tc_claim_verdict *verdict = &replica->verdicts[edition];

    object = tc_json_with(object, "verdict", tc_json_text(tc_agreement_name(verdict->agreement)));
    if (verdict->agreement == TC_UNMEASURABLE)
        return tc_json_with(object, "why", tc_json_text(obstacle(replica, edition)));
    object = tc_json_with(object, "test", tc_json_text(verdict->has_p ? "fisher" : "interval"));
    return verdict->has_p ? tc_json_with(object, "p", tc_p_value_json(verdict->p)) : object;
}

static json_t *measured_json(const tc_replica *replica)
{
    const tc_rate *measured = &replica->measured;

    if (tc_rate_is_refused(measured) || !tc_figure_is_count(replica->claim->figure))
        return tc_rate_json(measured);
    return json_pack("{s:o, s:s}", "count", tc_json_count(measured->count), "unit", measured->unit);
}

static bool has_all_rules(const tc_replica *replica)
{
    return replica->claim->detector && !tc_rate_is_refused(&replica->measured);
}

static json_t *replica_json(const tc_replica *replica)
{
    json_t *item =
        tc_json_with(tc_snapshot_json(replica->snapshot), "measured", measured_json(replica));

    if (has_all_rules(replica))
        item = tc_json_with(item, "all_rules", tc_rate_json(&replica->all_rules));
    for (size_t i = 0; i < TC_EDITIONS && replica->claim->stated[i].given; i++)
        item = tc_json_with(item, tc_edition_name(i), with_verdict(json_object(), replica, i));
    return item;
}

static json_t *claim_json(const tc_reproduction *result, const tc_claim *claim)
{
    static const char *const keys[] = {"count", "of", "rate"};
    json_t *snapshots = json_array();
    json_t *item = json_pack("{s:o, s:o, s:o, s:s, s:s, s:o}", "id", tc_json_text(claim->id),
                             "title", tc_json_text(claim->title), "note", tc_json_text(claim->note),
                             "figure", tc_figure_name(claim->figure), "unit",
                             tc_unit_name(claim->unit), "fields", tc_fields_to_json(claim->fields));

    if (claim->detector) {
        item = tc_json_with(item, "pack", tc_json_text(claim->detector->name));
        item = tc_json_with(item, "pack_digest", tc_json_text(claim->detector->digest));
        item = tc_json_with(item, "fail_on", tc_json_text(tc_severity_name(claim->fail_on)));
    }
    for (size_t i = 0; i < TC_EDITIONS && claim->stated[i].given; i++)
        item = tc_json_with(item, tc_edition_name(i), with_stated(json_object(), claim, i, keys));
    for (size_t i = 0; i < result->count; i++)
        if (result->replicas[i].claim == claim)
            snapshots = tc_json_push(snapshots, replica_json(&result->replicas[i]));
    return tc_json_with(item, "snapshots", snapshots);
}

static void show_study(tc_doc *doc, const tc_reproduction *result, const tc_study *study)
{
    json_t *claims = json_array();

    tc_buf_puts(tc_doc_heading(doc, 1), study->title);
    tc_buf_put(tc_doc_say(doc, TC_TINT_NONE), tc_str_trim(tc_str_of(study->credit)));
    if (study->note)
        tc_buf_put(tc_doc_say(doc, TC_TINT_NONE), tc_str_trim(tc_str_of(study->note)));
    for (size_t i = 0; i < study->count; i++) {
        show_claim(doc, result, &study->claims[i]);
        claims = tc_json_push(claims, claim_json(result, &study->claims[i]));
    }
    tc_doc_row(doc, json_pack("{s:o, s:o, s:o, s:o, s:o}", "id", tc_json_text(study->id), "title",
                              tc_json_text(study->title), "credit", tc_json_text(study->credit),
                              "note", tc_json_text(study->note), "claims", claims));
}

static json_t *row_of(const tc_replica *replica, size_t edition)
{
    static const char *const keys[] = {"stated_count", "stated_of", "stated_rate"};
    const tc_claim *claim = replica->claim;
    json_t *row = with_stated(measured_json(replica), claim, edition, keys);

    row = tc_json_with(row, "study", tc_json_text(replica->study->id));
    row = tc_json_with(row, "claim", tc_json_text(claim->id));
    row = tc_json_with(row, "source", tc_json_text(replica->snapshot->source));
    row = tc_json_with(row, "snapshot", json_integer(replica->snapshot->id));
    row = tc_json_with(row, "complete", json_boolean(replica->snapshot->complete));
    row = tc_json_with(row, "against", tc_json_text(tc_edition_name(edition)));
    if (has_all_rules(replica)) {
        row = tc_json_with(row, "all_rules_count", tc_json_count(replica->all_rules.count));
        row = tc_json_with(row, "all_rules_of", tc_json_count(replica->all_rules.of));
        row = tc_json_with(row, "pack_digest", tc_json_text(claim->detector->digest));
    }
    return with_verdict(row, replica, edition);
}

void tc_show_reproduction(tc_doc *doc, const tc_reproduction *result)
{
    const char *lexicon = result->lexicon ? tc_lexicon_digest(result->lexicon) : NULL;

    tc_doc_set(doc, "lexicon_digest", tc_json_text(lexicon));
    tc_doc_list(doc, "studies", NULL);
    for (size_t i = 0; i < result->studies.count; i++)
        show_study(doc, result, &result->studies.items[i]);
    tc_doc_list(doc, NULL,
                "study,claim,source,snapshot,complete,against,stated_count,stated_of,stated_rate,"
                "count,of,unit,rate,low,high,bound,verdict,test,p,why,all_rules_count,all_rules_of,"
                "pack_digest");
    for (size_t i = 0; i < result->count; i++)
        for (size_t j = 0; j < TC_EDITIONS && result->replicas[i].claim->stated[j].given; j++)
            tc_doc_row(doc, row_of(&result->replicas[i], j));
    if (lexicon) {
        tc_doc_gap(doc);
        tc_buf_puts(tc_doc_line(doc, 0), "lexicon ");
        tc_doc_mark(doc, TC_TINT_PLACE, tc_str_of(lexicon));
    }
}
