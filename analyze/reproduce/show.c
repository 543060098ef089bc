#include "analyze/reproduce/show.h"

#include "analyze/stats/show.h"
#include "scanner/definition/fields.h"

void tc_put_stated(tc_buf *out, const tc_claim *claim, size_t edition)
{
    const tc_stated *stated = &claim->stated[edition];

    if (tc_figure_is_count(claim->figure)) {
        tc_put_count(out, stated->count);
    } else if (stated->of == 0) {
        tc_put_percent(out, stated->share);
    } else {
        tc_put_count(out, stated->count);
        tc_buf_puts(out, " of ");
        tc_put_count(out, stated->of);
        tc_buf_puts(out, " (");
        tc_put_percent(out, stated->share);
        tc_buf_putc(out, ')');
    }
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

static void put_row(tc_table *table, const tc_replica *replica)
{
    static const tc_tint tints[] = {TC_TINT_DIM, TC_TINT_GREEN, TC_TINT_YELLOW};
    const tc_claim *claim = replica->claim;

    tc_table_snapshot(table, replica->snapshot);
    if (tc_figure_is_count(claim->figure)) {
        tc_table_count(table, replica->measured.count);
        return;
    }
    tc_table_rate(table, &replica->measured);
    for (size_t i = 0; i < TC_EDITIONS; i++)
        if (claim->stated[i].given)
            tc_put_claim_verdict(tc_table_cell(table, tints[replica->verdicts[i].agreement]),
                                 &replica->verdicts[i]);
    if (claim->figure == TC_FIGURE_GATED) {
        tc_buf *cell = tc_table_cell(table, TC_TINT_NONE);

        tc_put_count(cell, replica->all_rules.count);
        tc_buf_puts(cell, " of ");
        tc_put_count(cell, replica->all_rules.of);
        tc_buf_puts(cell, replica->all_rules.bound == TC_BOUND_FLOOR ? ", a floor" : "");
    }
}

static void put_table(const tc_page *page, const tc_reproduction *result, const tc_claim *claim)
{
    tc_buf columns = {0};
    tc_table table = {0};

    tc_buf_puts(&columns, "`snapshot|>measured");
    if (!tc_figure_is_count(claim->figure))
        tc_buf_printf(&columns, "|share (95%% interval)|against published%s%s",
                      claim->stated[TC_CORRECTED].given ? "|against corrected" : "",
                      claim->figure == TC_FIGURE_GATED ? "|>all rules" : "");
    table.columns = tc_buf_text(&columns);
    for (size_t i = 0; i < result->count; i++)
        if (result->replicas[i].claim == claim &&
            !tc_rate_is_refused(&result->replicas[i].measured))
            put_row(&table, &result->replicas[i]);
    if (table.count > 0 || table.text.failed)
        tc_page_table(page, &table);
    page->out->failed |= columns.failed;
    tc_buf_free(&columns);
}

static bool shares_obstacle(const tc_replica *replica, const tc_claim *claim, const char *why)
{
    return replica->claim == claim && tc_str_is(tc_str_of(first_obstacle(replica)), why);
}

/* One item for each reason, naming the snapshots that it holds for. */
static void put_obstacles(const tc_page *page, const tc_reproduction *result, const tc_claim *claim)
{
    const tc_replica *start = result->replicas;

    for (size_t i = 0; i < result->count; i++) {
        const char *why = start[i].claim == claim ? first_obstacle(&start[i]) : NULL;
        size_t first = 0, others = 0;

        while (why && !shares_obstacle(&start[first], claim, why))
            first++;
        if (!why || first < i)
            continue;
        for (size_t j = 0; j < result->count; j++)
            others += start[j].claim == claim && !shares_obstacle(&start[j], claim, why);
        tc_page_item(page, 0);
        tc_buf_puts(page->out,
                    tc_rate_is_refused(&start[i].measured) ? "cannot be measured" : "no verdict");
        for (size_t j = i; others > 0 && j < result->count; j++) {
            if (!shares_obstacle(&start[j], claim, why))
                continue;
            tc_buf_puts(page->out, j == i ? " on " : ", ");
            tc_page_foreign(page, tc_str_of(start[j].snapshot->source));
        }
        tc_buf_printf(page->out, ": %s", why);
    }
}

static void put_claim(const tc_page *page, const tc_reproduction *result, const tc_claim *claim)
{
    tc_buf *out = page->out;

    tc_page_title(page, 3, tc_str_of(claim->title));
    tc_page_item(page, 0);
    for (size_t i = 0; i < TC_EDITIONS && claim->stated[i].given; i++) {
        tc_buf_printf(out, "%s%s: ", i ? "; " : "", tc_edition_name(i));
        tc_put_stated(out, claim, i);
    }
    if (claim->detector) {
        tc_page_item(page, 0);
        tc_buf_puts(out, "like for like: ");
        tc_page_foreign(page, tc_str_of(claim->detector->name));
        tc_buf_printf(out, " (%.12s), gating at %s, on ", claim->detector->digest,
                      tc_severity_name(claim->fail_on));
        tc_fields_put(out, claim->fields, ", ");
    }
    if (claim->note) {
        tc_page_item(page, 0);
        tc_page_prose(page, tc_str_trim(tc_str_of(claim->note)));
    }
    put_table(page, result, claim);
    put_obstacles(page, result, claim);
}

static void put_paragraph(const tc_page *page, const char *text)
{
    if (!text)
        return;
    if (page->markdown) {
        tc_page_prose(page, tc_str_trim(tc_str_of(text)));
        tc_page_break(page);
    } else {
        tc_put_wrapped(page->out, page->style, 0, tc_str_trim(tc_str_of(text)));
    }
}

void tc_page_reproduction(const tc_page *page, const tc_reproduction *result)
{
    for (size_t i = 0; i < result->studies.count; i++) {
        const tc_study *study = &result->studies.items[i];

        tc_page_title(page, 2, tc_str_of(study->title));
        put_paragraph(page, study->credit);
        put_paragraph(page, study->note);
        for (size_t j = 0; j < study->count; j++)
            put_claim(page, result, &study->claims[j]);
    }
    if (result->lexicon) {
        tc_page_break(page);
        tc_buf_printf(page->out, "lexicon %s\n", tc_lexicon_digest(result->lexicon));
    }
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

json_t *tc_reproduction_json(json_t *object, const tc_reproduction *result)
{
    json_t *studies = json_array();

    for (size_t i = 0; i < result->studies.count; i++) {
        const tc_study *study = &result->studies.items[i];
        json_t *claims = json_array();

        for (size_t j = 0; j < study->count; j++)
            claims = tc_json_push(claims, claim_json(result, &study->claims[j]));
        studies = tc_json_push(
            studies, json_pack("{s:o, s:o, s:o, s:o, s:o}", "id", tc_json_text(study->id), "title",
                               tc_json_text(study->title), "credit", tc_json_text(study->credit),
                               "note", tc_json_text(study->note), "claims", claims));
    }
    object =
        tc_json_with(object, "lexicon_digest",
                     tc_json_text(result->lexicon ? tc_lexicon_digest(result->lexicon) : NULL));
    return tc_json_with(object, "studies", studies);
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

void tc_reproduction_rows(tc_rows *rows, const tc_reproduction *result)
{
    for (size_t i = 0; i < result->count; i++)
        for (size_t j = 0; j < TC_EDITIONS && result->replicas[i].claim->stated[j].given; j++)
            tc_rows_add(rows, row_of(&result->replicas[i], j));
}
