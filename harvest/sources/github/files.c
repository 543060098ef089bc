#include "harvest/sources/github/files.h"

#include <openssl/evp.h>
#include <stdlib.h>

#include "base/json/json.h"
#include "base/map.h"
#include "harvest/extract/paths.h"
#include "harvest/extract/result.h"
#include "harvest/sources/service.h"
#include "net/url.h"

#define BLOB_NOTE "blob"

/* The text between a marker and the next slash or ampersand. */
static tc_str after(const char *text, const char *marker)
{
    const char *found = text ? strstr(text, marker) : NULL;

    if (!found)
        return (tc_str){0};
    found += strlen(marker);
    return (tc_str){found, strcspn(found, "/&#")};
}

static void put_path(tc_buf *out, const char *path)
{
    for (tc_str rest = tc_str_of(path), part; tc_str_split(&rest, '/', &part);) {
        tc_buf_putc(out, '/');
        tc_url_put_encoded(out, part);
    }
}

/* The item's own address is used only if it is the service's, since the token goes with it. */
static void put_content_url(tc_buf *out, const tc_github *github, const json_t *item,
                            const char *repository, tc_str commit)
{
    const char *given = tc_json_get_text(item, "url");

    tc_buf_printf(out, "%s/", tc_buf_text(&github->base));
    if (tc_str_starts(tc_str_of(given), tc_buf_text(out)) && after(given, "?ref=").len &&
        !strpbrk(given, " #")) {
        tc_buf_puts(out, given + out->len);
        return;
    }
    tc_buf_puts(out, "repos");
    put_path(out, repository);
    tc_buf_puts(out, "/contents");
    put_path(out, tc_json_get_text(item, "path"));
    tc_buf_puts(out, "?ref=");
    tc_url_put_encoded(out, commit);
}

tc_status tc_github_hit(json_t **out, const char **left_out, const tc_github *github,
                        const json_t *item, tc_error *err)
{
    const json_t *owner = json_object_get(item, "repository");
    const char *repository = tc_service_name(tc_json_get_str(owner, "full_name"));
    const char *path = tc_service_name(tc_json_get_str(item, "path"));
    const char *blob = tc_service_name(tc_json_get_str(item, "sha"));
    const char *permalink = tc_json_get_text(item, "html_url");
    tc_str commit = after(tc_json_get_text(item, "url"), "?ref=");
    tc_buf url = {0};

    *out = NULL;
    *left_out = NULL;
    if (!commit.len)
        commit = after(permalink, "/blob/");
    if (json_is_true(json_object_get(owner, "private")))
        *left_out = "results_private";
    else if (!repository || !path || !blob || !commit.len)
        *left_out = "results_malformed";
    else if (tc_language_of(path) == TC_LANGUAGE_NONE)
        *left_out = "results_not_source";
    if (*left_out)
        return TC_OK;
    put_content_url(&url, github, item, repository, commit);
    if (!url.failed)
        *out = json_pack("{s:s, s:s, s:o, s:s, s:s*, s:O, s:s}", "repository", repository, "path",
                         path, "commit", tc_json_string(commit), "blob", blob, "permalink",
                         permalink, "query", json_object_get(item, "query"), "url", url.data);
    tc_buf_free(&url);
    return *out ? TC_OK : tc_fail_memory(err);
}

tc_status tc_github_save_coverage(tc_run *run, tc_error *err)
{
    return tc_run_put_json(run, "coverage", "", run->coverage, err);
}

tc_status tc_github_load_coverage(tc_run *run, tc_error *err)
{
    tc_status status = tc_run_get_json(&run->coverage, run, "coverage", "", err);

    if (status != TC_OK || run->coverage)
        return status;
    run->coverage = tc_coverage_new();
    return tc_coverage_add(run->coverage, "results_private", 0) &&
                   tc_coverage_add(run->coverage, "results_not_source", 0) &&
                   tc_coverage_add(run->coverage, "results_malformed", 0)
               ? TC_OK
               : tc_fail_memory(err);
}

static tc_status record(tc_run *run, const json_t *hit, const json_t *result, tc_error *err)
{
    static const char *const kept[] = {"commit", "blob", "permalink", "query"};
    const char *path = tc_json_get_text(hit, "path");
    tc_file_observation seen;
    tc_status status =
        tc_file_observation_of(&seen, result, tc_json_get_text(hit, "repository"), path, err);

    seen.observation.url = tc_json_get_text(hit, "permalink");
    for (size_t i = 0; status == TC_OK && i < TC_COUNT(kept); i++)
        if (json_object_get(hit, kept[i]) &&
            json_object_set(seen.provenance, kept[i], json_object_get(hit, kept[i])) != 0)
            status = tc_fail_memory(err);
    if (status == TC_OK && !tc_coverage_count(run->coverage, result, path))
        status = tc_fail_memory(err);
    if (status == TC_OK)
        status = tc_run_record(run, &seen.observation, err);
    if (status == TC_OK)
        status = tc_github_save_coverage(run, err);
    tc_file_observation_free(&seen);
    return status;
}

/* A mirror may ignore Accept and send GitHub's default form: JSON that holds the file in base64. */
static tc_str content_of(tc_buf *decoded, tc_str body)
{
    json_t *wrapper = NULL;
    tc_str text;

    if (!tc_str_starts(body, "{") || tc_service_parse(&wrapper, body, NULL) != TC_OK)
        return body;
    text = tc_json_get_str(wrapper, "content");
    if (tc_str_is(tc_json_get_str(wrapper, "encoding"), "base64") && text.ptr) {
        unsigned char quad[4], bytes[3];
        size_t held = 0;

        for (size_t i = 0; i < text.len; i++) {
            if (text.ptr[i] > ' ')
                quad[held++] = (unsigned char)text.ptr[i];
            if (held == sizeof quad && EVP_DecodeBlock(bytes, quad, sizeof quad) > 0)
                tc_buf_add(decoded, bytes, sizeof bytes - (quad[2] == '=') - (quad[3] == '='));
            held %= sizeof quad;
        }
        body = tc_buf_str(decoded);
    }
    json_decref(wrapper);
    return body;
}

static tc_status on_content(tc_github_call *call, const tc_reply *reply, tc_error *err)
{
    const json_t *hit = call->context;
    tc_source_file file = {.path = tc_json_get_text(hit, "path")};
    tc_run *run = call->github->run;
    tc_status status = TC_OK;
    json_t *result = NULL;
    tc_buf text = {0};

    if (!tc_reply_ok(reply)) {
        tc_github_explain(&text, call->github, reply);
        result = tc_result_failed(tc_reply_outcome(reply), tc_buf_text(&text));
    } else if ((status = tc_extract_text(&file, content_of(&text, reply->body), err)) == TC_OK) {
        result = tc_result_of(&file);
        status = tc_run_put_json(run, BLOB_NOTE, tc_json_get_text(hit, "blob"), result, err);
    }
    if (status == TC_OK)
        status = result && !text.failed ? record(run, hit, result, err) : tc_fail_memory(err);
    tc_source_file_clear(&file);
    tc_buf_free(&text);
    json_decref(result);
    return status;
}

/* Stores a hit if its blob is known; *wanted says that it still has no observation. */
static tc_status settle(bool *wanted, tc_run *run, const json_t *hit, tc_error *err)
{
    json_t *result = NULL;
    tc_buf name = {0};
    bool stored = false;
    tc_status status;

    tc_buf_printf(&name, "%s/%s", tc_json_get_text(hit, "repository"),
                  tc_json_get_text(hit, "path"));
    status = tc_buf_status(&name, err);
    if (status == TC_OK)
        status = tc_observation_exists(&stored, run->store, run->snapshot, name.data, err);
    if (status == TC_OK && !stored)
        status = tc_run_get_json(&result, run, BLOB_NOTE, tc_json_get_text(hit, "blob"), err);
    if (status == TC_OK && result)
        status = record(run, hit, result, err);
    *wanted = !stored && !result;
    json_decref(result);
    tc_buf_free(&name);
    return status;
}

/* Fetches one copy of each blob that is still wanted, and says how many that was. */
static tc_status fetch_round(size_t *sent, tc_github *github, const json_t *hits,
                             tc_github_call *calls, tc_error *err)
{
    tc_status status = TC_OK;
    tc_map blobs = {0};

    *sent = 0;
    for (size_t i = 0; status == TC_OK && i < json_array_size(hits); i++) {
        json_t *hit = json_array_get(hits, i);
        bool wanted, first = false;

        status = settle(&wanted, github->run, hit, err);
        if (status == TC_OK && wanted && !tc_map_put(&blobs, tc_json_get_str(hit, "blob"), &first))
            status = tc_fail_memory(err);
        if (status != TC_OK || !first)
            continue;
        calls[*sent] = (tc_github_call){github, TC_GITHUB_CONTENT, tc_json_get_text(hit, "url"),
                                        on_content, .context = hit};
        status = tc_github_send(&calls[(*sent)++], err);
        /* A few at a time, so that news of a used-up allowance reaches the rest. */
        while (status == TC_OK &&
               tc_http_pending(github->run->http) > github->run->options->http.per_host)
            status = tc_run_step(github->run, err);
    }
    tc_map_free(&blobs);
    return status == TC_OK ? tc_run_drain(github->run, err) : status;
}

tc_status tc_github_fetch(tc_github *github, const json_t *hits, tc_error *err)
{
    tc_github_call *calls = calloc(json_array_size(hits) + 1, sizeof *calls);
    tc_status status = calls ? TC_OK : tc_fail_memory(err);

    /* A later round stores the other copies, or tries one of them if the first failed. */
    for (size_t sent = 1; status == TC_OK && sent > 0;)
        status = fetch_round(&sent, github, hits, calls, err);
    free(calls);
    return status;
}
