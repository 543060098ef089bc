/* The table of findings. It is whole without data/report/report.js, which filters and sorts it. */
#include "analyze/report/sections/sections.h"

static void put_row(tc_buf *out, const tc_selected *item)
{
    const tc_hit *hit = &item->hit;
    const tc_finding *finding = &hit->finding;
    const tc_label *label = item->label;
    const bool linked = tc_html_can_link(tc_str_of(hit->url));

    /* The script sorts on data-severity, so the worst has the lowest number. */
    tc_html(out, "<tr data-severity=$n data-code='$s' data-snapshot=$n><td>",
            (size_t)(TC_CRITICAL - finding->severity), finding->code, (size_t)hit->snapshot->id);
    tc_html_severity(out, finding->severity);
    tc_html(out, "<td title='$s'><code>$w</code>", finding->message, finding->code);
    if (label)
        tc_html(out, "<small>labelled $s</small>", tc_verdict_name(label->verdict));
    if (linked)
        tc_html(out, "<td><a href='$t' rel='noreferrer nofollow'>$s</a>", hit->url, hit->server);
    else
        tc_html(out, "<td>$s<small>$s</small>", hit->server, hit->url);
    tc_html(out, "<small>$s</small><td>", hit->snapshot->source);
    tc_put_html_name(out, finding->tool_name);
    tc_html(out, "<small>");
    tc_put_html_name(out, finding->location);
    tc_html(out, "</small><td title=$s>$s", item->fingerprint, item->excerpt.cut_before ? "…" : "");
    tc_put_html(out, item->excerpt.before);
    tc_html(out, item->excerpt.match.len > 0 ? "<mark>" : "");
    tc_put_html(out, item->excerpt.match);
    tc_html(out, item->excerpt.match.len > 0 ? "$s</mark>" : "",
            item->excerpt.cut_match ? "…" : "");
    tc_put_html(out, item->excerpt.after);
    tc_html(out, "$s\n", item->excerpt.cut_after ? "…" : "");
}

static void put_filters(tc_buf *out, const tc_overview *report)
{
    const tc_rates *last = &report->snapshots[report->snapshot_count - 1].rates;

    tc_html(out,
            "<div id=filters class=filters hidden><input type=search aria-label='Filter by text' "
            "placeholder='Filter by server, tool or text'>"
            "<select name=severity aria-label=Severity><option value=''>Every severity");
    for (int severity = TC_CRITICAL; severity >= TC_INFO; severity--)
        tc_html(out, "<option value=$n>$s", (size_t)(TC_CRITICAL - severity),
                tc_severity_name((tc_severity)severity));
    tc_html(out, "</select><select name=code aria-label=Code><option value=''>Every code");
    for (size_t i = 0; i < last->by.code_count && i < TC_REPORT_MAX_CODES; i++)
        tc_html(out, "<option value='$s'>$s", last->by.codes[i].code, last->by.codes[i].code);
    tc_html(out,
            "</select><select name=snapshot aria-label=Snapshot><option value=''>Every snapshot");
    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_snapshot *snapshot = report->snapshots[i].rates.snapshot;

        tc_html(out, "<option value=$n>$s", (size_t)snapshot->id, snapshot->source);
    }
    tc_html(out, "</select></div><p id=shown class=note role=status></p>\n");
}

static void put_left_out(tc_buf *out, const tc_selection *findings, size_t shown)
{
    size_t listed[TC_CRITICAL + 1] = {0};
    const char *joint = "";

    if (shown == findings->total) {
        tc_html(out, "<p class=lead>All $c, the most severe first.", shown, "finding");
        return;
    }
    for (size_t i = 0; i < shown; i++)
        listed[findings->items[i].hit.finding.severity]++;
    tc_html(out,
            "<p class=lead>The $n most severe of $c, taken from each code and snapshot in turn. "
            "Left out: ",
            shown, findings->total, "finding");
    for (int severity = TC_CRITICAL; severity >= TC_INFO; severity--) {
        if (findings->seen[severity] == listed[severity])
            continue;
        tc_html(out, "$s$n $s", joint, findings->seen[severity] - listed[severity],
                tc_severity_name((tc_severity)severity));
        joint = ", ";
    }
    tc_html(out, ". <code>toolcensus findings</code> lists them all.");
}

void tc_section_findings(tc_buf *out, const tc_overview *report)
{
    const tc_selection *findings = &report->findings;
    tc_buf rows = {0};
    size_t shown = 0;

    if (findings->total == 0) {
        tc_html(
            out,
            "<p class=lead>The rules that could run found nothing. That is no proof of safety.");
        return;
    }
    while (shown < findings->count && out->len + rows.len < TC_REPORT_MAX_BYTES)
        put_row(&rows, &findings->items[shown++]);
    put_left_out(out, findings, shown);
    tc_html(out, " Hidden characters are spelt out, as in <code>&lt;U+200B&gt;</code>.</p>");
    put_filters(out, report);
    tc_html(out, "<table id=findings-table class=stack><thead><tr><th "
                 "aria-sort=ascending><button>Severity</button>"
                 "<th><button>Code</button><th><button>Server</button><th><button>Tool</button>"
                 "<th><button>Evidence</button><tbody>\n");
    tc_buf_put(out, tc_buf_str(&rows));
    tc_html(out, "</table><button id=more hidden>Show more</button>");
    out->failed |= rows.failed;
    tc_buf_free(&rows);
}
