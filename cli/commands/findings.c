#include "analyze/detect/codes.h"
#include "analyze/detect/show_hit.h"
#include "analyze/stats/rate.h"
#include "cli/shared/analysis.h"
#include "store/label.h"

/* The first three are those of tc_verdict. */
enum { LABEL_NONE = TC_VERDICT_UNSURE + 1, LABEL_ANY };

typedef struct {
    cli_list codes;
    const char *server;
    tc_severity severity;
    int label;
    size_t limit;
} findings_args;

typedef struct {
    cli_context *cli;
    const findings_args *args;
    tc_code_choice codes;
    tc_labels labels;
    json_t *summaries; /* of each snapshot, with its caveats */
    const tc_snapshot *snapshot;
    tc_caveats caveats;
    size_t subjects, matched;
    bool could_run; /* some chosen code had its fields in some snapshot */
} listing;

static const cli_option options[] = {
    {"code", CLI_LIST, offsetof(findings_args, codes), "CODE",
     "only this code, or a family such as INJ; repeatable"},
    {"server", CLI_TEXT, offsetof(findings_args, server), "NAME", "only this server or file"},
    {"severity", CLI_SEVERITY, offsetof(findings_args, severity), "SEVERITY",
     "only findings of this severity or above"},
    {"label", CLI_CHOICE, offsetof(findings_args, label), "true|false|unsure|none",
     "only findings with this label"},
    {"limit", CLI_COUNT, offsetof(findings_args, limit), "N",
     "list the first N and count the rest"},
    {0},
};

static void show(tc_doc *doc, const tc_hit *hit, const char *fingerprint, const char *label)
{
    const tc_finding *finding = &hit->finding;
    tc_buf *words = tc_doc_line(doc, 0);

    tc_doc_mark(doc, tc_severity_tint(finding->severity),
                tc_str_of(tc_severity_name(finding->severity)));
    tc_buf_putc(words, ' ');
    tc_buf_puts(tc_doc_mark(doc, TC_TINT_NAME, tc_str_of(finding->code)), " in ");
    tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(hit->snapshot->label)), "  ");
    tc_doc_mark(doc, TC_TINT_PLACE, tc_str_of(fingerprint));
    if (label)
        tc_buf_printf(words, "  labelled %s", label);
    tc_show_hit(doc, 1, hit);
    tc_doc_gap(doc);
    tc_doc_row(doc, tc_json_with(tc_hit_json(hit), "label", tc_json_text(label)));
}

static tc_status list_hit(listing *l, tc_hit hit, tc_error *err)
{
    char fingerprint[TC_FINGERPRINT_SIZE];
    tc_status status = tc_finding_fingerprint(fingerprint, &hit.finding, err);
    const tc_label *label;

    if (status != TC_OK || (status = tc_label_of(&label, &l->labels, &hit, err)) != TC_OK)
        return status;
    if (l->args->label != LABEL_ANY && l->args->label != (label ? (int)label->verdict : LABEL_NONE))
        return TC_OK;
    if (l->matched++ >= l->args->limit)
        return TC_OK;
    show(&l->cli->doc, &hit, fingerprint, label ? tc_verdict_name(label->verdict) : NULL);
    return cli_stream(l->cli, err);
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    listing *l = context;
    tc_status status = TC_OK;

    if (!findings) {
        if (l->args->server)
            cli_note(l->cli, "%s: %s has no tools to scan: %s", l->snapshot->label, subject->name,
                     tc_outcome_name(subject->outcome));
        return TC_OK;
    }
    l->subjects++;
    tc_caveats_add(&l->caveats, subject, findings);
    for (size_t i = 0; status == TC_OK && i < findings->count; i++) {
        const tc_finding *finding = &findings->items[i];

        if (finding->severity >= l->args->severity && tc_code_is_chosen(l->codes, finding->code))
            status = list_hit(l, tc_hit_of(l->snapshot, subject, finding), err);
    }
    return status;
}

/* An external scanner may have run rules that it never named. */
static bool some_code_can_run(const listing *l, const tc_detector *detector)
{
    bool named = false;

    for (size_t i = 0; i < detector->rule_count; i++) {
        const tc_rule_info *rule = &detector->rules[i];

        if (!tc_code_is_chosen(l->codes, rule->code))
            continue;
        if (!tc_fields_lacking(l->snapshot, rule->needs))
            return true;
        named = true;
    }
    return detector->external && (!named || l->codes.count == 0);
}

static tc_status list_snapshot(listing *l, tc_detector *detector, tc_error *err)
{
    tc_scope scope = cli_scope(l->cli, l->snapshot);
    size_t before = l->subjects;
    tc_status status;

    scope.server = l->args->server;
    scope.include_attacks = scope.scan_toolless = true;
    status = tc_detect(&scope, &(tc_detection){{detector}, visit, l}, err);
    if (status == TC_OK)
        status = tc_caveats_finish(&l->caveats, l->snapshot, detector, err);
    if (status == TC_OK && (l->subjects > before || !scope.server)) {
        l->could_run |= l->subjects > before && some_code_can_run(l, detector);
        cli_report_caveats(l->cli, &l->summaries, l->snapshot, &l->caveats);
    }
    tc_caveats_free(&l->caveats);
    return status;
}

static void show_total(tc_doc *doc, const listing *l, const tc_stamp *stamp)
{
    tc_buf *words;

    tc_doc_set(doc, "total", tc_json_count(l->matched));
    tc_doc_set(doc, "snapshots", l->summaries);
    if (!l->could_run)
        return;
    words = tc_doc_say(doc, TC_TINT_NONE);
    tc_put_counted(words, l->matched, "finding");
    if (l->matched > l->args->limit)
        tc_buf_printf(words, ", of which the first %zu are shown", l->args->limit);
    tc_show_stamp(doc, stamp);
}

static tc_status run(cli_context *cli, const void *arguments, tc_error *err)
{
    const findings_args *args = arguments;
    listing l = {cli, args, {args->codes.items, args->codes.count}};
    tc_stamp stamp;
    tc_status status;

    if ((status = cli_analysis_open(&stamp, cli, err)) != TC_OK ||
        (status = tc_code_choice_check(l.codes, cli->detector, err)) != TC_OK)
        return status;
    l.summaries = json_array();
    tc_doc_stamp(&cli->doc, tc_stamp_json(&stamp));
    tc_doc_list(&cli->doc, "findings", TC_HIT_COLUMNS ",label,rule,model_score");
    status = tc_labels_read(&l.labels, cli->store, err);
    for (size_t i = 0; status == TC_OK && i < cli->snapshots.count; i++) {
        l.snapshot = &cli->snapshots.items[i];
        status = list_snapshot(&l, cli->detector, err);
    }
    show_total(&cli->doc, &l, &stamp);
    tc_labels_free(&l.labels);
    if (status != TC_OK || l.could_run || cli->snapshots.count == 0)
        return status;
    cli->exit_code = CLI_EXIT_REFUSED;
    if (l.subjects)
        cli_note(cli, "refused: no chosen snapshot supplies the fields that those rules need");
    else
        cli_note(cli, "refused: the chosen snapshots hold no tools%s%s", args->server ? " of " : "",
                 args->server ? args->server : "");
    return TC_OK;
}

const cli_command cli_findings_command = {
    .name = "findings",
    .summary = "List every hit, with its evidence and source",
    .description =
        "Lists what a pack finds in the chosen snapshots, by server and tool. Each finding "
        "has a fingerprint, which 'label' takes.\n"
        "Rules that could not run are named on standard error, and the exit status is 3 "
        "when nothing that was asked for could be scanned.",
    .example = "toolcensus findings --severity high\n"
               "toolcensus findings --code INJ.EXFIL --format jsonl",
    .uses = CLI_USES_ALL,
    .views = TC_VIEW_PROSE | TC_VIEW_DATA | TC_VIEW_ROWS,
    .options = options,
    .args_size = sizeof(findings_args),
    .defaults = &(const findings_args){.label = LABEL_ANY, .limit = SIZE_MAX},
    .run = run,
};
