#include "analyze/rules/show_stats.h"

#include <math.h>

#include "analyze/stats/show.h"
#include "base/json/json.h"

static const struct {
    const char *name, *of, *only;
} keys[TC_POPULATIONS] = {
    {"servers", "servers_of", "only_servers"},
    {"files", "files_of", "only_files"},
    {"attacks", "attacks_of", "only_attacks"},
};

static double milliseconds_of(const tc_rule_stat *stat)
{
    return round((double)stat->nanoseconds / 1e4) / 100;
}

static void put_row(tc_table *table, const tc_rule_stats *stats, const tc_rule_stat *stat,
                    bool timed)
{
    tc_buf *cell;

    tc_table_text(table, stat->rule->id);
    tc_table_text(table, tc_severity_name(stat->rule->severity));
    for (size_t i = 0; i < TC_POPULATIONS; i++) {
        const tc_rate *hits = &stat->hits[i];

        if (stats->sizes[i] == 0)
            continue;
        if (tc_rate_is_refused(hits)) {
            tc_table_text(table, stat->unscanned ? "undecided" : "not run");
            tc_table_text(table, "");
            continue;
        }
        tc_put_count(cell = tc_table_cell(table, TC_TINT_NONE), hits->count);
        tc_buf_puts(cell, " of ");
        tc_put_count(cell, hits->of);
        tc_table_count(table, stat->alone[i]);
    }
    if (timed)
        tc_buf_printf(tc_table_cell(table, TC_TINT_NONE), "%.1f", milliseconds_of(stat));
    cell = tc_table_cell(table, TC_TINT_DIM);
    if (stat->overlap)
        tc_buf_printf(cell, "%s (%zu of %zu)", stat->overlap->id, stat->shared, stat->total);
}

static bool is_dead(const tc_rule_stat *stat)
{
    return stat->dead;
}

static bool is_slow(const tc_rule_stat *stat)
{
    return stat->slow;
}

static bool never_ran(const tc_rule_stat *stat)
{
    return !stat->ran && stat->unscanned == 0;
}

static bool gave_up(const tc_rule_stat *stat)
{
    return stat->unscanned > 0;
}

static void name_rules(const tc_page *page, const tc_rule_stats *stats, const char *title,
                       bool (*applies)(const tc_rule_stat *))
{
    size_t named = 0;

    for (size_t i = 0; i < stats->count; i++) {
        if (!applies(&stats->rules[i]))
            continue;
        if (named++ == 0) {
            tc_page_item(page, 0);
            tc_buf_puts(page->out, title);
        }
        tc_buf_puts(page->out, named > 1 ? ", " : ": ");
        tc_page_foreign(page, tc_str_of(stats->rules[i].rule->id));
    }
}

void tc_page_rule_stats(const tc_page *page, const tc_rule_stats *stats, bool timed)
{
    tc_buf columns = {0};
    tc_table table = {0};

    tc_buf_puts(&columns, "`rule|severity");
    for (size_t i = 0; i < TC_POPULATIONS; i++)
        if (stats->sizes[i] > 0)
            tc_buf_printf(&columns, "|>%s|>only", keys[i].name);
    tc_buf_printf(&columns, "%s|`overlaps most with", timed ? "|>ms" : "");
    table.columns = tc_buf_text(&columns);
    for (size_t i = 0; i < stats->count; i++)
        put_row(&table, stats, &stats->rules[i], timed);
    tc_page_table(page, &table);
    page->out->failed |= columns.failed;
    tc_buf_free(&columns);

    tc_page_break(page);
    tc_page_item(page, 0);
    tc_buf_puts(page->out, "Each server or file counts once. \"only\": gated by no other rule.");
    name_rules(page, stats,
               stats->sizes[TC_ON_ATTACKS] ? "dead (no hit on the corpus or the attacks)"
                                           : "dead (no hit on the corpus; no attacks were given)",
               is_dead);
    if (timed)
        name_rules(page, stats, "slow", is_slow);
    name_rules(page, stats, "not run (no source supplied what they need)", never_ran);
    name_rules(page, stats, "not decided on some text", gave_up);
}

json_t *tc_rule_stat_json(const tc_rule_stat *stat, bool timed, bool flat)
{
    json_t *row = json_pack("{s:o, s:o, s:s}", "id", tc_json_text(stat->rule->id), "code",
                            tc_json_text(stat->rule->code), "severity",
                            tc_severity_name(stat->rule->severity));

    for (size_t i = 0; i < TC_POPULATIONS; i++) {
        const tc_rate *hits = &stat->hits[i];

        if (!flat)
            row = tc_json_with(row, keys[i].name, tc_rate_json(hits));
        if (tc_rate_is_refused(hits))
            continue;
        if (flat) {
            row = tc_json_with(row, keys[i].name, tc_json_count(hits->count));
            row = tc_json_with(row, keys[i].of, tc_json_count(hits->of));
        }
        row = tc_json_with(row, keys[i].only, tc_json_count(stat->alone[i]));
    }
    row = tc_json_with(row, "unscanned", tc_json_count(stat->unscanned));
    row = tc_json_with(row, "overlap", tc_json_text(stat->overlap ? stat->overlap->id : NULL));
    row = tc_json_with(row, "shared", tc_json_count(stat->shared));
    row = tc_json_with(row, "ran", json_boolean(stat->ran));
    row = tc_json_with(row, "dead", json_boolean(stat->dead));
    if (!timed)
        return row;
    row = tc_json_with(row, "milliseconds", json_real(milliseconds_of(stat)));
    return tc_json_with(row, "slow", json_boolean(stat->slow));
}
