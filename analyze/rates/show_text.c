/* `rates` for people: in a terminal, and in Markdown. */
#include <inttypes.h>

#include "analyze/detect/show_caveats.h"
#include "analyze/detect/show_hit.h"
#include "analyze/detect/stamp.h"
#include "analyze/rates/show.h"
#include "base/escape.h"
#include "output/markdown.h"
#include "output/table.h"
#include "scanner/definition/fields.h"

enum { FACT_COLUMN = 16 };

/* Labelled lines. Each is built in `line`, and written by end_fact. */
typedef struct {
    tc_buf *out, line;
    tc_style style;
    bool markdown;
} facts;

static void end_fact(facts *f, const char *label)
{
    if (f->markdown) {
        tc_buf_printf(f->out, "- **%s**: ", label);
        tc_put_markdown_text(f->out, tc_buf_str(&f->line));
        tc_buf_putc(f->out, '\n');
    } else {
        tc_buf_printf(f->out, "  %-*s", FACT_COLUMN - 2, label);
        tc_put_wrapped(f->out, f->style, FACT_COLUMN, tc_buf_str(&f->line));
    }
    f->out->failed |= f->line.failed;
    tc_buf_clear(&f->line);
}

static void add_count(tc_buf *line, size_t count, const char *noun, const char *after)
{
    if (count == 0)
        return;
    tc_buf_puts(line, "; ");
    tc_put_counted(line, count, noun);
    tc_buf_puts(line, after);
}

static void put_holdings(facts *f, const tc_rates *rates)
{
    const tc_snapshot *snapshot = rates->snapshot;

    tc_put_counted(&f->line, rates->subjects, tc_unit_name(snapshot->unit));
    tc_buf_puts(&f->line, ", ");
    tc_put_counted(&f->line, rates->definitions, "definition");
    add_count(&f->line, rates->outcomes[TC_OUTCOME_OK] - rates->distinct_lists, "clone", "");
    add_count(&f->line, snapshot->repeats, "repeat", " dropped on entry");
    add_count(&f->line, rates->gates.set_aside, tc_unit_name(snapshot->unit),
              " set aside as attacks or tests");
    end_fact(f, "holds");
    for (tc_outcome outcome = 0; (int)outcome < TC_OUTCOME_COUNT; outcome++) {
        if (outcome != TC_OUTCOME_OK && rates->outcomes[outcome] == 0)
            continue;
        tc_buf_printf(&f->line, "%s%s ", f->line.len ? ", " : "", tc_outcome_name(outcome));
        tc_put_count(&f->line, rates->outcomes[outcome]);
    }
    end_fact(f, "outcomes");
}

static void put_origin(facts *f, const tc_snapshot *snapshot)
{
    const char *key;
    json_t *value;

    tc_fields_put(&f->line, snapshot->supplied, ", ");
    tc_buf_puts(&f->line, !snapshot->supplied ? "nothing" : snapshot->live ? " (live)" : "");
    if (snapshot->selected_on) {
        tc_buf_puts(&f->line, "; selected on ");
        tc_fields_put(&f->line, snapshot->selected_on, ", ");
    }
    end_fact(f, "supplies");
    json_object_foreach(snapshot->coverage, key, value) {
        tc_buf_printf(&f->line, "%s%s ", f->line.len ? ", " : "", key);
        tc_json_write(&f->line, value, 0);
    }
    if (f->line.len)
        end_fact(f, "coverage");
}

static void put_gate(facts *f, const tc_rates *rates)
{
    tc_buf caveats = {0};
    tc_str line;

    tc_put_rate(&f->line, &rates->gated);
    add_count(&f->line, rates->undecided, rates->unit, " not scanned in full and not counted");
    end_fact(f, "gated");
    if (!tc_rate_is_refused(&rates->gated_distinct)) {
        tc_put_rate(&f->line, &rates->gated_distinct);
        end_fact(f, "less clones");
    }
    tc_put_caveats(&caveats, &rates->gates.caveats);
    for (tc_str rest = tc_buf_str(&caveats); tc_str_split(&rest, '\n', &line);) {
        tc_buf_put(&f->line, line);
        end_fact(f, "caveat");
    }
    f->out->failed |= caveats.failed;
    tc_buf_free(&caveats);
}

static void put_range(tc_buf *line, const tc_rate_range *range)
{
    const tc_rate *least = &range->at_least, *most = &range->at_most;

    if (least->count == most->count) {
        tc_put_rate(line, least);
        return;
    }
    tc_buf_printf(line, "%zu to %zu of ", least->count, most->count);
    tc_put_counted(line, most->of, most->unit);
    tc_buf_puts(line, " (95% interval ");
    tc_put_percent(line, least->interval.low);
    tc_buf_puts(line, " to ");
    tc_put_percent(line, most->interval.high);
    tc_buf_putc(line, ')');
}

static void put_labels(facts *f, const tc_rates *rates)
{
    if (rates->gating_findings == 0)
        return;
    put_range(&f->line, &rates->false_alarms);
    add_count(&f->line, rates->gating_findings - rates->labelled_findings, "gating finding",
              " unread or unsure");
    end_fact(f, "false alarms");
    if (rates->labelled_findings) {
        put_range(&f->line, &rates->precision);
        end_fact(f, "precision");
    }
}

static void put_facts(facts f, const tc_rates *rates)
{
    put_holdings(&f, rates);
    put_origin(&f, rates->snapshot);
    put_gate(&f, rates);
    put_labels(&f, rates);
    tc_put_rate(&f.line, &rates->annotated);
    end_fact(&f, "annotated");
    tc_buf_putc(f.out, '\n');
    tc_buf_free(&f.line);
}

static tc_table code_table(const tc_rates *rates, tc_code_choice codes)
{
    tc_table table = {.columns = "`code|severity|>findings|>tools|>subjects|share (95% interval)",
                      .indent = 2};

    for (const tc_code_rate *code = rates->codes; code < rates->codes + rates->code_count; code++) {
        if (!tc_code_is_chosen(codes, code->code))
            continue;
        tc_table_text(&table, code->code);
        tc_buf_puts(tc_table_cell(&table, tc_severity_tint(code->severity)),
                    tc_severity_name(code->severity));
        if (tc_rate_is_refused(&code->subjects)) {
            for (int i = 0; i < 3; i++)
                tc_table_text(&table, "-");
        } else {
            tc_table_count(&table, code->findings);
            tc_table_count(&table, code->tools);
            tc_table_count(&table, code->subjects.count);
            tc_buf_puts(&table.text, " of ");
            tc_put_count(&table.text, code->subjects.of);
        }
        tc_put_share(tc_table_cell(&table, TC_TINT_NONE), &code->subjects);
    }
    return table;
}

void tc_put_rates(tc_buf *out, tc_style style, const tc_rates *rates, tc_code_choice codes)
{
    tc_table table = code_table(rates, codes);

    tc_put_snapshot_heading(out, style, rates->snapshot);
    put_facts((facts){.out = out, .style = style}, rates);
    tc_put_table(out, style, &table);
    tc_buf_putc(out, '\n');
    for (const tc_code_rate *code = rates->codes; code < rates->codes + rates->code_count; code++) {
        if (code->sample_count == 0 || !tc_code_is_chosen(codes, code->code))
            continue;
        tc_buf_puts(out, "  ");
        tc_put_tinted(out, style, tc_severity_tint(code->severity), tc_str_of(code->code));
        if (code->message && *code->message) {
            tc_buf_puts(out, ": ");
            tc_put_visible(out, tc_str_of(code->message));
        }
        tc_buf_putc(out, '\n');
        for (size_t i = 0; i < code->sample_count; i++)
            tc_put_hit(out, style, 4, &code->samples[i]);
        tc_buf_putc(out, '\n');
    }
}

void tc_put_rates_markdown(tc_buf *out, const tc_rates *rates, tc_code_choice codes)
{
    const tc_snapshot *snapshot = rates->snapshot;
    tc_table table = code_table(rates, codes);

    tc_buf_puts(out, "### ");
    tc_put_markdown_code(out, tc_str_of(snapshot->source));
    tc_buf_printf(out, " (snapshot %" PRId64 "%s)\n\n", snapshot->id,
                  snapshot->invented ? ", invented data" : "");
    if (!snapshot->complete) {
        tc_buf_puts(out, "- **INCOMPLETE**: ");
        tc_put_markdown_text(out, tc_str_of(snapshot->shortfall));
        tc_buf_putc(out, '\n');
    }
    put_facts((facts){.out = out, .markdown = true}, rates);
    tc_put_markdown_table(out, &table);
    tc_buf_putc(out, '\n');
}
