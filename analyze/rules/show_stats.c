#include "analyze/rules/show.h"

#include <math.h>

#include "analyze/stats/show.h"
#include "base/json/json.h"

static const struct {
    const char *name, *only;
} keys[TC_POPULATIONS] = {
    {"servers", "only_servers"}, {"files", "only_files"}, {"attacks", "only_attacks"}};

static double milliseconds_of(const tc_rule_stat *stat)
{
    return round((double)stat->nanoseconds / 1e4) / 100;
}

static void put_row(tc_doc *doc, const tc_rule_stats *stats, const tc_rule_stat *stat)
{
    tc_buf *cell;

    tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), stat->rule.id);
    tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), tc_severity_name(stat->rule.severity));
    for (size_t i = 0; i < TC_POPULATIONS; i++) {
        const tc_rate *hits = &stat->hits[i];

        if (stats->sizes[i] == 0)
            continue;
        if (tc_rate_is_refused(hits)) {
            tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), stat->unscanned ? "undecided" : "not run");
            tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), "");
            continue;
        }
        tc_put_words(tc_doc_cell(doc, TC_TINT_NONE), "$n of $n", hits->count, hits->of);
        tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), stat->alone[i]);
    }
    if (stats->timed)
        tc_buf_printf(tc_doc_cell(doc, TC_TINT_NONE), "%.1f", milliseconds_of(stat));
    cell = tc_doc_cell(doc, TC_TINT_DIM);
    if (stat->overlap)
        tc_buf_printf(cell, "%s (%zu of %zu)", stat->overlap, stat->shared, stat->total);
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

static void name_rules(tc_doc *doc, const tc_rule_stats *stats, const char *title,
                       bool (*applies)(const tc_rule_stat *))
{
    tc_buf *words = NULL;

    for (size_t i = 0; i < stats->count; i++) {
        if (!applies(&stats->rules[i]))
            continue;
        if (words)
            tc_buf_puts(words, ", ");
        else
            tc_buf_printf(tc_doc_item(doc, 0), "%s: ", title);
        words = tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(stats->rules[i].rule.id));
    }
}

static void show_table(tc_doc *doc, const tc_rule_stats *stats)
{
    tc_buf columns = {0};

    tc_buf_puts(&columns, "`rule|severity");
    for (size_t i = 0; i < TC_POPULATIONS; i++)
        if (stats->sizes[i] > 0)
            tc_buf_printf(&columns, "|>%s|>only", keys[i].name);
    tc_buf_printf(&columns, "%s|`overlaps most with", stats->timed ? "|>ms" : "");
    tc_doc_table(doc, tc_buf_text(&columns));
    for (size_t i = 0; i < stats->count; i++)
        put_row(doc, stats, &stats->rules[i]);
    tc_doc_gap(doc);
    tc_buf_free_into(&columns, doc->out);
}

static void show_remarks(tc_doc *doc, const tc_rule_stats *stats)
{
    tc_buf_puts(tc_doc_item(doc, 0),
                "Each server or file counts once. \"only\": gated by no other rule.");
    name_rules(doc, stats,
               stats->sizes[TC_ON_ATTACKS] ? "dead (no hit on the corpus or the attacks)"
                                           : "dead (no hit on the corpus; no attacks were given)",
               is_dead);
    if (stats->timed)
        name_rules(doc, stats, "slow", is_slow);
    name_rules(doc, stats, "not run (no source supplied what they need)", never_ran);
    name_rules(doc, stats, "not decided on some text", gave_up);
}

static json_t *row_of(const tc_rule_stat *stat, bool timed)
{
    json_t *row =
        json_pack("{s:o, s:o, s:s}", "id", tc_json_text(stat->rule.id), "code",
                  tc_json_text(stat->rule.code), "severity", tc_severity_name(stat->rule.severity));

    for (size_t i = 0; i < TC_POPULATIONS; i++) {
        row = tc_json_with(row, keys[i].name, tc_rate_json(&stat->hits[i]));
        if (!tc_rate_is_refused(&stat->hits[i]))
            row = tc_json_with(row, keys[i].only, tc_json_count(stat->alone[i]));
    }
    row = tc_json_with(row, "unscanned", tc_json_count(stat->unscanned));
    row = tc_json_with(row, "overlap", tc_json_text(stat->overlap));
    row = tc_json_with(row, "shared", tc_json_count(stat->shared));
    row = tc_json_with(row, "ran", json_boolean(stat->ran));
    row = tc_json_with(row, "dead", json_boolean(stat->dead));
    if (!timed)
        return row;
    row = tc_json_with(row, "milliseconds", json_real(milliseconds_of(stat)));
    return tc_json_with(row, "slow", json_boolean(stat->slow));
}

void tc_show_rule_stats(tc_doc *doc, const tc_rule_stats *stats)
{
    show_table(doc, stats);
    show_remarks(doc, stats);
    tc_doc_list(doc, "rules",
                "id,code,severity,servers=servers.count,servers_of=servers.of,only_servers,"
                "files=files.count,files_of=files.of,only_files,attacks=attacks.count,"
                "attacks_of=attacks.of,only_attacks,unscanned,overlap,shared,ran,dead,"
                "milliseconds,slow");
    for (size_t i = 0; i < stats->count; i++)
        tc_doc_row(doc, row_of(&stats->rules[i], stats->timed));
}
