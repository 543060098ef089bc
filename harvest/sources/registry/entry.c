#include "harvest/sources/registry/entry.h"

#include "base/clock.h"
#include "base/json/json.h"
#include "harvest/extract/core/words.h"
#include "harvest/sources/service.h"
#include "net/url.h"

/* A member by its name of today, or else by its name of 2025. */
static const json_t *either(const json_t *object, const char *name, const char *old_name)
{
    const json_t *value = json_object_get(object, name);

    return value ? value : json_object_get(object, old_name);
}

tc_entry tc_entry_of(const json_t *row)
{
    const json_t *wrapped = json_object_get(row, "server");
    const json_t *server = json_is_object(wrapped) ? wrapped : row;
    /* Only the row's own _meta is the registry's: the one inside "server" is the publisher's. */
    const json_t *official =
        json_object_get(json_object_get(row, "_meta"), "io.modelcontextprotocol.registry/official");
    const json_t *detail = json_object_get(server, "version_detail");
    const json_t *latest = either(official, "isLatest", "is_latest");
    tc_entry entry = {.name = tc_service_name(tc_json_get_str(server, "name")),
                      .version = tc_json_get_str(server, "version"),
                      .status = tc_json_get_str(official, "status"),
                      .published_at = tc_json_str(either(official, "publishedAt", "published_at")),
                      .server = server};

    if (!entry.version.ptr)
        entry.version = tc_json_get_str(detail, "version");
    if (!entry.status.ptr)
        entry.status = tc_json_get_str(server, "status");
    if (!entry.published_at.ptr)
        entry.published_at = tc_json_get_str(detail, "release_date");
    if (!json_is_boolean(latest))
        latest = json_object_get(detail, "is_latest");
    if (json_is_boolean(latest))
        entry.latest = json_is_true(latest) ? TC_LATEST_YES : TC_LATEST_NO;
    return entry;
}

static bool is_secret(const json_t *input)
{
    return json_is_true(either(input, "isSecret", "is_secret"));
}

static tc_str given_value(const json_t *input)
{
    tc_str value = tc_json_get_str(input, "value");

    return value.len ? value : tc_json_get_str(input, "default");
}

/* Appends the text with each {name} filled in where a value is published. True if none is left. */
static bool fill(tc_buf *out, tc_str text, const json_t *variables)
{
    size_t start = out->len;

    for (size_t at = 0; at < text.len && out->len <= TC_URL_MAX_BYTES; at++) {
        size_t len = text.ptr[at] == '{' ? strcspn(text.ptr + at + 1, "{}") : 0;
        const json_t *variable = len && text.ptr[at + len + 1] == '}'
                                     ? json_object_getn(variables, text.ptr + at + 1, len)
                                     : NULL;

        if (given_value(variable).len && !is_secret(variable)) {
            tc_buf_put(out, given_value(variable));
            at += len + 1;
        } else {
            tc_buf_putc(out, text.ptr[at]);
        }
    }
    return out->len <= TC_URL_MAX_BYTES &&
           strcspn(tc_buf_text(out) + start, "{}") == out->len - start;
}

static bool needs_secret(const json_t *header)
{
    bool secret = is_secret(header);

    tc_json_each_member(name, variable, json_object_get(header, "variables"))
        secret |= is_secret(variable);
    return secret && json_is_true(either(header, "isRequired", "is_required"));
}

/* A published credential is a placeholder or a leak, and a stranger may not steer our request. */
static bool may_send(const char *name)
{
    return !tc_mentions(tc_str_of(name), ": auth key token secret pass cookie host user-agent "
                                         "proxy forwarded metadata method upgrade");
}

static json_t *plan_headers(const json_t *headers)
{
    json_t *lines = json_array();
    tc_buf line = {0};

    for (size_t i = 0; i < json_array_size(headers) && i < TC_MAX_REMOTE_HEADERS; i++) {
        const json_t *header = json_array_get(headers, i);
        const char *name = tc_json_get_text(header, "name");

        if (!name || is_secret(header) || !may_send(name) || !given_value(header).len)
            continue;
        tc_buf_clear(&line);
        tc_buf_printf(&line, "%s: ", name);
        if (fill(&line, given_value(header), json_object_get(header, "variables")) &&
            tc_header_is_valid(tc_buf_str(&line)))
            lines = tc_json_push(lines, line.failed ? NULL : tc_json_string(tc_buf_str(&line)));
    }
    tc_buf_free(&line);
    return lines;
}

static json_t *settle(json_t *plan, tc_outcome outcome, const char *reason)
{
    plan = tc_json_with(plan, "outcome", tc_json_text(tc_outcome_name(outcome)));
    return tc_json_with(plan, "reason", tc_json_text(reason));
}

static json_t *plan_remote(const json_t *remote)
{
    const json_t *headers = json_object_get(remote, "headers");
    tc_str type = tc_json_str(either(remote, "type", "transport_type"));
    tc_buf url = {0};
    bool filled = fill(&url, tc_str_trim(tc_json_get_str(remote, "url")),
                       json_object_get(remote, "variables"));
    bool templated = strpbrk(tc_buf_text(&url), "{}") != NULL;
    json_t *plan = tc_json_with(json_object(), "url", tc_json_take(&url));

    if (!filled)
        return settle(plan, TC_OUTCOME_SKIPPED,
                      templated ? "the URL has a variable without a value" : "not a valid URL");
    tc_json_each(header, headers)
        if (needs_secret(header))
            return settle(plan, TC_OUTCOME_AUTH_REQUIRED, "the entry requires a secret header");
    plan = tc_json_with(plan, "sse", json_boolean(tc_str_is(type, "sse")));
    return tc_json_with(plan, "headers", plan_headers(headers));
}

static json_t *with_text(json_t *object, const char *key, tc_str text)
{
    return text.len ? tc_json_with(object, key, tc_json_string(text)) : object;
}

static json_t *describe(const tc_entry *entry)
{
    const json_t *packages = json_object_get(entry->server, "packages");
    json_t *about = with_text(json_object(), "version", entry->version);
    json_t *named = json_array();

    about = with_text(about, "entry_status", entry->status);
    about = with_text(about, "published_at", entry->published_at);
    about = with_text(about, "repository_url",
                      tc_json_get_str(json_object_get(entry->server, "repository"), "url"));
    for (size_t i = 0; i < json_array_size(packages) && i < TC_MAX_REMOTES; i++) {
        const json_t *package = json_array_get(packages, i);
        tc_str type = tc_json_str(either(package, "registryType", "registry_name"));
        json_t *item = with_text(json_object(), "type",
                                 type.len ? type : tc_json_get_str(package, "registry_type"));

        named = tc_json_push(named, with_text(item, "identifier",
                                              tc_json_str(either(package, "identifier", "name"))));
    }
    if (named && json_array_size(named) == 0) {
        json_decref(named);
        return about;
    }
    return tc_json_with(about, "packages", named);
}

json_t *tc_entry_plan(const tc_entry *entry)
{
    const json_t *remotes = json_object_get(entry->server, "remotes");
    bool packaged = json_array_size(json_object_get(entry->server, "packages")) > 0;
    json_t *planned = json_array();

    for (size_t i = 0; i < json_array_size(remotes) && i < TC_MAX_REMOTES; i++)
        planned = tc_json_push(planned, plan_remote(json_array_get(remotes, i)));
    if (json_array_size(remotes) == 0)
        planned = tc_json_push(planned, settle(json_object(), TC_OUTCOME_SKIPPED,
                                               packaged ? "only a package, which is never run"
                                                        : "neither a remote nor a package"));
    return tc_json_with(tc_json_with(json_object(), "provenance", describe(entry)), "remotes",
                        planned);
}

bool tc_plan_is_newer(const json_t *plan, const json_t *other)
{
    const json_t *ours = json_object_get(plan, "provenance");
    const json_t *theirs = json_object_get(other, "provenance");
    const char *our_version = tc_json_get_text(ours, "version");
    const char *their_version = tc_json_get_text(theirs, "version");
    int64_t our_time;
    int64_t their_time;

    if (tc_time_parse(&our_time, tc_json_get_str(ours, "published_at")) &&
        tc_time_parse(&their_time, tc_json_get_str(theirs, "published_at")) &&
        our_time != their_time)
        return our_time > their_time;
    return strverscmp(our_version ? our_version : "", their_version ? their_version : "") > 0;
}
