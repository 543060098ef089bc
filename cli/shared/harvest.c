#include "cli/shared/harvest.h"

#include <inttypes.h>
#include <unistd.h>

#include "analyze/snapshots/show.h"
#include "base/version.h"
#include "store/subject.h"

enum { LOG_EVERY_MS = 30000, FEW_SUBJECTS = 20 };

#define AT(member) offsetof(tc_harvest_options, member)

const cli_option cli_network_options[] = {
    {"rate", CLI_NUMBER, AT(http.rate), "N",
     "requests a second to one host, 0 for no limit (default 5)"},
    {"per-host", CLI_COUNT, AT(http.per_host), "N", "requests at once to one host (default 4)"},
    {"concurrency", CLI_COUNT, AT(http.concurrency), "N", "requests at once in all (default 512)"},
    {"timeout", CLI_NUMBER, AT(http.timeout), "SECONDS",
     "the longest wait for one reply (default 30)"},
    {"retries", CLI_COUNT, AT(http.retries), "N",
     "further tries after 429, 5xx or a lost reply (default 2)"},
    {"contact", CLI_TEXT, AT(http.contact), "ADDRESS",
     "your email address or URL, for the User-Agent"},
    {"opt-out", CLI_TEXT, AT(http.opt_out), "FILE", "hosts and URLs never to contact, one a line"},
    {"allow-private", CLI_FLAG, AT(http.allow_private), NULL,
     "let listed URLs and redirects lead to addresses that are not public"},
    {0},
};

const cli_option cli_service_options[] = {
    {"base-url", CLI_TEXT, AT(base_url), "URL", "a mirror or a replay, in place of the service"},
    {"limit", CLI_COUNT, AT(limit), "N", "stop after N subjects; the snapshot is then partial"},
    {"restart", CLI_FLAG, AT(restart), NULL, "drop an interrupted harvest instead of resuming it"},
    {0},
};

static volatile sig_atomic_t stop_asked;

static void ask_to_stop(int number)
{
    (void)number;
    stop_asked = 1;
}

static void put_duration(tc_buf *out, int64_t seconds)
{
    if (seconds < 100)
        tc_buf_printf(out, "%" PRId64 " s", seconds);
    else if (seconds < 6000)
        tc_buf_printf(out, "%" PRId64 " min", (seconds + 30) / 60);
    else
        tc_buf_printf(out, "%.1f h", (double)seconds / 3600);
}

static void put_outcomes(tc_buf *out, const size_t *counts)
{
    const char *separator = ": ";

    for (int outcome = 0; outcome < TC_OUTCOME_COUNT; outcome++) {
        if (counts[outcome] == 0)
            continue;
        tc_put_words(out, "$s$n $s", separator, counts[outcome],
                     tc_outcome_name((tc_outcome)outcome));
        separator = ", ";
    }
}

/* The outcomes come last, since a narrow terminal cuts the line. */
static void put_progress(tc_buf *out, const tc_progress *progress)
{
    double seconds = (double)progress->elapsed_ms / 1000;
    double rate = seconds > 0 ? (double)(progress->done - progress->resumed) / seconds : 0;

    tc_put_words(out, "$n of $n", progress->done, progress->total);
    tc_buf_printf(out, "%s, %.1f/s", progress->listing ? " so far" : "", rate);
    if (progress->activity) {
        tc_buf_printf(out, ", %s", progress->activity);
    } else if (!progress->listing && rate > 0 && progress->total > progress->done) {
        tc_buf_puts(out, ", ");
        put_duration(out, (int64_t)((double)(progress->total - progress->done) / rate) + 1);
        tc_buf_puts(out, " left");
    }
    put_outcomes(out, progress->outcomes);
}

static void show_progress(const tc_progress *progress, void *context)
{
    cli_harvest *harvest = context;
    tc_buf line = {0};

    put_progress(&line, progress);
    if (isatty(STDERR_FILENO)) {
        cli_progress(harvest->cli, "%s", tc_buf_text(&line));
    } else if (progress->elapsed_ms - harvest->logged_ms >= LOG_EVERY_MS) {
        harvest->logged_ms = progress->elapsed_ms;
        cli_note(harvest->cli, "%s", tc_buf_text(&line));
    }
    tc_buf_free(&line);
}

static void catch_signals(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = ask_to_stop,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};

    for (size_t i = 0; i < TC_COUNT(signals); i++) {
        struct sigaction before;

        /* nohup has us ignore SIGHUP, and that stays. */
        if (sigaction(signals[i], NULL, &before) == 0 &&
            (signals[i] != SIGHUP || before.sa_handler != SIG_IGN))
            sigaction(signals[i], &action, NULL);
    }
}

static tc_status put_failures(cli_context *cli, int64_t snapshot, tc_error *err)
{
    tc_arena arena = {0};
    tc_cursor *cursor = NULL;
    const tc_subject *subject;
    tc_status status = tc_cursor_open(&cursor, cli->store, snapshot, NULL, err);

    while (status == TC_OK && (status = tc_cursor_next(cursor, &subject, &arena, err)) == TC_OK &&
           subject) {
        if (tc_outcome_is_failure(subject->outcome))
            cli_note(cli, "%s: %s%s%s", subject->name, tc_outcome_name(subject->outcome),
                     subject->reason ? ": " : "", subject->reason ? subject->reason : "");
        tc_arena_reset(&arena);
    }
    tc_cursor_close(cursor);
    tc_arena_free(&arena);
    return status;
}

static void show_summary(tc_doc *doc, const tc_holding *holding, const tc_progress *progress)
{
    tc_buf *words;

    tc_doc_merge(doc, json_pack("{s:s, s:I, s:f}", "version", TC_VERSION, "resumed",
                                (json_int_t)progress->resumed, "seconds",
                                (double)progress->elapsed_ms / 1000));
    tc_show_holdings(doc, holding, 1);
    tc_doc_gap(doc);
    tc_buf_puts(words = tc_doc_say(doc, TC_TINT_NONE), "Harvested in ");
    put_duration(words, (progress->elapsed_ms + 999) / 1000);
    put_outcomes(words, holding->outcomes);
    tc_buf_putc(words, '.');
    if (progress->resumed)
        tc_buf_printf(words, " Resumed: %zu subjects were already stored.", progress->resumed);
}

static tc_status summarise(cli_context *cli, const tc_harvest_result *result, tc_error *err)
{
    tc_snapshots all = {0};
    tc_holding holding = {0};
    tc_status status = tc_snapshots_all(&all, cli->store, err);

    if (status == TC_OK && (holding.snapshot = tc_snapshots_with_id(&all, result->snapshot))) {
        status = tc_snapshot_outcomes(holding.outcomes, cli->store, result->snapshot, err);
        if (status == TC_OK && holding.snapshot->subjects <= FEW_SUBJECTS)
            status = put_failures(cli, result->snapshot, err);
        if (status == TC_OK)
            show_summary(&cli->doc, &holding, &result->progress);
    }
    tc_snapshots_free(&all);
    return status;
}

tc_status cli_harvest_begin(cli_harvest *out, cli_context *cli, const tc_harvest_options *given,
                            tc_error *err)
{
    tc_status status = cli_open_store(cli, TC_STORE_WRITE, err);

    *out = (cli_harvest){cli, *given, .judge = cli_judge_of(&out->packs)};
    out->options.http.stop = &stop_asked;
    out->options.judge = &out->judge;
    out->options.progress = show_progress;
    out->options.progress_context = out;
    if (status == TC_OK)
        catch_signals();
    return status;
}

tc_status cli_harvest_end(cli_harvest *harvest, tc_status status, tc_error *err)
{
    cli_judge_free(&harvest->packs);
    if (status == TC_OK)
        return summarise(harvest->cli, &harvest->result, err);
    if (harvest->result.snapshot)
        tc_error_set(err, "%s. Snapshot %" PRId64 " is unfinished; the same command resumes it",
                     err->text, harvest->result.snapshot);
    return status;
}

tc_status cli_harvest_servers(cli_context *cli, const tc_harvest_options *given, const char *source,
                              const tc_server_spec *servers, size_t count, tc_error *err)
{
    cli_harvest harvest;
    tc_status status = cli_harvest_begin(&harvest, cli, given, err);

    if (status == TC_OK)
        status = tc_harvest_servers(&harvest.result, cli->store, source, servers, count,
                                    &harvest.options, err);
    return cli_harvest_end(&harvest, status, err);
}
