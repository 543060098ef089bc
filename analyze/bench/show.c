/* A bench's result as prose. Each table has a column for each scanner. */
#include "analyze/bench/bench.h"
#include "base/text.h"

enum { LONGEST_TITLE = 24, MOST_NAMES = 12 };

/* The marks that a cell has used, to be explained under the tables. */
enum { FLOOR = 1 << 0, TUNED = 1 << 1, REFUSED = 1 << 2, UNDECIDED = 1 << 3, UNCONFIRMED = 1 << 4 };

typedef struct {
    tc_doc *doc;
    const json_t *scanners;
    tc_buf columns;
    unsigned marks;
} showing;

static double number_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void open_table(showing *s, const char *heading, const char *first)
{
    const json_t *scanner;
    size_t i;

    tc_buf_puts(tc_doc_heading(s->doc, 2), heading);
    tc_buf_clear(&s->columns);
    tc_buf_puts(&s->columns, first);
    json_array_foreach(s->scanners, i, scanner) {
        const tc_str title = tc_str_of(tc_bench_title(scanner));
        const size_t len = tc_utf8_floor(title, LONGEST_TITLE);

        tc_buf_printf(&s->columns, "|%c ", (char)('A' + i));
        for (size_t at = 0; at < len; at++)
            tc_buf_putc(&s->columns, (char)(title.ptr[at] == '|' ? '/' : title.ptr[at]));
    }
    tc_doc_table(s->doc, tc_buf_text(&s->columns));
}

/* "72/727, 9.9% (7.9% to 12.3%)". A floor has no upper limit, so at zero it has no share at all. */
static void show_cell(showing *s, const json_t *item, const json_t *rate)
{
    const bool is_floor = tc_str_is(tc_json_get_str(rate, "bound"), "floor");
    tc_buf *cell = tc_doc_cell(s->doc, TC_TINT_NONE);

    if (!json_object_get(rate, "of")) {
        tc_buf_puts(cell, "refused");
        s->marks |= REFUSED;
        return;
    }
    tc_put_words(cell, "$s$n/$n", is_floor ? "≥" : "", tc_json_get_count(rate, "count"),
                 tc_json_get_count(rate, "of"));
    if (tc_json_get_count(rate, "count") > 0)
        tc_put_words(cell, ", $p ($p–$p)", number_of(rate, "rate"), number_of(rate, "low"),
                     number_of(rate, "high"));
    else if (!is_floor)
        tc_put_words(cell, ", under $p", number_of(rate, "high"));
    tc_buf_puts(cell, json_is_true(json_object_get(item, "tuned_on")) ? " †" : "");
    s->marks |= (is_floor ? FLOOR : 0) |
                (json_is_true(json_object_get(item, "tuned_on")) ? TUNED : 0) |
                (tc_json_get_count(item, "undecided") ? UNDECIDED : 0) |
                (json_is_false(json_object_get(item, "coverage_confirmed")) ? UNCONFIRMED : 0);
}

/* A row of each scanner's member `key`, or of the element of it at `index` if that is a list. */
static void show_row(showing *s, const char *key, size_t index, const char *figure)
{
    tc_json_each(scanner, s->scanners) {
        const json_t *member = json_object_get(scanner, key);
        const json_t *item = json_is_array(member) ? json_array_get(member, index) : member;
        const json_t *rate = json_object_get(item, figure);

        show_cell(s, item,
                  rate ? rate : json_object_get(json_object_get(item, "by_severity"), figure));
    }
}

static void name_row(const showing *s, const char *what, const json_t *item)
{
    const char *label = tc_json_get_text(item, "label");

    tc_buf_puts(tc_doc_cell(s->doc, TC_TINT_NONE), what);
    tc_buf_printf(tc_doc_cell(s->doc, TC_TINT_NONE), "%s%s%s",
                  label ? label : tc_json_get_text(item, "source"),
                  json_is_true(json_object_get(item, "invented")) ? " (invented)" : "",
                  json_is_false(json_object_get(item, "complete")) ? " (incomplete)" : "");
}

static void open_row(const showing *s, const char *what, const char *where)
{
    tc_buf_puts(tc_doc_cell(s->doc, TC_TINT_NONE), what);
    tc_buf_puts(tc_doc_cell(s->doc, TC_TINT_BOLD), where);
}

static void show_times(const showing *s, const char *what, const char *key)
{
    open_row(s, "seconds", what);
    tc_json_each(scanner, s->scanners)
        tc_buf_printf(tc_doc_cell(s->doc, TC_TINT_NONE), "%.2f", number_of(scanner, key));
}

static void show_figures(showing *s, const json_t *first, bool has_attacks)
{
    const json_t *item;
    size_t i;

    json_array_foreach(json_object_get(first, "snapshots"), i, item) {
        name_row(s, "gated", item);
        show_row(s, "snapshots", i, "gated");
    }
    open_row(s, "gated", "distinct servers");
    show_row(s, "distinct", 0, "gated");
    if (json_object_get(json_object_get(json_object_get(first, "distinct"), "publishers"), "of")) {
        open_row(s, "gated", "their publishers");
        show_row(s, "distinct", 0, "publishers");
    }
    json_array_foreach(json_object_get(first, "attacks"), i, item) {
        name_row(s, "caught", item);
        show_row(s, "attacks", i, "caught");
    }
    if (has_attacks) {
        open_row(s, "caught", "all attacks");
        show_row(s, "all_attacks", 0, "caught");
    }
    show_times(s, "to start", "startup_seconds");
    show_times(s, "to scan", "seconds");
}

static void show_severities(showing *s, bool has_attacks)
{
    open_table(s, "At every severity, over distinct servers and all attacks", "figure|gating at");
    for (int caught = 0; caught <= has_attacks; caught++) {
        for (int severity = TC_CRITICAL; severity >= TC_INFO; severity--) {
            open_row(s, caught ? "caught" : "gated", tc_severity_name((tc_severity)severity));
            show_row(s, caught ? "all_attacks" : "distinct", 0,
                     tc_severity_name((tc_severity)severity));
        }
    }
}

static void show_marks(const showing *s)
{
    static const char *const meanings[] = {
        "≥ is a floor: the source lacks a field that the scanner reads, or some text was not "
        "scanned.",
        "† says that the scanner was tuned on this data, so the figure flatters it.",
        "A refused rate is one that the data cannot support. The JSON gives each reason.",
        "Servers that a scanner could not scan in full, and did not gate, are in none of its "
        "rates.",
        "Coverage is unconfirmed for a scanner that did not say how much it had scanned.",
    };

    tc_buf_puts(tc_doc_item(s->doc, 0), "Intervals are 95%. A server in several snapshots is one "
                                        "distinct server, gated if it is gated in any.");
    for (size_t i = 0; i < TC_COUNT(meanings); i++)
        if (s->marks & 1U << i)
            tc_buf_puts(tc_doc_item(s->doc, 0), meanings[i]);
}

static void list_names(tc_doc *doc, tc_buf *words, const json_t *names)
{
    const size_t count = json_array_size(names);

    tc_buf_printf(words, " (%zu)", count);
    for (size_t i = 0; i < count && i < MOST_NAMES; i++) {
        tc_buf_puts(words, i ? ", " : ": ");
        tc_doc_mark(doc, TC_TINT_FOREIGN, tc_json_str(json_array_get(names, i)));
    }
    if (count > MOST_NAMES)
        tc_buf_printf(words, " and %zu more, which the JSON lists", count - MOST_NAMES);
}

static void show_agreement(const showing *s, const json_t *agreement)
{
    const json_t *by_all = json_object_get(agreement, "by_all"), *names;
    tc_buf *words;
    size_t i;

    tc_buf_puts(tc_doc_heading(s->doc, 2), "Agreement");
    tc_put_words(
        tc_doc_say(s->doc, TC_TINT_NONE),
        "Of $c that every scanner decided, $i were gated by any: $i by one alone, and $i by all.",
        tc_json_get_count(agreement, "servers"), "server", tc_json_get_count(agreement, "gated"),
        (size_t)json_integer_value(json_array_get(json_object_get(agreement, "by_count"), 0)),
        json_array_size(by_all));
    tc_buf_puts(words = tc_doc_item(s->doc, 0), "by all");
    list_names(s->doc, words, by_all);
    json_array_foreach(json_object_get(agreement, "alone"), i, names) {
        tc_buf_printf(words = tc_doc_item(s->doc, 0), "by %c alone", (char)('A' + i));
        list_names(s->doc, words, names);
    }
}

static void show_scanners(const showing *s)
{
    static const char *const keys[] = {"name", "version", "settings"};
    const json_t *scanner;
    size_t i;

    tc_buf_puts(tc_doc_heading(s->doc, 2), "Scanners");
    tc_doc_table(s->doc, "|`name|version|settings|`digest");
    json_array_foreach(s->scanners, i, scanner) {
        tc_buf_putc(tc_doc_cell(s->doc, TC_TINT_BOLD), (char)('A' + i));
        for (size_t key = 0; key < TC_COUNT(keys); key++)
            tc_buf_put(tc_doc_cell(s->doc, TC_TINT_NONE), tc_json_get_str(scanner, keys[key]));
        tc_buf_put(tc_doc_cell(s->doc, TC_TINT_PLACE),
                   tc_str_slice(tc_json_get_str(scanner, "digest"), 0, 12));
    }
}

void tc_show_bench(tc_doc *doc, const json_t *result)
{
    showing s = {doc, json_object_get(result, "scanners")};
    const json_t *first = json_array_get(s.scanners, 0);
    const bool has_attacks = json_is_object(json_object_get(first, "all_attacks"));
    tc_buf heading = {0};

    tc_buf_printf(&heading, "Gating at %.*s", TC_STR_ARG(tc_json_get_str(result, "fail_on")));
    open_table(&s, tc_buf_text(&heading), "figure|data");
    show_figures(&s, first, has_attacks);
    show_severities(&s, has_attacks);
    show_marks(&s);
    if (json_array_size(s.scanners) > 1)
        show_agreement(&s, json_object_get(result, "agreement"));
    show_scanners(&s);
    tc_doc_close(doc);
    doc->out->failed |= heading.failed || s.columns.failed;
    tc_buf_free(&heading);
    tc_buf_free(&s.columns);
}
