/* The table of findings. It is whole without data/report/report.js, which filters and sorts it. */
#include "analyze/report/sections/sections.h"

static void put_filters(tc_buf *out, const tc_overview *report)
{
    /* An external scanner's rules only grow from one snapshot to the next. */
    const tc_breakdown *all = &report->snapshots[report->snapshot_count - 1].rates.by;

    tc_html(out, "<form id=filters class=filters autocomplete=off hidden>"
                 "<input type=search name=text aria-label=Text placeholder='Any text'>"
                 "<input type=search name=server list=servers aria-label=Server placeholder=Server>"
                 "<datalist id=servers></datalist>"
                 "<select name=severity aria-label=Severity><option value=''>Every severity");
    for (int severity = TC_CRITICAL; severity >= TC_INFO; severity--)
        tc_html(out, "<option value=$s>$s or above", tc_severity_name((tc_severity)severity),
                tc_severity_name((tc_severity)severity));
    tc_html(out, "</select><select name=code aria-label=Code><option value=''>Every code");
    for (size_t i = 0; i < all->code_count && i < TC_REPORT_MAX_CODES; i++)
        tc_html(out, "<option>$s", all->codes[i].code);
    tc_html(out, "</select><select name=rule aria-label=Rule><option value=''>Every rule");
    for (size_t i = 0; i < all->rule_count && i < TC_REPORT_MAX_CODES; i++)
        tc_html(out, "<option data-says='$s'>$s", all->rules[i].message, all->rules[i].rule);
    tc_html(out,
            "</select><select name=snapshot aria-label=Snapshot><option value=''>Every snapshot");
    for (size_t i = 0; i < report->snapshot_count; i++) {
        const tc_snapshot *snapshot = report->snapshots[i].rates.snapshot;

        tc_html(out, "<option value=$i>$s", (size_t)snapshot->id, snapshot->label);
    }
    tc_html(out, "</select></form><p id=shown class=note role=status></p>"
                 "<p id=may-match class=notice hidden></p>\n");
}

/* The script reads this table, to warn when a filter could match what is not here. */
static void put_left_out(tc_buf *out, const tc_selection *findings)
{
    size_t listed = 0;

    tc_html(out,
            "<details><summary>$c left off this page</summary><table id=left-out class=stack "
            "data-total=$i><thead><tr><th>Severity<th>Code<th>Snapshot<th>Left off<tbody>",
            findings->total - findings->count, "finding", findings->total - findings->count);
    for (size_t i = 0; i < findings->group_count && listed < TC_REPORT_MAX_CODES; i++) {
        const tc_finding_group *group = &findings->groups[i];

        if (group->kept == group->seen)
            continue;
        listed++;
        tc_html(out, "<tr data-snapshot=$i data-count=$i><td>", (size_t)group->snapshot->id,
                group->seen - group->kept);
        tc_html_severity(out, group->severity);
        tc_html(out, "<td><code>$w</code><td>$s<td>$n of $n\n", group->code, group->snapshot->label,
                group->seen - group->kept, group->seen);
    }
    tc_html(out, "</table></details>");
}

void tc_section_findings(tc_buf *out, const tc_overview *report)
{
    const tc_selection *findings = &report->findings;

    if (findings->total == 0) {
        tc_html(
            out,
            "<p class=lead>The rules that could run found nothing. That is no proof of safety.");
        return;
    }
    if (findings->count == findings->total)
        tc_html(out, "<p class=lead>All $c, the most severe first.", findings->count, "finding");
    else
        tc_html(
            out,
            "<p class=lead>The $n most severe of $c, taken from each code and snapshot in turn. "
            "<code>toolcensus findings</code> lists them all.",
            findings->count, findings->total, "finding");
    tc_html(out, " Hidden characters are spelt out, as in <code>&lt;U+200B&gt;</code>. Under each "
                 "text is the fingerprint that <code>toolcensus label</code> takes.</p>");
    if (findings->count < findings->total)
        put_left_out(out, findings);
    put_filters(out, report);
    tc_html(out,
            "<table id=findings-table class=stack data-gate=$s><thead><tr>"
            "<th><button>Severity</button><th><button>Code</button><th><button>Server</button>"
            "<th><button>Tool</button><th><button>Evidence</button><tbody>\n",
            tc_severity_name(report->input.stamp.fail_on));
    for (size_t i = 0; i < findings->count; i++)
        tc_buf_put(out, findings->items[i].row);
    tc_html(out, "</table><button id=more hidden>Show more</button>");
}
