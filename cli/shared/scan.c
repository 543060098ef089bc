#include "cli/shared/scan.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#include "analyze/scan/collect.h"
#include "analyze/scan/show.h"
#include "base/io/reader.h"

#define AT(member) offsetof(cli_scan_args, member)

const cli_option cli_scan_options[] = {
    {"waivers", CLI_TEXT, AT(waivers), "FILE", "accepted findings, each with its reason"},
    {"server", CLI_LIST, AT(servers), "NAME", "take only this server of the targets; repeatable"},
    {"notes", CLI_FLAG, AT(notes), NULL, "list findings of severity info, which are else counted"},
    {"allow-incomplete", CLI_FLAG, AT(allow_incomplete), NULL,
     "succeed when only part of a target could be scanned"},
    {"config-rules", CLI_TEXT, AT(config_rules), "PACK",
     "the pack that judges configurations (default: config)"},
    CLI_INCLUDE(cli_target_options, AT(targets)),
    {0},
};

typedef struct {
    cli_context *cli;
    const cli_scan_args *args;
    tc_map only;
    tc_waivers waivers;
    tc_lock lock;
    tc_targets targets;
    tc_lock_diff diff;
    tc_scan_result result;
} scan_run;

static tc_status read_waivers(tc_waivers *out, const char *path, tc_error *err)
{
    tc_buf text = {0};
    tc_status status = tc_read_text(&text, path, err);

    if (status == TC_OK &&
        (status = tc_waivers_parse(out, tc_buf_str(&text), time(NULL), err)) != TC_OK)
        tc_error_prefix(err, "%s", path);
    tc_buf_free(&text);
    return status;
}

/* The user's files are all read before any server is asked. */
static tc_status read_inputs(scan_run *run, bool approve, tc_error *err)
{
    const cli_scan_args *args = run->args;
    tc_status status = cli_detector(&run->result.detector, run->cli, err);

    for (size_t i = 0; i < args->servers.count && status == TC_OK; i++)
        if (!tc_map_put(&run->only, tc_str_of(args->servers.items[i]), NULL))
            status = tc_fail_memory(err);
    if (status == TC_OK)
        status = cli_open_detector(&run->result.config_detector, run->cli, args->config_rules, err);
    if (status == TC_OK)
        run->result.config_detector->no_prefilter = true; /* it would cost more than it saves */
    if (status == TC_OK && args->waivers)
        status = read_waivers(&run->waivers, args->waivers, err);
    run->lock.path = args->lock;
    if (status != TC_OK || !args->lock)
        return status;
    if (access(args->lock, F_OK) == 0 || errno != ENOENT)
        return tc_lock_read(&run->lock, args->lock, err);
    return approve ? TC_OK
                   : tc_fail(err, TC_EINPUT, "%s: no such file; 'toolcensus lock' makes it",
                             args->lock);
}

static tc_status add_served(const tc_target *target, const tc_subject *subject,
                            const tc_listing *listing, void *context, tc_error *err)
{
    const char *name = target->kind == TC_TARGET_SOURCE ? tc_source_name(subject)
                                                        : tc_target_server_name(target, subject);
    tc_status status = TC_OK;

    if (target->argv || target->url)
        status = tc_served_add_launch(
            context, target->name, name, target->argv ? "command" : "url",
            target->argv ? target->argv : (const char *[]){target->url, NULL}, err);
    if (status != TC_OK || (subject->set_aside && target->leaves_out_tests))
        return status;
    return tc_served_add_listing(context, target->name, name,
                                 tc_outcome_is_failure(subject->outcome) ? NULL : listing,
                                 &subject->server, err);
}

static tc_status compare_with_lock(scan_run *run, tc_error *err)
{
    const tc_targets *targets = &run->targets;
    tc_served served = {.secrets = &targets->secrets};
    tc_status status = TC_OK;

    for (size_t i = 0; i < targets->count && status == TC_OK; i++) {
        const tc_target *target = &targets->items[i];

        served.partial |= target->failure != NULL;
        if (target->is_config && !target->failure)
            status = tc_served_add_config(&served, target->name, &target->config, err);
    }
    if (status == TC_OK)
        status = tc_targets_each(targets, add_served, &served, err);
    if (status == TC_OK)
        status = tc_served_add_strays(&served, targets->strays, err);
    if (status == TC_OK)
        status = tc_lock_compare(&run->diff, &run->lock, &served, &run->only, err);
    for (size_t i = 0; i < run->diff.not_compared.count && status == TC_OK; i++)
        status =
            tc_scan_add_gap(&run->result, TC_GAP_UNSCANNED, run->lock.path, err,
                            "the tools of %s, which were not read this time%s",
                            run->diff.not_compared.entries[i].key.ptr,
                            run->args->targets.how.run_commands ? "" : " (pass --run-commands)");
    tc_served_free(&served);
    return status;
}

static tc_status add_gaps(tc_scan_result *result, tc_gap_kind kind, const char *target,
                          const tc_buf *gaps, tc_error *err)
{
    tc_status status = TC_OK;

    for (tc_str rest = tc_buf_str(gaps), gap; status == TC_OK && tc_gaps_next(&rest, &gap);)
        status = tc_scan_add_gap(result, kind, target, err, "%.*s", TC_STR_ARG(gap));
    return status;
}

static tc_scope scope_of(const scan_run *run)
{
    tc_scope scope = cli_scope(run->cli, NULL);

    scope.store = run->targets.store;
    return scope;
}

/* One target that cannot be read costs the others nothing, and keeps the whole from passing. */
static tc_status collect(scan_run *run, const tc_target *target, tc_error *err)
{
    static const tc_origin_kind kinds[] = {[TC_TARGET_FILE] = TC_ORIGIN_FILE,
                                           [TC_TARGET_SOURCE] = TC_ORIGIN_SOURCE,
                                           [TC_TARGET_LIVE] = TC_ORIGIN_NETWORK};
    const tc_origin origin = {
        target->name,           kinds[target->kind],      target->path,
        &target->document,      &run->targets.secrets,    target->snapshots,
        target->snapshot_count, tc_target_config(target), target->may_be_empty};
    tc_scan_result *result = &run->result;
    const tc_scope scope = scope_of(run);
    tc_status status = TC_OK;

    if (target->failure)
        return tc_scan_add_gap(result, TC_GAP_UNREADABLE, target->name, err, "%s", target->failure);
    result->not_asked += target->not_asked;
    if (target->is_config)
        status = tc_scan_collect_config(result, &origin, scope, err);
    if (status == TC_OK && target->snapshot_count > 0)
        status = tc_scan_collect(result, &origin, scope, err);
    if (status == TC_OK)
        status = add_gaps(result, TC_GAP_UNSCANNED, target->name, &target->gaps, err);
    return status == TC_OK ? add_gaps(result, TC_GAP_NOTE, target->name, &target->notes, err)
                           : status;
}

/* A misspelt name must not pass for a server with nothing wrong. */
static tc_status check_chosen(const scan_run *run, tc_error *err)
{
    for (size_t i = 0; i < run->only.count; i++) {
        const tc_map_entry *name = &run->only.entries[i];

        if (name->value == 0 && !json_object_get(run->lock.servers, name->key.ptr))
            return tc_fail(err, TC_EINPUT, "--server: the targets have no server named %s",
                           name->key.ptr);
    }
    return TC_OK;
}

/* What went wrong belongs on standard error in any format. */
static void write_notes(const scan_run *run)
{
    for (size_t i = 0; i < run->result.gap_count; i++) {
        tc_buf text = {0};

        tc_put_scan_gap(&text, &run->result.gaps[i]);
        if (run->result.gaps[i].kind == TC_GAP_UNREADABLE)
            cli_note(run->cli, "toolcensus: not checked: %s", tc_buf_text(&text));
        tc_buf_free(&text);
    }
    for (size_t i = 0; i < run->waivers.count; i++) {
        const tc_waiver *waiver = &run->waivers.items[i];

        if (waiver->expired)
            cli_note(run->cli, "%s:%zu: this waiver expired on %s", run->args->waivers,
                     waiver->line, waiver->expires.ptr);
        else if (waiver->uses == 0 && run->only.count == 0)
            cli_note(run->cli, "%s:%zu: this waiver matches no finding%s", run->args->waivers,
                     waiver->line,
                     waiver->key.fingerprint.ptr ? "; a fingerprint lapses with its text" : "");
    }
}

static tc_status finish(scan_run *run, bool approve, tc_error *err)
{
    cli_context *cli = run->cli;
    const tc_scan_summary summary = tc_scan_summarise(&run->result);
    tc_stamp stamp;
    tc_scan_view view = {&run->result, &stamp, run->args->notes};
    tc_status status = cli_stamp(&stamp, cli, &run->targets.snapshots, run->result.detector, err);

    if (summary.unreadable ||
        (summary.verdict == TC_GATE_INCOMPLETE && !run->args->allow_incomplete))
        cli->exit_code = CLI_EXIT_ERROR;
    else if (summary.verdict == TC_GATE_GATED)
        cli->exit_code = CLI_EXIT_GATE;
    view.approved = approve && cli->exit_code == CLI_EXIT_OK;
    if (status == TC_OK && view.approved)
        status = tc_lock_write(run->lock.path, run->diff.next, err);
    if (status != TC_OK)
        return status;
    tc_show_scan_start(&cli->doc, &view);
    for (size_t i = 0; i < run->result.subject_count && status == TC_OK; i++) {
        tc_show_scan_findings(&cli->doc, &run->result, &run->result.subjects[i]);
        status = cli_stream(cli, err);
    }
    tc_show_scan_end(&cli->doc, &view);
    if (status == TC_OK && (status = cli_flush(cli, err)) == TC_OK)
        write_notes(run);
    return status;
}

tc_status cli_scan(cli_context *cli, const cli_scan_args *args, bool approve, tc_error *err)
{
    scan_run run = {.cli = cli, .args = args, .diff.binding = !approve};
    cli_target_args targets = args->targets;
    tc_status status;

    run.result = (tc_scan_result){
        .fail_on = cli->fail_on, .waivers = &run.waivers, .diff = &run.diff, .only = &run.only};
    targets.how.only = &run.only;
    if ((status = read_inputs(&run, approve, err)) == TC_OK)
        status = cli_targets(&run.targets, cli, &targets, NULL, err);
    if (status == TC_OK && args->lock)
        status = compare_with_lock(&run, err);
    for (size_t i = 0; i < run.targets.count && status == TC_OK; i++)
        status = collect(&run, &run.targets.items[i], err);
    if (status == TC_OK)
        status = tc_scan_collect_strays(&run.result, run.targets.strays, &run.targets.secrets,
                                        scope_of(&run), err);
    if (status == TC_OK && (status = check_chosen(&run, err)) == TC_OK)
        status = finish(&run, approve, err);
    tc_detector_free(run.result.config_detector);
    tc_scan_result_free(&run.result);
    tc_lock_diff_free(&run.diff);
    tc_targets_free(&run.targets);
    tc_lock_free(&run.lock);
    tc_waivers_free(&run.waivers);
    tc_map_free(&run.only);
    return status;
}
