/* Drift for a terminal, most worrying first. */
#include "analyze/drift/show.h"

#include <inttypes.h>

#include "analyze/detect/show_hit.h"
#include "analyze/detect/stamp.h"
#include "analyze/drift/edits.h"
#include "base/escape.h"
#include "scanner/definition/fields.h"

const char *tc_hint_name(unsigned index)
{
    static const char *const names[TC_HINT_COUNT] = {"readOnlyHint", "destructiveHint",
                                                     "idempotentHint", "openWorldHint"};

    return names[index];
}

typedef struct {
    const tc_drift_view *view;
    const tc_drift *drift;
    tc_buf *out;
    size_t indent;
    bool one_server; /* whose name need not be repeated */
    tc_edits edits;
} printer;

static void put_snapshot_name(tc_buf *out, const tc_snapshot *snapshot)
{
    tc_put_visible(out, tc_str_of(snapshot->source));
    tc_buf_printf(out, " (snapshot %" PRId64 ", %.10s)", snapshot->id, snapshot->taken_at);
}

static void put_indent(const printer *p, size_t depth)
{
    tc_buf_repeat(p->out, ' ', p->indent + 2 * depth);
}

static void put_left_out(const printer *p, size_t depth, size_t count)
{
    put_indent(p, depth);
    tc_buf_puts(p->out, "and ");
    tc_put_count(p->out, count);
    tc_buf_puts(p->out, " more (--limit 0 shows all)\n");
}

static void put_subject(const printer *p, const tc_change *change)
{
    put_indent(p, 1);
    if (!p->one_server) {
        tc_put_visible(p->out, tc_str_of(change->server));
        tc_buf_puts(p->out, "  ");
    }
    if (change->tool.ptr)
        tc_put_tinted(p->out, p->view->style, TC_TINT_BOLD,
                      change->tool.len > 0 ? change->tool : TC_STR("(no name)"));
    else
        tc_buf_puts(p->out, "(the server's instructions)");
}

static void put_gain(const printer *p, const tc_gain *gain)
{
    enum { CONTEXT = 40 };
    const tc_finding *finding = &gain->hit.finding;
    tc_style style = p->view->style;

    put_indent(p, 2);
    tc_put_tinted(p->out, style, tc_severity_tint(finding->severity),
                  tc_str_of(tc_severity_name(finding->severity)));
    tc_buf_puts(p->out, "  ");
    tc_put_visible(p->out, tc_str_of(finding->code));
    tc_buf_puts(p->out, "  ");
    tc_put_tinted(p->out, style, TC_TINT_DIM, finding->location);
    if (gain->seen_in) {
        tc_buf_puts(p->out, "  last seen in ");
        put_snapshot_name(p->out, gain->seen_in);
    }
    tc_buf_putc(p->out, '\n');
    if (finding->text.len == 0)
        return;
    put_indent(p, 3);
    tc_put_excerpt(p->out, style,
                   tc_excerpt_of(finding->text, finding->start, finding->end, CONTEXT));
    tc_buf_putc(p->out, '\n');
}

static void put_gains(const printer *p, const tc_change *change, tc_drift_section section)
{
    tc_buf_printf(p->out, "  %s", tc_change_kind_name(change->kind));
    if (change->across_a_gap) {
        tc_buf_puts(p->out, " since it was last read, in ");
        put_snapshot_name(p->out, change->before.snapshot);
    }
    tc_buf_putc(p->out, '\n');
    for (const tc_gain *gain = change->gains; gain; gain = gain->next) {
        if (section == TC_DRIFT_REGRESSIONS ? gain->gates : gain->seen_in != NULL)
            put_gain(p, gain);
    }
    if (change->url && !p->one_server) {
        put_indent(p, 2);
        tc_put_tinted(p->out, p->view->style, TC_TINT_DIM, tc_str_of(change->url));
        tc_buf_putc(p->out, '\n');
    }
}

static const char *hint_value(const tc_version *version, unsigned bit)
{
    if (!(version->hints_declared & bit))
        return "not set";
    return version->hints_true & bit ? "true" : "false";
}

static void put_hints(const printer *p, const tc_change *change)
{
    tc_buf_putc(p->out, '\n');
    for (unsigned i = 0; i < TC_HINT_COUNT; i++) {
        unsigned bit = 1U << i;

        if (!((change->hints_loosened | change->hints_reassuring) & bit))
            continue;
        put_indent(p, 2);
        tc_buf_printf(p->out, "%s was %s, is %s: %s\n", tc_hint_name(i),
                      hint_value(&change->before, bit), hint_value(&change->after, bit),
                      change->hints_loosened & bit ? "it may do more than before"
                                                   : "clients may stop asking before a call");
    }
}

static tc_status put_edits(printer *p, const tc_change *change, tc_error *err)
{
    tc_status status = tc_change_edits(&p->edits, p->view->store, change, err);

    tc_buf_putc(p->out, '\n');
    for (size_t i = 0; status == TC_OK && i < p->edits.count && i < p->view->limit; i++) {
        const tc_edit *edit = &p->edits.items[i];

        put_indent(p, 2);
        tc_put_tinted(p->out, p->view->style, TC_TINT_DIM, edit->location);
        tc_buf_puts(p->out, "  ");
        status = tc_put_word_diff(p->out, p->view->style, edit->before, edit->after, err);
        tc_buf_putc(p->out, '\n');
    }
    if (p->edits.count > p->view->limit)
        put_left_out(p, 2, p->edits.count - p->view->limit);
    return status;
}

static tc_status put_entry(printer *p, const tc_change *change, tc_drift_section section,
                           tc_error *err)
{
    put_subject(p, change);
    if (section == TC_DRIFT_EDITED)
        return put_edits(p, change, err);
    if (section == TC_DRIFT_REGRESSIONS || section == TC_DRIFT_RETURNED) {
        put_gains(p, change, section);
    } else if (section == TC_DRIFT_PERMISSIVE) {
        put_hints(p, change);
    } else if (section == TC_DRIFT_MONEY) {
        tc_buf_printf(p->out, "  %s\n", tc_money_kind_name(change->money));
        put_indent(p, 2);
        tc_put_visible(p->out, tc_str_of(change->money_reason));
        tc_buf_putc(p->out, '\n');
    } else {
        tc_buf_putc(p->out, '\n');
    }
    return TC_OK;
}

static void put_heading(const printer *p, tc_tint tint, const char *title, size_t count)
{
    tc_buf_repeat(p->out, '\n', !p->one_server);
    put_indent(p, 0);
    tc_put_tinted(p->out, p->view->style, tint, tc_str_of(title));
    tc_buf_puts(p->out, " (");
    tc_put_count(p->out, count);
    tc_buf_puts(p->out, ")\n");
}

static tc_status put_section(printer *p, tc_drift_section section, tc_error *err)
{
    static const char *const titles[] = {
        [TC_DRIFT_REGRESSIONS] = "Regressions",
        [TC_DRIFT_UNSCANNED] = "Changed, and could not be scanned in full",
        [TC_DRIFT_RETURNED] = "Findings that had gone and came back",
        [TC_DRIFT_PERMISSIVE] = "Annotations that became more permissive",
        [TC_DRIFT_MONEY] = "New money-moving tools",
        [TC_DRIFT_ADDED] = "Tools added",
        [TC_DRIFT_REMOVED] = "Tools removed",
        [TC_DRIFT_EDITED] = "Edits",
    };
    const tc_drift_view *view = p->view;
    size_t count = tc_drift_count(p->drift, section);
    size_t limit = section == TC_DRIFT_REGRESSIONS ? SIZE_MAX : view->limit;
    tc_status status = TC_OK;

    if (count == 0)
        return TC_OK;
    put_heading(p, section <= TC_DRIFT_UNSCANNED ? TC_TINT_RED : TC_TINT_BOLD, titles[section],
                count);
    for (size_t i = 0, shown = 0; status == TC_OK && i < p->drift->change_count && shown < limit;
         i++) {
        if (!tc_change_is_in(&p->drift->changes[i], section))
            continue;
        shown++;
        status = put_entry(p, &p->drift->changes[i], section, err);
        if (status == TC_OK)
            status = view->drain(view->context, err);
    }
    if (count > limit)
        put_left_out(p, 1, count - limit);
    return status;
}

static tc_status put_sections(printer *p, tc_error *err)
{
    tc_status status = TC_OK;

    for (int section = 0; status == TC_OK && section < TC_DRIFT_CHANGED; section++)
        status = put_section(p, (tc_drift_section)section, err);
    tc_edits_free(&p->edits);
    return status;
}

static void put_presences(const printer *p, tc_presence_kind kind)
{
    static const char *const titles[TC_PRESENCE_KINDS] = {
        [TC_SERVER_CAME] = "Came",
        [TC_SERVER_WENT] = "Went",
        [TC_SERVER_UNREADABLE] = "Not read this time, so not compared",
        [TC_SERVER_READABLE] = "Read this time, but not before",
        [TC_SERVER_NOT_REACHED] = "Not reached by the newer snapshot, which is incomplete",
        [TC_SERVER_NEWLY_REACHED] = "Not reached by the older snapshot, which is incomplete",
    };
    const tc_drift *drift = p->drift;
    size_t count = 0;

    for (size_t i = 0; i < drift->presence_count; i++)
        count += drift->presences[i].kind == kind;
    if (count > 0)
        put_heading(p, TC_TINT_BOLD, titles[kind], count);
    for (size_t i = 0, shown = 0; i < drift->presence_count && shown < p->view->limit; i++) {
        const tc_presence *presence = &drift->presences[i];

        if (presence->kind != kind)
            continue;
        shown++;
        put_indent(p, 1);
        tc_put_visible(p->out, tc_str_of(presence->server));
        if (presence->outcome != TC_OUTCOME_OK)
            tc_buf_printf(p->out, "  (%s)", tc_outcome_name(presence->outcome));
        tc_buf_putc(p->out, '\n');
    }
    if (count > p->view->limit)
        put_left_out(p, 1, count - p->view->limit);
}

static void put_caveats(const printer *p)
{
    const tc_drift *drift = p->drift;
    tc_fields one_sided = drift->before->supplied ^ drift->after->supplied;

    if (one_sided) {
        put_indent(p, 0);
        tc_buf_puts(p->out, "Not compared, because one side did not supply them: ");
        tc_fields_put(p->out, one_sided, ", ");
        tc_buf_puts(p->out, ".\n");
    }
    if (drift->unconfirmed) {
        put_indent(p, 0);
        tc_buf_puts(p->out, "The scanner did not confirm its coverage.\n");
    }
}

static void put_totals(tc_buf *out, const tc_drift *drift)
{
    const char *unit = tc_unit_name(drift->after->unit);

    if (drift->compared == 0) {
        tc_buf_printf(out, "No %s was read in both, so no definitions were compared.\n", unit);
        return;
    }
    tc_put_count(out, drift->changed);
    tc_buf_puts(out, " of the ");
    tc_put_counted(out, drift->compared, unit);
    tc_buf_puts(out, " readable in both changed");
    if (drift->changed > 0) {
        tc_buf_puts(out, ", ");
        tc_put_count(out, drift->changed_in_words);
        tc_buf_puts(out, " of them in tool names or descriptions");
    }
    tc_buf_puts(out, ".\n");
}

tc_status tc_put_drift(const tc_drift_view *view, const tc_drift *drift, tc_error *err)
{
    printer p = {.view = view, .drift = drift, .out = view->out};

    tc_buf_puts(p.out, "from ");
    tc_put_snapshot_heading(p.out, view->style, drift->before);
    tc_buf_puts(p.out, "to   ");
    tc_put_snapshot_heading(p.out, view->style, drift->after);
    put_totals(p.out, drift);
    put_caveats(&p);
    tc_status status = put_sections(&p, err);
    for (int kind = 0; kind < TC_PRESENCE_KINDS; kind++)
        put_presences(&p, (tc_presence_kind)kind);
    tc_buf_putc(p.out, '\n');
    return status;
}

static void put_standing(tc_buf *out, const tc_history_step *step)
{
    enum { LONGEST_REASON = 120 };

    if (!step->listed) {
        tc_buf_puts(out, step->snapshot->complete ? "not in this snapshot"
                                                  : "not reached by this incomplete snapshot");
    } else if (tc_outcome_is_read(step->outcome)) {
        tc_put_counted(out, step->tools, "tool");
        if (!step->drift.before)
            tc_buf_puts(out, ", first read");
        else if (step->drift.change_count == 0)
            tc_buf_puts(out, ", no change");
    } else {
        tc_buf_printf(out, "not read: %s", tc_outcome_name(step->outcome));
        tc_buf_puts(out, step->reason ? ", " : "");
        tc_put_excerpt(out, (tc_style){0},
                       tc_excerpt_of(tc_str_of(step->reason), 0, 0, LONGEST_REASON));
    }
}

tc_status tc_put_history(const tc_drift_view *view, const tc_history *history, tc_error *err)
{
    tc_status status = TC_OK;

    tc_put_tinted(view->out, view->style, TC_TINT_BOLD, tc_str_of(history->server));
    tc_buf_putc(view->out, '\n');
    for (size_t i = 0; status == TC_OK && i < history->count; i++) {
        const tc_history_step *step = &history->steps[i];
        const tc_snapshot *snapshot = step->snapshot;
        printer p = {view, &step->drift, view->out, .indent = 2, .one_server = true};

        if (i == 0 || strcmp(snapshot->series, step[-1].snapshot->series) != 0)
            tc_buf_putc(p.out, '\n');
        tc_buf_printf(p.out, "%s  ", step->listed ? step->fetched_at : snapshot->taken_at);
        tc_put_visible(p.out, tc_str_of(snapshot->source));
        tc_buf_printf(p.out, " (snapshot %" PRId64 "): ", snapshot->id);
        put_standing(p.out, step);
        tc_buf_putc(p.out, '\n');
        if (step->drift.before) {
            put_caveats(&p);
            status = put_sections(&p, err);
        }
    }
    tc_buf_putc(view->out, '\n');
    return status;
}
