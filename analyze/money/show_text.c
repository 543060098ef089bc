#include "analyze/money/show.h"

#include <math.h>

enum { LABEL_WIDTH = 32, MOST_WORDS = 8, MOST_NAMES = 10, CURVE_STEPS = 5, CURVE_WIDTH = 40 };

/* A report as lines of a label and a value. Fill `value`, then call put_line. */
typedef struct {
    tc_buf *out;
    tc_style style;
    tc_buf value;
} sheet;

static void put_line(sheet *page, const char *label)
{
    tc_buf_printf(page->out, "  %-*s", LABEL_WIDTH, label);
    tc_put_wrapped(page->out, page->style, LABEL_WIDTH + 2, tc_buf_str(&page->value));
    tc_buf_clear(&page->value);
}

static void put_rate_line(sheet *page, const char *label, const tc_rate *rate)
{
    tc_put_rate(&page->value, rate);
    put_line(page, label);
}

static void put_count_line(sheet *page, const char *label, size_t count, const char *noun)
{
    tc_put_counted(&page->value, count, noun);
    put_line(page, label);
}

static void put_tally_line(sheet *page, const char *label, const tc_tally_row *rows, size_t count,
                           size_t most)
{
    for (size_t i = 0; i < count && i < most; i++) {
        tc_buf_puts(&page->value, i > 0 ? ", " : "");
        tc_buf_put(&page->value, rows[i].text);
        tc_buf_printf(&page->value, " (%zu)", rows[i].count);
    }
    if (count > most)
        tc_buf_printf(&page->value, " and %zu more", count - most);
    if (count > 0)
        put_line(page, label);
}

static void finish(sheet *page)
{
    tc_buf_putc(page->out, '\n');
    page->out->failed |= page->value.failed;
    tc_buf_free(&page->value);
}

static void put_funnel(sheet *page, const tc_vocab *vocab)
{
    const char *separator = ": ";

    put_count_line(page, "a money word in the name", vocab->funnel.mentioned, "tool");
    put_count_line(page, "1 the name looks like money", vocab->funnel.named, "tool");
    put_count_line(page, "2 the description agrees", vocab->funnel.agreed, "tool");
    put_rate_line(page, "  dropped by tier 2", &vocab->dropped);
    put_rate_line(page, "3 confirmed by the schema", &vocab->confirmed);
    put_count_line(page, "by the description alone", vocab->funnel.described, "tool");
    tc_put_counted(&page->value, vocab->money_tools, "tool");
    for (tc_money_kind kind = TC_MONEY_PAYMENT; kind <= TC_MONEY_PURCHASE; kind++) {
        if (vocab->kinds[kind] > 0) {
            tc_buf_printf(&page->value, "%s%s %zu", separator, tc_money_kind_name(kind),
                          vocab->kinds[kind]);
            separator = ", ";
        }
    }
    put_line(page, "move money");
    put_rate_line(page, "have a money tool", &vocab->with_money);
}

static void put_curve(sheet *page, const tc_spread *spread)
{
    size_t last = 0;

    for (size_t step = 1; step <= CURVE_STEPS; step++) {
        size_t names = (step * spread->name_count + CURVE_STEPS - 1) / CURVE_STEPS;
        double share = (double)spread->names[names - 1].covered / (double)spread->pair_count;

        if (names == last)
            continue;
        tc_buf_printf(page->out, "  %-*s%5zu ", LABEL_WIDTH,
                      last == 0 ? "pairs covered, by names used" : "", names);
        tc_buf_repeat(page->out, '#', (size_t)lround(share * CURVE_WIDTH));
        tc_buf_putc(page->out, ' ');
        tc_put_percent(page->out, share);
        tc_buf_putc(page->out, '\n');
        last = names;
    }
}

static void put_spread(sheet *page, const tc_spread *spread, const char *unit)
{
    const tc_richness *total = &spread->total;
    bool files = strcmp(unit, "file") == 0;

    tc_put_counted(&page->value, spread->name_count, "name");
    tc_buf_puts(&page->value, " on ");
    tc_put_counted(&page->value, spread->server_count, unit);
    tc_buf_puts(&page->value, ", ");
    tc_put_counted(&page->value, spread->pair_count, files ? "file-tool pair" : "server-tool pair");
    put_line(page, "vocabulary");
    put_rate_line(page, files ? "in exactly one file" : "on exactly one server",
                  &spread->on_one_server);
    put_rate_line(page, "  with clones counted once", &spread->on_one_list);
    for (size_t i = 0; i < TC_COVER_COUNT; i++)
        tc_buf_printf(&page->value, "%s%zu for %u%%", i > 0 ? ", " : "", spread->needed[i],
                      tc_cover_percents[i]);
    put_line(page, "names needed to cover pairs");
    put_curve(page, spread);
    tc_put_share(&page->value, &spread->unseen);
    put_line(page, "next name is new (Good-Turing)");
    if (total->refused)
        tc_buf_printf(&page->value, "refused: %s", total->refused);
    else
        tc_buf_printf(&page->value, "about %.0f (95%% interval %.0f to %.0f), a floor",
                      total->names, total->interval.low, total->interval.high);
    put_line(page, "names in all (Chao2)");
}

void tc_put_vocab(tc_buf *out, tc_style style, const tc_vocab *vocab)
{
    const char *unit = tc_unit_name(vocab->snapshot->unit);
    sheet page = {.out = out, .style = style};

    tc_put_snapshot_heading(out, style, vocab->snapshot);
    tc_put_counted(&page.value, vocab->definitions, "definition");
    tc_buf_puts(&page.value, " from ");
    tc_put_count(&page.value, vocab->outcomes[TC_OUTCOME_OK]);
    tc_buf_puts(&page.value, " of ");
    tc_put_counted(&page.value, vocab->subjects, unit);
    if (tc_vocab_is_floor(vocab))
        tc_buf_puts(&page.value, "; some tools could not be seen, so every count is a floor");
    put_line(&page, "read");
    put_rate_line(&page, "behind authentication", &vocab->behind_auth);
    put_rate_line(&page, "annotated", &vocab->annotated);
    tc_buf_putc(out, '\n');
    put_funnel(&page, vocab);
    if (vocab->money_tools > 0) {
        put_rate_line(&page, "money tools annotated", &vocab->money_annotated);
        put_rate_line(&page, "  claiming to be read-only", &vocab->read_only);
        tc_buf_putc(out, '\n');
        put_spread(&page, &vocab->spread, unit);
        put_tally_line(&page, "commonest verbs", vocab->verbs.rows, vocab->verbs.row_count,
                       MOST_WORDS);
        put_tally_line(&page, "commonest objects", vocab->objects.rows, vocab->objects.row_count,
                       MOST_WORDS);
    }
    finish(&page);
}

void tc_put_vocab_names(tc_buf *out, tc_style style, const tc_vocab *vocab)
{
    const tc_spread *spread = &vocab->spread;
    tc_table table = {.indent = 2};

    table.columns = vocab->snapshot->unit == TC_UNIT_FILE ? ">files|>lists|>coverage|kind|`name"
                                                          : ">servers|>lists|>coverage|kind|`name";
    tc_put_snapshot_heading(out, style, vocab->snapshot);
    for (size_t i = 0; i < spread->name_count; i++) {
        const tc_vocab_name *name = &spread->names[i];

        tc_table_count(&table, name->servers);
        tc_table_count(&table, name->lists);
        tc_put_percent(tc_table_cell(&table, TC_TINT_NONE),
                       (double)name->covered / (double)spread->pair_count);
        tc_table_text(&table, tc_money_kind_name(name->kind));
        tc_buf_put(tc_table_cell(&table, TC_TINT_NONE), name->name);
    }
    if (spread->name_count > 0)
        tc_put_table(out, style, &table);
    tc_buf_puts(out, spread->name_count > 0 ? "\n" : "  no money tools\n\n");
}

void tc_put_judged_tools(tc_buf *out, tc_style style, const tc_judged_tools *tools)
{
    enum { KIND_WIDTH = 10 };

    for (size_t i = 0; i < tools->count; i++) {
        const tc_judged_tool *tool = &tools->items[i];
        const char *kind = tool->kind ? tc_money_kind_name(tool->kind) : "no";

        tc_buf_puts(out, "  ");
        tc_put_tinted(out, style, tool->kind ? TC_TINT_YELLOW : TC_TINT_DIM, tc_str_of(kind));
        tc_buf_repeat(out, ' ', KIND_WIDTH - strlen(kind));
        tc_put_tinted(out, style, TC_TINT_BOLD, tool->tool);
        tc_buf_puts(out, "  ");
        tc_put_tinted(out, style, TC_TINT_DIM, tc_str_of(tool->server));
        tc_buf_putc(out, '\n');
        tc_buf_repeat(out, ' ', KIND_WIDTH + 2);
        tc_put_wrapped(out, style, KIND_WIDTH + 2, tool->reason);
    }
}

/* One server is no sample of a population, so it gets counts and no intervals. */
static void put_guard_counts(sheet *page, const tc_guard_report *report)
{
    tc_put_count(&page->value, report->intercepted.count);
    tc_buf_puts(&page->value, " of ");
    tc_put_counted(&page->value, report->intercepted.of, "money tool");
    tc_buf_puts(&page->value, ", among ");
    tc_put_counted(&page->value, report->definitions, "tool");
    put_line(page, "intercepted");
}

void tc_put_guard_report(tc_buf *out, tc_style style, const tc_guard_report *report,
                         bool every_tool)
{
    const tc_tally *unguarded = &report->unguarded_names, *harmless = &report->harmless_names;
    sheet page = {.out = out, .style = style};

    if (every_tool) {
        put_guard_counts(&page, report);
    } else {
        tc_put_snapshot_heading(out, style, report->snapshot);
        put_rate_line(&page, "intercepted", &report->intercepted);
        put_rate_line(&page, "every money tool intercepted", &report->fully_guarded);
        put_tally_line(&page, "unguarded", unguarded->rows, unguarded->row_count, MOST_NAMES);
        put_rate_line(&page, "caught, but harmless", &report->harmless_share);
    }
    put_tally_line(&page, "harmless names caught", harmless->rows, harmless->row_count, MOST_NAMES);
    put_tally_line(&page, "names that would add most", report->additions, report->addition_count,
                   TC_MAX_ADDITIONS);
    if (every_tool && report->unguarded.count > 0) {
        tc_buf_puts(out, "\nUnguarded:\n");
        tc_put_judged_tools(out, style, &report->unguarded);
    }
    finish(&page);
}

static void put_score(sheet *page, const tc_money_score *score)
{
    tc_buf_putc(page->out, '\n');
    tc_put_tinted(page->out, page->style, TC_TINT_BOLD,
                  tc_str_of(score->stratum ? score->stratum : "All strata"));
    tc_buf_putc(page->out, '\n');
    put_rate_line(page, "precision", &score->precision);
    put_rate_line(page, "recall", &score->recall);
    put_rate_line(page, "right kind", &score->right_kind);
    put_count_line(page, "rightly passed over", score->true_negatives, "tool");
}

void tc_put_accuracy(tc_buf *out, tc_style style, const tc_accuracy *accuracy)
{
    sheet page = {.out = out, .style = style};

    tc_put_counted(&page.value, accuracy->label_count, "label");
    tc_buf_printf(&page.value,
                  ": %zu scored, %zu unclear, %zu for tools outside the chosen snapshots or split. "
                  "The figures hold for the pool that the labels were drawn from.",
                  accuracy->label_count - accuracy->unclear - accuracy->not_found,
                  accuracy->unclear, accuracy->not_found);
    tc_put_wrapped(out, style, 0, tc_buf_str(&page.value));
    tc_buf_clear(&page.value);
    put_score(&page, &accuracy->overall);
    for (size_t i = 0; i < accuracy->stratum_count; i++)
        put_score(&page, &accuracy->by_stratum[i]);
    if (accuracy->mistakes.count > 0) {
        tc_buf_puts(out, "\nVerdicts that the labels contradict:\n");
        tc_put_judged_tools(out, style, &accuracy->mistakes);
    }
    finish(&page);
}

void tc_put_vocab_stamp(tc_buf *out, tc_style style, const tc_stamp *stamp,
                        const tc_lexicon *lexicon)
{
    tc_buf line = {0};

    tc_buf_printf(&line, "lexicon %s (%s)", tc_lexicon_digest(lexicon), tc_lexicon_name(lexicon));
    tc_put_tinted(out, style, TC_TINT_DIM, tc_buf_str(&line));
    tc_buf_putc(out, '\n');
    tc_put_stamp(out, style, stamp);
    out->failed |= line.failed;
    tc_buf_free(&line);
}
