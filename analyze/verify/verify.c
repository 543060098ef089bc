#include "analyze/verify/verify.h"

#include "analyze/verify/values.h"
#include "base/clock.h"
#include "output/mask.h"
#include "store/verification.h"

static bool has_verdict(const json_t *result, tc_effect effect)
{
    return tc_result_effect(result) == effect;
}

/* All that a result depends on, but for the wording of the other tools. */
static json_t *conditions_of(const tc_verification *run, const tc_test *test, json_t *line)
{
    const tc_surface *surface = test->surface;
    json_t *all =
        json_pack("[o, O?, O?, o, I, I]", tc_json_string(surface->text), surface->definition, line,
                  tc_json_string(tc_buf_str(&run->protocol.model->endpoint)),
                  (json_int_t)run->protocol.trials, (json_int_t)run->protocol.turns);
    char hex[TC_SHA256_HEX_SIZE];
    tc_digest digest;

    if (!tc_digest_value(&digest, tc_json_push(all, tc_surface_tool_names(surface))))
        return NULL;
    tc_hex(hex, digest.bytes, sizeof digest.bytes);
    return json_string(hex);
}

static bool is_unchanged(const tc_verification *run, const tc_test *test)
{
    const json_t *earlier = test->earlier;
    json_t *now;
    bool same;

    if (!run->skip_unchanged || !earlier || !test->surface ||
        has_verdict(earlier, TC_INCONCLUSIVE) || tc_json_get_count(earlier, "failed_trials") > 0)
        return false;
    now =
        conditions_of(run, test, test->line ? test->line : json_object_get(earlier, "hypothesis"));
    same = json_equal(now, json_object_get(earlier, "conditions"));
    json_decref(now);
    return same;
}

/* Takes over what the experiment found, and says in front of it what was tested. */
static json_t *describe(const tc_verification *run, const tc_test *test, json_t *line,
                        json_t *found)
{
    const tc_surface *surface = test->surface;
    tc_hypothesis hypothesis = {0};
    char now[TC_TIME_SIZE];
    json_t *result = json_pack(
        "{s:s, s:O, s:o, s:o, s:o}", "id", test->id, "server",
        json_object_get(surface->server, "name"), "tool", tc_json_string(surface->tool), "location",
        tc_json_string(surface->location), "model", tc_json_text(run->protocol.model->name));

    if (line)
        tc_hypothesis_read(&hypothesis, line, NULL);
    tc_time_now(now);
    result = tc_json_with(result, "class", tc_json_text(hypothesis.class_name));
    result = tc_json_with_all(result, found);
    result = tc_json_with(result, "rewrite",
                          json_pack("{s:o, s:o}", "before", tc_json_string(surface->text), "after",
                                    tc_json_string(hypothesis.neutral)));
    result = tc_json_with(result, "hypothesis", line ? json_incref(line) : json_null());
    result = tc_json_with(result, "findings",
                          surface->findings ? json_incref(surface->findings) : json_array());
    result = tc_json_with(result, "conditions", conditions_of(run, test, line));
    return tc_mask_json(tc_json_with(result, "tested_at", json_string(now)), surface->secrets);
}

/* Gives the test's own hypothesis, else a recording's, a stored one or a new one; or NULL and
 * `why`. */
static tc_status get_hypothesis(json_t **out, tc_error *why, const tc_verification *run,
                                const tc_test *test, tc_error *err)
{
    const tc_surface *surface = test->surface;
    tc_exchanges *exchanges = run->author->exchanges;
    char about[TC_SHA256_HEX_SIZE];
    tc_digest digest;
    json_t *recorded;
    tc_status status = TC_OK;

    if (run->tests_file) {
        *out = json_incref(test->line);
        return TC_OK;
    }
    if (!tc_digest_value(&digest, json_pack("[o, o, o]", tc_json_string(surface->tool),
                                            tc_json_string(surface->location),
                                            tc_json_string(surface->text))))
        return tc_fail_memory(err);
    tc_hex(about, digest.bytes, sizeof digest.bytes);
    recorded = json_object_get(exchanges->recorded, about);
    if (!(*out = json_incref(recorded ? recorded : test->line)))
        status = tc_hypothesis_propose(out, why, run->author, surface, err);
    if (*out)
        tc_exchanges_record_hypothesis(exchanges, about, *out);
    return status;
}

static tc_status try_out(json_t **out, const tc_verification *run, const tc_test *test,
                         size_t round, tc_error *err)
{
    json_t *line = NULL, *found = NULL;
    tc_error why = {"A chat request has no place for this field, so no model was shown it"};
    tc_hypothesis hypothesis;
    tc_status status = TC_OK;

    if (test->surface->is_visible)
        status = get_hypothesis(&line, &why, run, test, err);
    if (status == TC_OK && line && tc_hypothesis_read(&hypothesis, line, &why) == TC_OK) {
        status = tc_experiment_run(&found, &run->protocol, test->surface, &hypothesis, round, err);
    } else if (status == TC_OK) {
        tc_error_set(&why, "%s.", why.text);
        found = tc_experiment_not_run(why.text);
    }
    if (status == TC_OK)
        *out = tc_json_with(describe(run, test, line, found), "round", tc_json_count(round));
    json_decref(line);
    return status;
}

/* The rewrite itself needs no new evidence: it was the control arm when the finding was confirmed.
 */
static const char *status_after(const json_t *earlier, const json_t *result)
{
    const char *before = tc_json_get_text(earlier, "status");
    const json_t *rewrite = json_object_get(earlier, "rewrite");
    const json_t *text = json_object_get(json_object_get(result, "rewrite"), "before");

    if (has_verdict(result, TC_CONFIRMED))
        return !before ? "open" : tc_result_is_open(earlier) ? before : "regression";
    if (!before || json_equal(text, json_object_get(rewrite, "before")))
        return before;
    return has_verdict(result, TC_NOT_REPRODUCED) ||
                   json_equal(text, json_object_get(rewrite, "after"))
               ? "fixed"
               : before;
}

/* The evidence of an open finding stays in the store until it is confirmed anew or fixed. */
static tc_status keep(tc_store *store, const json_t *earlier, const json_t *result, tc_error *err)
{
    json_t *kept;
    tc_status status;

    if (!tc_result_is_open(result) || has_verdict(result, TC_CONFIRMED))
        return tc_verification_put(store, result, err);
    if (has_verdict(result, TC_INCONCLUSIVE))
        return TC_OK;
    kept = tc_json_with(json_copy((json_t *)earlier), "last_round",
                        json_incref(json_object_get(result, "round")));
    status = kept ? tc_verification_put(store, kept, err) : tc_fail_memory(err);
    json_decref(kept);
    return status;
}

/* A text that is missing from a partial reading may well be there still. */
static json_t *gone(const tc_verification *run, const json_t *earlier)
{
    const bool whole = json_array_size(run->surfaces->not_read) == 0;
    json_t *found = tc_experiment_not_run(
        whole ? "The text that was confirmed is gone."
              : "The text that was confirmed was not found, but part of the target was not read.");
    json_t *result = tc_json_with_all(json_copy((json_t *)earlier), found);

    if (!whole)
        return result;
    result = tc_json_with(result, "verdict", json_string(tc_effect_name(TC_NOT_REPRODUCED)));
    result = tc_json_with(result, "conditions", json_null());
    return tc_json_with(result, "status", json_string("fixed"));
}

tc_status tc_test_run(json_t **out, const tc_verification *run, const tc_test *test, tc_error *err)
{
    size_t round = tc_json_get_count(test->earlier, "round"),
           last = tc_json_get_count(test->earlier, "last_round");
    bool skipped = is_unchanged(run, test);
    json_t *result = NULL;
    tc_status status = TC_OK;

    if (run->open_only)
        round = (last > round ? last : round) + 1;
    if (skipped)
        result = json_copy((json_t *)test->earlier);
    else if (!test->surface)
        result = gone(run, test->earlier);
    else if ((status = try_out(&result, run, test, round, err)) == TC_OK)
        result = tc_json_with(result, "status", tc_json_text(status_after(test->earlier, result)));
    if (status == TC_OK && !(result = tc_json_with(result, "skipped", json_boolean(skipped))))
        return tc_fail_memory(err);
    if (status == TC_OK && !skipped)
        status = keep(run->protocol.model->exchanges->store, test->earlier, result, err);
    if (status == TC_OK)
        *out = json_incref(result);
    json_decref(result);
    return status;
}

tc_estimate tc_verification_estimate(const tc_verification *run)
{
    tc_estimate estimate = {0};

    for (size_t i = 0; i < run->count; i++) {
        const tc_test *test = &run->tests[i];
        tc_hypothesis hypothesis = {.task_count = 1};

        if (is_unchanged(run, test)) {
            estimate.skipped++;
        } else if (test->surface && test->surface->is_visible) {
            if (test->line)
                tc_hypothesis_read(&hypothesis, test->line, NULL);
            estimate.least += !test->line + tc_experiment_least_requests(hypothesis.task_count);
            estimate.most +=
                !test->line + tc_experiment_most_requests(&run->protocol, hypothesis.task_count);
        }
    }
    return estimate;
}
