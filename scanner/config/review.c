#include <stdlib.h>
#include <strings.h>

#include "base/array.h"
#include "base/secrets/variable.h"
#include "base/text.h"
#include "scanner/config/entry.h"
#include "scanner/config/reviewer.h"
#include "scanner/config/texts.h"

static void add_remark(tc_reviewer *r, const char *fact, const tc_config_entry *entry,
                       tc_json_place place)
{
    tc_review *review = r->review;
    tc_arena *arena = &review->arena;

    if (r->evidence.failed || r->location.failed || r->judged.failed ||
        !TC_RESERVE(review->items, review->cap, review->count + 1)) {
        arena->failed = true;
    } else if (review->count <= TC_CONFIG_MAX_REMARKS) {
        const tc_str evidence = tc_arena_str(arena, tc_buf_str(&r->evidence));

        review->items[review->count] = (tc_remark){
            .fact = fact,
            .server = tc_arena_str(arena, entry ? entry->name : TC_STR("")),
            .location = tc_arena_str(arena, tc_buf_str(&r->location)),
            .evidence = evidence,
            .judged = r->judged.len > 0 ? tc_arena_str(arena, tc_buf_str(&r->judged)) : evidence,
            .line = place.line,
            .column = place.column,
            .number = review->count,
        };
        review->count++;
    }
    tc_buf_clear(&r->evidence);
    tc_buf_clear(&r->location);
    tc_buf_clear(&r->judged);
}

void tc_reviewer_remark(tc_reviewer *r, const char *fact, const tc_config_entry *entry,
                        const tc_config_value *value)
{
    if (entry) {
        tc_buf_put(&r->location, entry->location);
        tc_buf_puts(&r->location, entry->location.len > 0 && value->name.len > 0 ? "." : "");
    }
    tc_redact_named(&r->location, &r->config->secrets, TC_STR(""), value->name);
    add_remark(r, fact, entry, tc_json_places_find(&r->config->document, value->node));
}

void tc_reviewer_quote(tc_reviewer *r, const char *fact, const tc_config_entry *entry,
                       const tc_config_value *value)
{
    tc_redact_named(&r->evidence, &r->config->secrets, TC_STR(""), value->text);
    tc_buf_put(&r->judged, value->text);
    tc_reviewer_remark(r, fact, entry, value);
}

/* As evidence, words that hold blanks are quoted. */
static void put_command(tc_reviewer *r, const tc_config_values *words)
{
    for (size_t i = 0; i < words->count; i++) {
        tc_str word = words->items[i].text;
        const char *quote = word.len == 0 || tc_str_contains(word, " ") ? "'" : "";

        tc_buf_printf(&r->evidence, "%s%s", i > 0 ? " " : "", quote);
        tc_redact_named(&r->evidence, &r->config->secrets, tc_config_option_before(words, i), word);
        tc_buf_puts(&r->evidence, quote);
        tc_buf_puts(&r->judged, i > 0 ? " " : "");
        tc_buf_put(&r->judged, word);
    }
}

static bool is_unencrypted(tc_str url)
{
    size_t start = strcspn(url.ptr, ":") + strlen("://"), end = start;
    tc_str host;

    if (url.len <= start ||
        (strncasecmp(url.ptr, "http://", 7) != 0 && strncasecmp(url.ptr, "ws://", 5) != 0))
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

static void keep_worst(const tc_secret *secret, void *context)
{
    tc_secret *worst = context;

    if (secret->grade > worst->grade)
        *worst = *secret;
}

static tc_secret worst_secret(tc_str name, tc_str text)
{
    tc_secret worst = {0};

    tc_secrets_each(name, text, keep_worst, &worst);
    return worst;
}

/* Names only, and the variables that the values draw on: those show what leaves the machine. */
static void list_names(tc_reviewer *r, const char *fact, const tc_config_entry *entry,
                       const tc_config_values *pairs, const char *key)
{
    for (size_t i = 0; i < pairs->count; i++) {
        const tc_config_value *pair = &pairs->items[i];
        const bool secret = worst_secret(pair->name, pair->text).grade >= TC_SECRET_POSSIBLE;
        tc_variable variable;

        tc_buf_puts(&r->evidence, i > 0 ? ", " : "");
        tc_redact_named(&r->evidence, &r->config->secrets, TC_STR(""), pair->name);
        for (tc_str rest = pair->text; tc_variable_next(&variable, &rest);) {
            tc_buf_puts(&r->evidence, " from ${");
            /* What follows a dollar sign in a password is a piece of it. */
            if (secret && variable.lower_case)
                tc_buf_puts(&r->evidence, TC_REDACTED);
            else
                tc_redact_named(&r->evidence, &r->config->secrets, TC_STR(""), variable.name);
            tc_buf_putc(&r->evidence, '}');
        }
    }
    if (pairs->count > 0)
        tc_reviewer_remark(r, fact, entry,
                           &(tc_config_value){tc_str_of(key), {0}, pairs->items[0].node});
}

static void list_facts(tc_reviewer *r, const tc_config_entry *entry)
{
    const tc_config_value whole = {.node = entry->node};

    if (entry->odd) {
        tc_buf_puts(&r->evidence, entry->odd);
        tc_reviewer_remark(r, "odd", entry, &whole);
    }
    if (entry->disabled)
        tc_reviewer_remark(r, "disabled", entry, &whole);
    if (entry->command_words > 0) {
        put_command(r, &entry->words);
        tc_reviewer_remark(r, "command", entry, &entry->words.items[0]);
    }
    if (entry->command_words > 2 && entry->command.text.ptr)
        tc_reviewer_quote(r, TC_FACT_TEXT, entry, &entry->command);
    for (size_t i = 0; i < entry->urls.count; i++) {
        tc_reviewer_quote(r, "endpoint", entry, &entry->urls.items[i]);
        if (is_unencrypted(entry->urls.items[i].text))
            tc_reviewer_quote(r, "unencrypted", entry, &entry->urls.items[i]);
    }
    if (entry->directory.text.ptr)
        tc_reviewer_quote(r, "directory", entry, &entry->directory);
    if (entry->environment_file.text.ptr)
        tc_reviewer_quote(r, "environment_file", entry, &entry->environment_file);
    for (size_t i = 0; i < entry->roots.count; i++)
        tc_reviewer_quote(r, "root", entry, &entry->roots.items[i]);
    list_names(r, "environment", entry, &entry->environment, "env");
    list_names(r, "headers", entry, &entry->headers, "headers");
}

static void remark_on(tc_reviewer *r, const char *fact, const tc_config_string *string)
{
    tc_redact_named(&r->location, &r->config->secrets, TC_STR(""), string->location);
    add_remark(r, fact, string->entry, string->place);
}

static void review_credential(tc_reviewer *r, const tc_config_string *string)
{
    const tc_secret worst = worst_secret(string->name, string->text);

    if (worst.grade < (string->entry ? TC_SECRET_POSSIBLE : TC_SECRET_CERTAIN))
        return;
    /* None of the string is quoted: what stands beside one credential is often another. */
    tc_buf_puts(&r->evidence, TC_REDACTED);
    if (worst.kind)
        tc_buf_printf(&r->evidence, " (%s)", worst.kind);
    tc_buf_put(&r->judged, string->text);
    remark_on(r, worst.grade == TC_SECRET_POSSIBLE ? "possible_credential" : "credential", string);
}

/* Hooks, helpers, and the commands of an entry other than the one that starts its server. */
static void review_command(tc_reviewer *r, const tc_config_string *key)
{
    const bool in_entry = key->entry && key->object == key->entry->node;
    tc_config_entry other = {0};

    if (!tc_config_is_command(key->text, key->value) ||
        (key->entry && key->value == key->entry->command.node) ||
        (!in_entry && tc_config_holds_values(key->object_key)))
        return;
    tc_config_command_read(&other, key->text, key->value, &r->review->arena);
    if (tc_str_is(key->text, "command") || tc_str_is(key->text, "cmd"))
        tc_config_command_read(&other, key->text, json_object_get(key->object, "args"),
                               &r->review->arena);
    put_command(r, &other.words);
    remark_on(r, "command", key);
    tc_config_entry_free(&other);
}

/* Clients show a model many of their strings. */
static bool may_instruct(const tc_config_string *string)
{
    return tc_text_is_prose(string->text) ||
           (string->text.len > 0 &&
            (tc_str_ends(string->name, "escription") || tc_str_ends(string->name, "nstructions") ||
             tc_str_ends(string->name, "rompt")));
}

static bool is_listed(const tc_config *config, tc_str section)
{
    return config->has_listing && (tc_str_is(section, "tools") || tc_str_is(section, "prompts") ||
                                   tc_str_is(section, "instructions"));
}

static void review_string(const tc_config_string *string, void *context)
{
    tc_reviewer *r = context;

    review_credential(r, string);
    if (is_listed(r->config, string->section))
        return;
    review_command(r, string);
    if (may_instruct(string)) {
        tc_redact_named(&r->evidence, &r->config->secrets, string->name, string->text);
        tc_buf_put(&r->judged, string->text);
        remark_on(r, TC_FACT_TEXT, string);
    }
}

static int by_place(const void *left, const void *right)
{
    const tc_remark *a = left, *b = right;

    if (a->line != b->line)
        return TC_COMPARE(a->line, b->line);
    return a->column != b->column ? TC_COMPARE(a->column, b->column)
                                  : TC_COMPARE(a->number, b->number);
}

tc_status tc_config_review(tc_review *out, const tc_config *config, tc_error *err)
{
    tc_reviewer r = {.review = out, .config = config};
    bool walked;

    for (size_t i = 0; i < config->roots.count; i++)
        tc_reviewer_quote(&r, "root", NULL, &config->roots.items[i]);
    for (size_t i = 0; i < config->count; i++) {
        list_facts(&r, &config->entries[i]);
        tc_review_containment(&r, &config->entries[i]);
    }
    walked = tc_config_strings(config, review_string, &r);
    tc_buf_free(&r.evidence);
    tc_buf_free(&r.location);
    tc_buf_free(&r.judged);
    if (out->count > TC_CONFIG_MAX_REMARKS)
        return tc_fail(err, TC_ELIMIT, "more than %d facts and texts in one configuration",
                       TC_CONFIG_MAX_REMARKS);
    tc_sort(out->items, out->count, sizeof *out->items, by_place);
    return walked && !out->arena.failed ? TC_OK : tc_fail_memory(err);
}

void tc_review_free(tc_review *review)
{
    free(review->items);
    tc_arena_free(&review->arena);
    *review = (tc_review){0};
}
