#include "analyze/lock/launch.h"

#include "base/hash.h"
#include "base/io/path.h"
#include "scanner/config/entry.h"
#include "scanner/config/review.h"

enum { DIGEST_DIGITS = 32 };

typedef struct {
    tc_str text;
    tc_buf hidden;
} hiding;

/* What is taken for a credential may be more to a shell or in a URL: `key;command`, `key@host/#`.
 */
static bool may_act(tc_str value)
{
    for (size_t i = 0; i < value.len; i++)
        if (strchr(";|&`$<>@#", value.ptr[i]))
            return true;
    return false;
}

static void keep_unless_certain(const tc_secret *secret, void *context)
{
    hiding *h = context;
    const tc_str value = tc_str_slice(h->text, secret->start, secret->end);
    tc_digest digest;

    if (secret->grade < TC_SECRET_CERTAIN) {
        tc_buf_printf(&h->hidden, "%.*s\n", TC_STR_ARG(value));
    } else if (may_act(value)) { /* enough to tell one from the next, too little to find it by */
        digest = tc_sha256(value);
        tc_buf_printf(&h->hidden, "%02x%02x\n", digest.bytes[0], digest.bytes[1]);
    }
}

/* Takes over `shown`. With `conceal`, that too is left to the digest. */
static json_t *with_digest(tc_buf shown, tc_str name, tc_str text, bool conceal)
{
    hiding h = {text};
    char digest[TC_SHA256_HEX_SIZE];

    tc_secrets_each(name, text, keep_unless_certain, &h);
    if (conceal && !tc_str_is(tc_buf_str(&shown), TC_REDACTED)) {
        tc_buf_put(&h.hidden, tc_buf_str(&shown));
        tc_buf_clear(&shown);
    }
    if (h.hidden.len > 0) {
        tc_buf_put(&h.hidden, name);
        tc_sha256_hex(digest, tc_buf_str(&h.hidden));
        tc_buf_printf(&shown, "%s(sha256 %.*s)", shown.len > 0 ? " " : "", DIGEST_DIGITS, digest);
    }
    shown.failed |= h.hidden.failed;
    tc_buf_free(&h.hidden);
    return tc_json_take(&shown);
}

/* `is_value` says that it is a variable's or a header's, of which only an address is shown. */
static json_t *safe_text(const tc_secrets *secrets, tc_str name, tc_str text, bool is_value)
{
    const bool is_address = tc_path_like(text) || tc_str_starts(text, "http") ||
                            tc_secret_by_place(text) == TC_SECRET_NONE;
    tc_buf shown = {0};

    tc_redact_named(&shown, secrets, name, text);
    return with_digest(shown, name, text, is_value && !is_address);
}

static tc_str option_or(tc_str before, tc_str name)
{
    return tc_str_starts(before, "-") && !tc_str_contains(before, "=") ? before : name;
}

static tc_str option_before(const char *const *words, size_t index)
{
    return option_or(tc_str_of(index > 0 ? words[index - 1] : ""), TC_STR(""));
}

json_t *tc_launch_words(const char *const *words)
{
    tc_secrets secrets = {0};
    json_t *list;

    for (size_t i = 0; words[i]; i++)
        tc_secrets_learn(&secrets, option_before(words, i), tc_str_of(words[i]));
    list = secrets.status == TC_OK ? json_array() : NULL;
    for (size_t i = 0; words[i]; i++)
        list = tc_json_push(
            list, safe_text(&secrets, option_before(words, i), tc_str_of(words[i]), false));
    tc_secrets_free(&secrets);
    return list;
}

static json_t *safe_value(const tc_secrets *secrets, tc_str name, const json_t *value,
                          bool is_value);

/* Leaves out the members whose values are `skipped`, of which there are two. */
static json_t *safe_object(const tc_secrets *secrets, const json_t *object, bool is_value,
                           const json_t *const *skipped)
{
    const tc_str pair_name = tc_json_get_str(object, "name");
    json_t *copy = json_object();
    tc_buf shown = {0};

    tc_json_each_member(key, member, object) {
        if (member == skipped[0] || member == skipped[1])
            continue;
        tc_buf_clear(&shown);
        tc_redact_named(&shown, secrets, TC_STR(""), key);
        if (json_object_getn(copy, tc_buf_text(&shown), shown.len))
            tc_buf_printf(&shown, " (%zu)", json_object_size(copy));
        shown.failed |= json_object_setn_new_nocheck(
            copy, tc_buf_text(&shown), shown.len,
            safe_value(secrets, pair_name.ptr && tc_str_is(key, "value") ? pair_name : key, member,
                       is_value || tc_config_holds_values(key)));
    }
    if (shown.failed) {
        json_decref(copy);
        copy = NULL;
    }
    tc_buf_free(&shown);
    return copy;
}

static json_t *safe_value(const tc_secrets *secrets, tc_str name, const json_t *value,
                          bool is_value)
{
    tc_buf number = {0};
    tc_str before = {0};
    json_t *copy;

    if (json_is_object(value))
        return safe_object(secrets, value, is_value, (const json_t *const[]){NULL, NULL});
    if (json_is_boolean(value) || json_is_null(value))
        return json_incref((json_t *)value);
    if (tc_json_str(value).ptr)
        return safe_text(secrets, name, tc_json_str(value), is_value);
    if (!json_is_array(value)) {
        tc_json_write(&number, value, 0);
        copy = number.failed ? NULL : safe_text(secrets, name, tc_buf_str(&number), is_value);
        tc_buf_free(&number);
        return copy;
    }
    copy = json_array();
    tc_json_each(item, value) {
        copy = tc_json_push(copy, safe_value(secrets, option_or(before, name), item, is_value));
        before = tc_json_str(item);
    }
    return copy;
}

json_t *tc_launch_entry(const tc_config *config, const tc_config_entry *entry)
{
    const tc_config_values *words = &entry->words;
    const json_t *args = json_object_get(entry->node, "args");
    const json_t *const as_words[] = {words->count > 0 ? entry->command.node : NULL,
                                      words->count > 0 && !entry->odd ? args : NULL};
    json_t *command = json_array(), *launch;

    if (json_is_object(entry->node) || words->count > 0)
        launch = safe_object(&config->secrets, entry->node, false, as_words);
    else
        launch = json_pack("{s:o}", "value",
                           safe_value(&config->secrets, entry->name, entry->node, true));
    for (size_t i = 0; i < words->count; i++)
        command =
            tc_json_push(command, safe_text(&config->secrets, tc_config_option_before(words, i),
                                            words->items[i].text, false));
    if (words->count > 0)
        launch = tc_json_with(launch, json_object_get(launch, "command") ? "(command)" : "command",
                              json_incref(command));
    json_decref(command);
    return entry->disabled ? tc_json_with(launch, "disabled", json_true()) : launch;
}

/* The sections of a client's file that say what is run, what is allowed or what a model is told. */
static const char *const sections[] = {"hooks",
                                       "env",
                                       "permissions",
                                       "rules",
                                       "prompts",
                                       "instructions",
                                       "developer_instructions",
                                       "systemMessage",
                                       "enableAllProjectMcpServers",
                                       "enabledMcpjsonServers",
                                       "disabledMcpjsonServers"};

static bool is_entry(const tc_config *config, const json_t *node)
{
    for (size_t i = 0; i < config->count; i++)
        if (config->entries[i].node == node)
            return true;
    return false;
}

tc_status tc_launch_settings(json_t **out, const tc_config *config, tc_error *err)
{
    tc_review review = {0};
    tc_status status = tc_config_review(&review, config, err);

    *out = json_object();
    for (size_t i = 0; i < TC_COUNT(sections); i++) {
        const tc_str key = tc_str_of(sections[i]);
        const json_t *section = json_object_get(config->document.root, sections[i]);

        if (section && !is_entry(config, config->document.root) && !is_entry(config, section))
            *out = tc_json_with(
                *out, sections[i],
                safe_value(&config->secrets, key, section, tc_config_holds_values(key)));
    }
    if (status == TC_OK && !*out)
        status = tc_fail_memory(err);
    for (size_t i = 0; i < review.count && status == TC_OK; i++) {
        const tc_remark *remark = &review.items[i];
        const char *key = remark->location.ptr;
        tc_buf shown = {0};

        if (remark->server.len > 0 || tc_str_starts(remark->location, "hooks.") ||
            (strcmp(remark->fact, "command") != 0 && strcmp(remark->fact, "root") != 0))
            continue;
        if (!json_object_get(*out, key))
            *out = tc_json_with(*out, key, json_array());
        tc_buf_put(&shown, remark->evidence);
        if (json_array_append_new(json_object_get(*out, key),
                                  with_digest(shown, TC_STR(""), remark->judged, false)) != 0)
            status = tc_fail_memory(err);
    }
    tc_review_free(&review);
    return status;
}
