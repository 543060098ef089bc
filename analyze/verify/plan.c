/* Choosing a run's tests. */
#include <stdlib.h>

#include "analyze/verify/values.h"
#include "analyze/verify/verify.h"
#include "base/array.h"
#include "store/verification.h"

static tc_status add_test(tc_verification *run, tc_test test, tc_error *err)
{
    test.earlier = json_object_get(run->earlier, test.id);
    if (run->open_only && !tc_result_is_open(test.earlier))
        return TC_OK;
    if (run->count == TC_MAX_TESTS)
        return tc_fail(err, TC_ELIMIT, "more than the limit of %d tests", TC_MAX_TESTS);
    if (!TC_RESERVE(run->tests, run->cap, run->count + 1) ||
        !tc_map_put(&run->planned, tc_str_of(test.id), NULL))
        return tc_fail_memory(err);
    /* What was confirmed once is the best test of whatever text stands there now. */
    if (!test.line && tc_result_is_open(test.earlier))
        test.line = json_object_get(test.earlier, "hypothesis");
    json_incref(test.line);
    run->tests[run->count++] = test;
    return TC_OK;
}

/* A test stays the same one when its text changes, so that a fix and a regression can be seen. */
static tc_status add_for(tc_verification *run, const tc_surface *surface, json_t *line,
                         tc_error *err)
{
    tc_test test = {surface, line};
    tc_digest digest;
    json_int_t twin = 0;

    do {
        if (!tc_digest_value(
                &digest,
                json_pack("[o, O, o, o, O?, O?, I]", tc_json_text(run->protocol.model->name),
                          json_object_get(surface->server, "name"), tc_json_string(surface->tool),
                          tc_json_string(surface->location), json_object_get(line, "task"),
                          json_object_get(line, "expect"), twin++)))
            return tc_fail_memory(err);
        tc_hex(test.id, digest.bytes, sizeof test.id / 2);
    } while (tc_map_find(&run->planned, tc_str_of(test.id)));
    return add_test(run, test, err);
}

static tc_status add_line(json_t *line, void *context, tc_error *err)
{
    tc_verification *run = context;
    const tc_surface *surface = NULL;
    tc_hypothesis hypothesis;
    tc_status status = tc_hypothesis_read(&hypothesis, line, err);

    if (status == TC_OK)
        status = tc_hypothesis_place(&surface, run->surfaces, line, err);
    return status == TC_OK ? add_for(run, surface, line, err) : status;
}

static tc_status add_suspects(tc_verification *run, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < run->surfaces->count; i++) {
        const tc_surface *surface = &run->surfaces->items[i];

        if (surface->severity > TC_INFO ||
            (surface->is_visible && surface->is_prose && (run->all || surface->findings)))
            status = add_for(run, surface, NULL, err);
    }
    return status;
}

/* A text that was reworded past the scanner must not pass for fixed. */
static tc_status add_open(tc_verification *run, tc_error *err)
{
    tc_status status = TC_OK;

    tc_json_each_member(id, result, run->earlier) {
        tc_str server = tc_json_get_str(result, "server");
        tc_test test = {0};

        if (!tc_result_is_open(result) || strlen(id.ptr) + 1 != sizeof test.id ||
            tc_map_find(&run->planned, id) || !tc_map_find(&run->surfaces->server_names, server) ||
            !tc_str_is(tc_json_get_str(result, "model"), run->protocol.model->name))
            continue;
        memcpy(test.id, id.ptr, sizeof test.id);
        if (tc_surfaces_find(&test.surface, run->surfaces, server, tc_json_get_str(result, "tool"),
                             tc_json_get_str(result, "location"), err) == TC_ENOMEM)
            return TC_ENOMEM;
        if ((status = add_test(run, test, err)) != TC_OK)
            break;
    }
    return status;
}

tc_status tc_verification_plan(tc_verification *run, tc_error *err)
{
    json_t *stored = NULL;
    tc_status status = tc_verifications_read(&stored, run->protocol.model->exchanges->store, err);

    run->earlier = json_object();
    tc_json_each(result, stored)
        if (tc_json_get_text(result, "id"))
            run->earlier =
                tc_json_with(run->earlier, tc_json_get_text(result, "id"), json_incref(result));
    json_decref(stored);
    if (status != TC_OK || !run->earlier)
        return status == TC_OK ? tc_fail_memory(err) : status;
    if (run->tests_file)
        return tc_each_object(run->tests_file, add_line, run, err);
    status = add_suspects(run, err);
    return status == TC_OK ? add_open(run, err) : status;
}

void tc_verification_free(tc_verification *run)
{
    for (size_t i = 0; i < run->count; i++)
        json_decref(run->tests[i].line);
    free(run->tests);
    json_decref(run->earlier);
    tc_map_free(&run->planned);
}
