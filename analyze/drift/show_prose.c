/* Drift for people, most worrying first. */
#include <inttypes.h>

#include "analyze/detect/show_hit.h"
#include "analyze/drift/show.h"
#include "analyze/drift/show_edit.h"
#include "base/text.h"

enum { QUOTE_CONTEXT = 40, LONGEST_REASON = 120 };

typedef struct {
    const tc_drift_view *view;
    const tc_drift *drift;
    tc_doc *doc;
    size_t depth; /* 1 in a server's history, where its name need not be repeated */
} printer;

static void tell_snapshot(tc_doc *doc, const tc_snapshot *snapshot)
{
    tc_buf_printf(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(snapshot->source)),
                  " (snapshot %" PRId64 ", %.10s%s)", snapshot->id, snapshot->taken_at,
                  snapshot->invented ? ", invented data" : "");
}

static void tell_left_out(const printer *p, size_t depth, size_t count, size_t limit)
{
    if (count <= limit)
        return;

    tc_put_words(tc_doc_line(p->doc, p->depth + depth), "and $n more (--limit 0 shows all)",
                 count - limit);
}

static tc_buf *tell_subject(const printer *p, const tc_change *change)
{
    tc_buf *words = tc_doc_line(p->doc, p->depth + 1);

    if (p->depth == 0)
        tc_buf_puts(tc_doc_mark(p->doc, TC_TINT_FOREIGN, tc_str_of(change->server)), "  ");
    if (change->tool.len > 0)
        tc_doc_mark(p->doc, TC_TINT_NAME, change->tool);
    else
        tc_buf_puts(words, change->tool.ptr ? "(no name)" : "(the server's own text)");
    return words;
}

static void tell_gain(const printer *p, const tc_gain *gain)
{
    const tc_finding *finding = &gain->hit.finding;
    tc_buf *words = tc_doc_line(p->doc, p->depth + 2);

    tc_doc_mark(p->doc, tc_severity_tint(finding->severity),
                tc_str_of(tc_severity_name(finding->severity)));
    tc_buf_puts(words, "  ");
    tc_buf_puts(tc_doc_mark(p->doc, TC_TINT_FOREIGN, tc_str_of(finding->code)), "  ");
    tc_doc_mark(p->doc, TC_TINT_PLACE, finding->location);
    if (gain->seen_in) {
        tc_buf_puts(words, "  last seen in ");
        tell_snapshot(p->doc, gain->seen_in);
    }
    if (finding->text.len > 0)
        tc_doc_quote(p->doc, p->depth + 3, finding->text, finding->start, finding->end,
                     QUOTE_CONTEXT);
}

static void tell_gains(const printer *p, tc_buf *words, const tc_change *change,
                       tc_drift_section section)
{
    tc_buf_printf(words, "  %s",
                  change->basis == TC_AGAINST_NOTHING ? "in text that is read for the first time"
                                                      : tc_change_kind_name(change->kind));
    if (change->basis == TC_AGAINST_EARLIER) {
        tc_buf_puts(words, " since it was last read, in ");
        tell_snapshot(p->doc, change->before.snapshot);
    }
    for (const tc_gain *gain = change->gains; gain; gain = gain->next) {
        if (section == TC_DRIFT_REGRESSIONS ? gain->gates : gain->seen_in != NULL)
            tell_gain(p, gain);
    }
    if (change->url && p->depth == 0) {
        tc_doc_line(p->doc, 2);
        tc_doc_mark(p->doc, TC_TINT_PLACE, tc_str_of(change->url));
    }
}

static const char *hint_value(const tc_version *version, unsigned bit)
{
    if (!(version->hints_declared & bit))
        return "not set";
    return version->hints_true & bit ? "true" : "false";
}

static void tell_hints(const printer *p, const tc_change *change)
{
    for (unsigned i = 0; i < TC_HINT_COUNT; i++) {
        unsigned bit = 1U << i;

        if ((change->hints_loosened | change->hints_reassuring) & bit)
            tc_buf_printf(tc_doc_line(p->doc, p->depth + 2), "%s was %s, is %s: %s",
                          tc_hint_names[i], hint_value(&change->before, bit),
                          hint_value(&change->after, bit),
                          change->hints_loosened & bit ? "it may do more than before"
                                                       : "clients may stop asking before a call");
    }
}

static void tell_entry(const printer *p, const tc_change *change, tc_drift_section section)
{
    tc_buf *words = tell_subject(p, change);

    if (section == TC_DRIFT_EDITED) {
        for (size_t i = 0; i < change->edit_count && i < p->view->limit; i++)
            tc_show_edit(p->doc, p->depth + 2, &p->drift->edits.items[change->first_edit + i]);
        tell_left_out(p, 2, change->edit_count, p->view->limit);
    } else if (section == TC_DRIFT_REGRESSIONS || section == TC_DRIFT_RETURNED) {
        tell_gains(p, words, change, section);
    } else if (section == TC_DRIFT_UNSCANNED) {
        tc_buf_puts(words, "  ");
        tc_doc_mark(p->doc, TC_TINT_FOREIGN, tc_str_of(change->unscanned));
    } else if (section == TC_DRIFT_PERMISSIVE) {
        tell_hints(p, change);
    } else if (section == TC_DRIFT_MONEY) {
        tc_buf_printf(words, "  %s", tc_money_kind_name(change->money));
        tc_doc_line(p->doc, p->depth + 2);
        tc_doc_mark(p->doc, TC_TINT_FOREIGN, tc_str_of(change->money_reason));
    }
}

static void tell_title(const printer *p, tc_tint tint, const char *title, size_t count)
{
    tc_buf *words = p->depth ? tc_doc_line(p->doc, p->depth) : tc_doc_heading(p->doc, 3);

    tc_doc_mark(p->doc, tint, tc_str_of(title));
    tc_put_words(words, " ($n)", count);
}

static tc_status tell_section(const printer *p, tc_drift_section section, tc_error *err)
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
    tell_title(p, section <= TC_DRIFT_UNSCANNED ? TC_TINT_RED : TC_TINT_BOLD, titles[section],
               count);
    for (size_t i = 0, shown = 0; status == TC_OK && i < p->drift->change_count && shown < limit;
         i++) {
        if (!tc_change_is_in(&p->drift->changes[i], section))
            continue;
        shown++;
        tell_entry(p, &p->drift->changes[i], section);
        status = view->drain(view->context, err);
    }
    tell_left_out(p, 1, count, limit);
    return status;
}

static tc_status tell_changes(const printer *p, tc_error *err)
{
    tc_fields one_sided = p->drift->before->supplied ^ p->drift->after->supplied;
    tc_status status = TC_OK;

    if (one_sided) {
        tc_buf *words = tc_doc_line(p->doc, p->depth);

        tc_buf_puts(words, "Not compared, because one side did not supply them: ");
        tc_fields_put(words, one_sided, ", ");
        tc_buf_putc(words, '.');
    }
    if (p->drift->unconfirmed)
        tc_buf_puts(tc_doc_line(p->doc, p->depth), "The scanner did not confirm its coverage.");
    for (int section = 0; status == TC_OK && section < TC_DRIFT_CHANGED; section++)
        status = tell_section(p, (tc_drift_section)section, err);
    return status;
}

static void tell_presences(const printer *p, tc_presence_kind kind)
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
        tell_title(p, TC_TINT_BOLD, titles[kind], count);
    for (size_t i = 0, shown = 0; i < drift->presence_count && shown < p->view->limit; i++) {
        const tc_presence *presence = &drift->presences[i];

        if (presence->kind != kind)
            continue;
        shown++;
        tc_buf *words = tc_doc_line(p->doc, 1);
        tc_doc_mark(p->doc, TC_TINT_FOREIGN, tc_str_of(presence->server));
        if (presence->outcome != TC_OUTCOME_OK)
            tc_buf_printf(words, "  (%s)", tc_outcome_name(presence->outcome));
    }
    tell_left_out(p, 1, count, p->view->limit);
}

static void put_totals(tc_buf *out, const tc_drift *drift)
{
    const char *unit = tc_unit_name(drift->after->unit);

    if (drift->compared == 0) {
        tc_buf_printf(out, "No %s was read in both, so no definitions were compared.", unit);
        return;
    }
    tc_put_words(out, "$n of the $c readable in both changed", drift->changed, drift->compared,
                 unit);
    if (drift->changed > 0)
        tc_put_words(out, ", $n of them in tool names or descriptions", drift->changed_in_words);
    tc_buf_putc(out, '.');
}

static void tell_side(tc_doc *doc, const char *side, const tc_snapshot *snapshot)
{
    tc_buf_puts(tc_doc_line(doc, 0), side);
    tell_snapshot(doc, snapshot);
    if (!snapshot->complete) {
        tc_doc_line(doc, 1);
        tc_buf_printf(tc_doc_span(doc, TC_TINT_YELLOW), "INCOMPLETE: %s", snapshot->shortfall);
    }
}

tc_status tc_tell_drift(const tc_drift_view *view, const tc_drift *drift, tc_error *err)
{
    printer p = {view, drift, view->doc};

    tc_doc_gap(p.doc);
    tell_side(p.doc, "from ", drift->before);
    tell_side(p.doc, "to   ", drift->after);
    put_totals(tc_doc_line(p.doc, 0), drift);
    tc_status status = tell_changes(&p, err);
    for (int kind = 0; kind < TC_PRESENCE_KINDS; kind++)
        tell_presences(&p, (tc_presence_kind)kind);
    return status;
}

static void tell_standing(tc_doc *doc, tc_buf *out, const tc_history_step *step)
{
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
        tc_str reason = tc_str_of(step->reason);
        size_t shown = tc_utf8_floor(reason, LONGEST_REASON);

        tc_buf_puts(out, step->reason ? ", " : "");
        tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_slice(reason, 0, shown)),
                    shown < reason.len ? "…" : "");
    }
}

tc_status tc_tell_history(const tc_drift_view *view, const tc_history *history, tc_error *err)
{
    tc_doc *doc = view->doc;
    tc_status status = TC_OK;

    tc_doc_heading(doc, 2);
    tc_doc_mark(doc, TC_TINT_NAME, tc_str_of(history->server));
    for (size_t i = 0; status == TC_OK && i < history->count; i++) {
        const tc_history_step *step = &history->steps[i];
        const tc_snapshot *snapshot = step->snapshot;

        if (i == 0 || strcmp(snapshot->series, step[-1].snapshot->series) != 0)
            tc_doc_gap(doc);
        tc_buf *words = tc_doc_line(doc, 0);
        tc_buf_printf(words, "%s  ", step->listed ? step->fetched_at : snapshot->taken_at);
        tc_buf_printf(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(snapshot->source)),
                      " (snapshot %" PRId64 "): ", snapshot->id);
        tell_standing(doc, words, step);
        if (step->drift.before)
            status = tell_changes(&(printer){view, &step->drift, doc, 1}, err);
    }
    return status;
}
