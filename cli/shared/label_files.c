#include "cli/shared/label.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyze/label/examples.h"
#include "analyze/label/file.h"
#include "base/io/write_file.h"
#include "cli/shared/analysis.h"

tc_status cli_labels_import(cli_context *cli, const char *path, const char *by, tc_error *err)
{
    tc_labels labels = {0};
    tc_label_merge merge;
    tc_status status = tc_label_file_read(&labels, path, err);

    if (status == TC_OK)
        status = cli_open_store(cli, TC_STORE_WRITE, err);
    if (status == TC_OK &&
        (status = tc_labels_merge(&merge, cli->store, &labels, by, err)) != TC_OK)
        tc_error_prefix(err, "%s", path);
    if (status == TC_OK)
        tc_buf_printf(tc_doc_line(&cli->doc, 0),
                      "%zu added, %zu replaced, %zu unchanged, %zu newer in the store", merge.added,
                      merge.replaced, merge.unchanged, merge.kept);
    tc_labels_free(&labels);
    return status;
}

static tc_status check_overwrite(const char *path, const tc_labels *stored, tc_error *err)
{
    tc_labels old = {0};
    struct stat facts;
    tc_status status;
    size_t at_risk;

    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return TC_OK;
    status = tc_label_file_read(&old, path, err);
    at_risk = tc_labels_at_risk(&old, stored);
    tc_labels_free(&old);
    if (status != TC_OK)
        return tc_fail(err, status, "%s (--force writes over the file)", err->text);
    if (at_risk > 0)
        return tc_fail(err, TC_EINPUT,
                       "%s has %zu labels that are newer or not in the store: --import it first, "
                       "or drop them with --force",
                       path, at_risk);
    return TC_OK;
}

/* Writes `count` things to a file, or to stdout for "-". */
static tc_status deliver(cli_context *cli, const char *path, const tc_buf *text, size_t count,
                         const char *thing, tc_error *err)
{
    tc_status status = tc_buf_status(text, err);

    if (strcmp(path, "-") == 0)
        tc_buf_put(&cli->out, tc_buf_str(text));
    else if (status == TC_OK && (status = tc_write_file(path, tc_buf_str(text), err)) == TC_OK)
        tc_put_words(tc_doc_line(&cli->doc, 0), "$c written", count, thing);
    return status;
}

tc_status cli_labels_export(cli_context *cli, const char *path, bool force, tc_error *err)
{
    tc_labels labels = {0};
    tc_buf text = {0};
    tc_status status = cli_open_store(cli, TC_STORE_READ, err);

    if (status == TC_OK)
        status = tc_labels_read(&labels, cli->store, err);
    if (status == TC_OK && strcmp(path, "-") != 0 && !force)
        status = check_overwrite(path, &labels, err);
    tc_label_file_put(&text, &labels);
    if (status == TC_OK)
        status = deliver(cli, path, &text, labels.count, "label", err);
    tc_buf_free(&text);
    tc_labels_free(&labels);
    return status;
}

/* What a pack at `path` must write to extend --rules: a file is named from that pack's folder. */
static void put_base(tc_buf *out, const char *rules, const char *path)
{
    char pack[PATH_MAX], folder[PATH_MAX + 1], *copy = strdup(path);
    size_t shared = 0;

    if (copy && strchr(path, '/') && realpath(rules, pack) && realpath(dirname(copy), folder)) {
        for (size_t i = 0; i == 0 || (folder[i - 1] && folder[i - 1] == pack[i - 1]); i++)
            if (pack[i] == '/' && (folder[i] == '/' || !folder[i]))
                shared = i;
        for (const char *rest = folder + shared; (rest = strchr(rest, '/')) && rest[1]; rest++)
            tc_buf_puts(out, "../");
        rules = pack + shared + 1;
    }
    tc_buf_puts(out, rules);
    out->failed |= !copy;
    free(copy);
}

tc_status cli_labels_examples(cli_context *cli, const char *path, bool force, tc_code_choice codes,
                              tc_error *err)
{
    tc_labels labels = {0};
    tc_must_pass list = {&labels, codes};
    tc_buf base = {0}, text = {0};
    tc_stamp stamp;
    tc_status status = cli_analysis_open(&stamp, cli, err);

    if (status != TC_OK || (status = tc_code_choice_check(codes, cli->detector, err)) != TC_OK)
        return status;
    if (cli->detector->external || tc_str_starts(tc_str_of(cli->rules), "git:"))
        return tc_fail(err, TC_EINPUT,
                       "--examples needs a built-in pack or a pack's file to extend; "
                       "'findings --label false' lists those of any scanner");
    if (!force && strcmp(path, "-") != 0 && access(path, F_OK) == 0)
        return tc_fail(err, TC_EINPUT, "%s exists (--force writes over it)", path);
    status = tc_labels_read(&labels, cli->store, err);
    for (size_t i = 0; status == TC_OK && i < cli->snapshots.count; i++) {
        tc_scope scope = cli_scope(cli, &cli->snapshots.items[i]);

        scope.scan_toolless = true;
        status = tc_must_pass_add(&list, &scope, cli->detector, err);
    }
    put_base(&base, cli->rules, path);
    tc_must_pass_put(&text, &list, tc_buf_text(&base));
    text.failed |= base.failed;
    if (status == TC_OK)
        status = deliver(cli, path, &text, list.count, "example", err);
    if (list.toolless)
        cli_note(cli, "An example is a tool, so false findings on other text are left out: %zu.",
                 list.toolless);
    tc_buf_free(&base);
    tc_buf_free(&text);
    tc_must_pass_free(&list);
    tc_labels_free(&labels);
    return status;
}
