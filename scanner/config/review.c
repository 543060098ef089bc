#include <stdlib.h>
#include <strings.h>

#include "base/array.h"
#include "base/secrets/variable.h"
#include "scanner/config/entry.h"
#include "scanner/config/reviewer.h"
#include "scanner/config/texts.h"

static const tc_remark_kind command = {"CONFIG.COMMAND", TC_INFO, "Runs a command"};
static const tc_remark_kind endpoint = {"CONFIG.ENDPOINT", TC_INFO, "Connects to an endpoint"};
static const tc_remark_kind directory = {"CONFIG.DIRECTORY", TC_INFO, "Has a working directory"};
static const tc_remark_kind root = {"CONFIG.ROOT", TC_INFO, "Declares a root"};
static const tc_remark_kind environment = {"CONFIG.ENVIRONMENT", TC_INFO,
                                           "Sets variables (values are not shown)"};
static const tc_remark_kind environment_file = {"CONFIG.ENVIRONMENT_FILE", TC_INFO,
                                                "Takes variables from a file, which was not read"};
static const tc_remark_kind headers = {"CONFIG.HEADERS", TC_INFO,
                                       "Sends headers (values are not shown)"};
static const tc_remark_kind disabled = {"CONFIG.DISABLED", TC_INFO, "Is switched off"};
static const tc_remark_kind odd = {"CONFIG.ODD_ENTRY", TC_LOW, "Was not fully understood"};
static const tc_remark_kind plain_http = {"CONFIG.PLAIN_HTTP", TC_MEDIUM,
                                          "Connects to another machine without encryption"};

static void add_remark(tc_reviewer *r, const tc_remark_kind *kind, const tc_config_entry *entry,
                       tc_json_place place)
{
    tc_review *review = r->review;
    tc_arena *arena = &review->arena;

    if (review->count > TC_CONFIG_MAX_REMARKS) {
        tc_buf_clear(&r->evidence);
        tc_buf_clear(&r->location);
        return;
    }
    if (r->evidence.failed || r->location.failed ||
        !TC_RESERVE(review->items, review->cap, review->count + 1)) {
        arena->failed = true;
        return;
    }
    review->items[review->count++] = (tc_remark){
        .code = kind->code,
        .message = kind->message,
        .severity = kind->severity,
        .server = tc_arena_str(arena, entry ? entry->name : TC_STR("")),
        .location = tc_arena_str(arena, tc_buf_str(&r->location)),
        .evidence = tc_arena_str(arena, tc_buf_str(&r->evidence)),
        .line = place.line,
        .column = place.column,
    };
    tc_buf_clear(&r->evidence);
    tc_buf_clear(&r->location);
}

void tc_reviewer_remark(tc_reviewer *r, const tc_remark_kind *kind, const tc_config_entry *entry,
                        const tc_config_value *value)
{
    if (entry) {
        tc_buf_put(&r->location, entry->location);
        tc_buf_puts(&r->location, entry->location.len > 0 && value->name.len > 0 ? "." : "");
    }
    tc_redact_named(&r->location, &r->config->secrets, TC_STR(""), value->name);
    add_remark(r, kind, entry, tc_json_places_find(&r->config->document, value->node));
}

void tc_reviewer_quote(tc_reviewer *r, const tc_remark_kind *kind, const tc_config_entry *entry,
                       const tc_config_value *value)
{
    tc_redact_named(&r->evidence, &r->config->secrets, TC_STR(""), value->text);
    tc_reviewer_remark(r, kind, entry, value);
}

void tc_config_put_command(tc_buf *out, const tc_config *config, const tc_config_entry *entry)
{
    for (size_t i = 0; i < entry->words.count; i++) {
        tc_str word = entry->words.items[i].text;
        const char *quote = word.len == 0 || tc_str_contains(word, " ") ? "'" : "";

        tc_buf_printf(out, "%s%s", i > 0 ? " " : "", quote);
        tc_redact_named(out, &config->secrets, tc_config_option_before(&entry->words, i), word);
        tc_buf_puts(out, quote);
    }
}

static bool is_unencrypted(tc_str url)
{
    size_t start = strlen("http://"), end = start;
    tc_str host;

    if (url.len <= start || strncasecmp(url.ptr, "http://", start) != 0)
        return false;
    for (; end < url.len && !strchr("/?#", url.ptr[end]); end++)
        start = url.ptr[end] == '@' ? end + 1 : start;
    host = tc_str_slice(url, start, end);
    if (tc_str_starts(host, "[::1]") || tc_variable_within(host))
        return false;
    host.len = strcspn(host.ptr, ":/?#");
    if (tc_str_starts(host, "127.") && strspn(host.ptr, "0123456789.") >= host.len)
        return false;
    return !tc_str_is(host, "localhost") && !tc_str_ends(host, ".localhost") &&
           !tc_str_is(host, "0.0.0.0");
}

/* Names only, and the variables that the values draw on: those show what leaves the machine. */
static void list_names(tc_reviewer *r, const tc_remark_kind *kind, const tc_config_entry *entry,
                       const tc_config_values *pairs, const char *key)
{
    for (size_t i = 0; i < pairs->count; i++) {
        tc_str text = pairs->items[i].text;
        tc_variable variable;

        tc_buf_puts(&r->evidence, i > 0 ? ", " : "");
        tc_redact_named(&r->evidence, &r->config->secrets, TC_STR(""), pairs->items[i].name);
        for (size_t at = 0; at < text.len; at++) {
            tc_str rest = tc_str_slice(text, at, text.len);

            if (!tc_str_starts(rest, "${") || !tc_variable_at(&variable, rest))
                continue;
            tc_buf_puts(&r->evidence, " from ${");
            tc_redact_named(&r->evidence, &r->config->secrets, TC_STR(""), variable.name);
            tc_buf_putc(&r->evidence, '}');
            at += variable.len - 1;
        }
    }
    if (pairs->count > 0)
        tc_reviewer_remark(r, kind, entry,
                           &(tc_config_value){tc_str_of(key), {0}, pairs->items[0].node});
}

static void list_facts(tc_reviewer *r, const tc_config_entry *entry)
{
    const tc_config_value whole = {.node = entry->node};

    if (entry->odd) {
        tc_buf_puts(&r->evidence, entry->odd);
        tc_reviewer_remark(r, &odd, entry, &whole);
    }
    if (entry->disabled)
        tc_reviewer_remark(r, &disabled, entry, &whole);
    if (entry->command_words > 0) {
        tc_config_put_command(&r->evidence, r->config, entry);
        tc_reviewer_remark(r, &command, entry, &entry->words.items[0]);
    }
    for (size_t i = 0; i < entry->urls.count; i++) {
        tc_reviewer_quote(r, &endpoint, entry, &entry->urls.items[i]);
        if (is_unencrypted(entry->urls.items[i].text))
            tc_reviewer_quote(r, &plain_http, entry, &entry->urls.items[i]);
    }
    if (entry->directory.text.ptr)
        tc_reviewer_quote(r, &directory, entry, &entry->directory);
    if (entry->environment_file.text.ptr)
        tc_reviewer_quote(r, &environment_file, entry, &entry->environment_file);
    for (size_t i = 0; i < entry->roots.count; i++)
        tc_reviewer_quote(r, &root, entry, &entry->roots.items[i]);
    list_names(r, &environment, entry, &entry->environment, "env");
    list_names(r, &headers, entry, &entry->headers, "headers");
}

static void keep_worst(const tc_secret *secret, void *context)
{
    tc_secret *worst = context;

    if (secret->grade > worst->grade)
        *worst = *secret;
}

static void report_credential(const tc_config_string *string, void *context)
{
    tc_reviewer *r = context;
    tc_secret worst = {0};
    tc_remark_kind kind = {"CONFIG.CREDENTIAL", TC_HIGH, "Has a credential written in the file"};

    tc_secrets_each(string->name, string->text, keep_worst, &worst);
    if (worst.grade < (string->entry ? TC_SECRET_POSSIBLE : TC_SECRET_CERTAIN))
        return;
    if (worst.grade == TC_SECRET_POSSIBLE)
        kind = (tc_remark_kind){"CONFIG.POSSIBLE_CREDENTIAL", TC_MEDIUM,
                                "May have a credential written in the file"};
    /* None of the string is quoted: what stands beside one credential is often another. */
    tc_buf_puts(&r->evidence, TC_REDACTED);
    if (worst.kind)
        tc_buf_printf(&r->evidence, " (%s)", worst.kind);
    tc_redact_named(&r->location, &r->config->secrets, TC_STR(""), string->location);
    add_remark(r, &kind, string->entry, string->place);
}

static int by_place(const void *left, const void *right)
{
    const tc_remark *a = left, *b = right;
    int order =
        a->line != b->line ? TC_COMPARE(a->line, b->line) : TC_COMPARE(a->column, b->column);

    if (order == 0)
        order = TC_COMPARE(a->severity, b->severity);
    if (order == 0)
        order = strcmp(a->code, b->code);
    if (order == 0)
        order = tc_str_compare(a->location, b->location);
    return order != 0 ? order : tc_str_compare(a->evidence, b->evidence);
}

tc_status tc_config_review(tc_review *out, const tc_config *config, tc_error *err)
{
    tc_reviewer r = {.review = out, .config = config};
    bool walked;

    for (size_t i = 0; i < config->roots.count; i++)
        tc_reviewer_quote(&r, &root, NULL, &config->roots.items[i]);
    for (size_t i = 0; i < config->count; i++) {
        list_facts(&r, &config->entries[i]);
        tc_review_containment(&r, &config->entries[i]);
    }
    walked = tc_config_strings(config, report_credential, &r);
    tc_buf_free(&r.evidence);
    tc_buf_free(&r.location);
    if (out->count > TC_CONFIG_MAX_REMARKS)
        return tc_fail(err, TC_ELIMIT, "more than %d findings in one configuration",
                       TC_CONFIG_MAX_REMARKS);
    tc_sort(out->items, out->count, sizeof *out->items, by_place);
    return walked && !out->arena.failed ? TC_OK : tc_fail_memory(err);
}

tc_status tc_config_review_text(tc_review *out, tc_str text, tc_error *err)
{
    tc_config config = {0};
    tc_status status = tc_config_read(&config, text, err);

    if (status == TC_OK)
        status = tc_config_review(out, &config, err);
    tc_config_free(&config);
    return status;
}

void tc_review_free(tc_review *review)
{
    free(review->items);
    tc_arena_free(&review->arena);
    *review = (tc_review){0};
}
