#include "scanner/match/finding.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/buf.h"
#include "base/hash.h"
#include "scanner/definition/gap.h"

tc_status tc_findings_add(tc_findings *list, const tc_finding *finding, tc_error *err)
{
    return TC_PUSH(list, *finding) ? TC_OK : tc_fail_memory(err);
}

tc_status tc_findings_add_merged(tc_findings *list, const tc_finding *finding, tc_error *err)
{
    if (!TC_APPEND(list->merged, list->merged_count, list->merged_cap, *finding))
        return tc_fail_memory(err);
    return TC_OK;
}

const tc_finding *tc_findings_unmerged(const tc_findings *list, size_t index)
{
    if (index < list->count)
        return &list->items[index];
    return index - list->count < list->merged_count ? &list->merged[index - list->count] : NULL;
}

tc_status tc_findings_add_unscanned(tc_findings *list, const tc_unscanned *miss, tc_error *err)
{
    if (!TC_APPEND(list->unscanned, list->unscanned_count, list->unscanned_cap, *miss))
        return tc_fail_memory(err);
    return TC_OK;
}

tc_status tc_findings_add_gaps(tc_findings *list, const tc_server *server, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; i < server->tool_count && status == TC_OK; i++) {
        const tc_unscanned gap = {TC_CODE_UNREAD, "only running the code would reveal all of it", i,
                                  server->tools[i].name, TC_STR("description")};

        if (server->tools[i].unknown & TC_FIELD_DESCRIPTION)
            status = tc_findings_add_unscanned(list, &gap, err);
    }
    for (tc_str rest = server->gaps, reason; status == TC_OK && tc_gaps_next(&rest, &reason);) {
        const tc_unscanned gap = {TC_CODE_UNREAD, tc_arena_str(&list->arena, reason).ptr,
                                  TC_NO_TOOL, TC_STR(""), TC_STR("listing")};

        status =
            list->arena.failed ? tc_fail_memory(err) : tc_findings_add_unscanned(list, &gap, err);
    }
    return status;
}

void tc_findings_clear(tc_findings *list)
{
    list->count = 0;
    list->merged_count = 0;
    list->unscanned_count = 0;
    list->foreign = 0;
    tc_arena_reset(&list->arena);
}

void tc_findings_free(tc_findings *list)
{
    if (!list)
        return;
    free(list->items);
    free(list->merged);
    free(list->unscanned);
    tc_arena_free(&list->arena);
    *list = (tc_findings){0};
}

tc_gate tc_gate_of(const tc_findings *list, tc_severity fail_on)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].severity >= fail_on)
            return TC_GATE_GATED;
    return list->unscanned_count > 0 ? TC_GATE_INCOMPLETE : TC_GATE_PASSED;
}

const char *tc_gate_name(tc_gate gate)
{
    return gate == TC_GATE_PASSED ? "passed" : gate == TC_GATE_GATED ? "gated" : "incomplete";
}

static int by_bytes(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(tc_digest));
}

static void add_digest(tc_buf *digests, tc_str text)
{
    tc_digest digest = tc_sha256(text);

    tc_buf_add(digests, &digest, sizeof digest);
}

tc_status tc_finding_cover(tc_finding *finding, const tc_tool *tool, tc_error *err)
{
    const char hints[] = {(char)tool->hints_declared, (char)tool->hints_true};
    tc_buf digests = {0};
    tc_segment segment;

    add_digest(&digests, (tc_str){hints, sizeof hints});
    for (tc_segments it = tc_tool_segments(tool); tc_segments_next(&it, &segment);)
        add_digest(&digests, segment.text);
    /* The order of an object's keys means nothing. */
    tc_sort(digests.data, digests.len / sizeof(tc_digest), sizeof(tc_digest), by_bytes);

    tc_digest all = tc_sha256(tc_buf_str(&digests));
    tc_status status = tc_buf_status(&digests, err);

    memcpy(finding->cover, all.bytes, sizeof finding->cover);
    tc_buf_free(&digests);
    return status;
}

tc_status tc_finding_fingerprint(char out[TC_FINGERPRINT_SIZE], const tc_finding *finding,
                                 tc_error *err)
{
    static const unsigned char none[sizeof finding->cover];
    const tc_str parts[] = {tc_str_of(finding->code), finding->tool_name, finding->text};
    tc_buf input = {0};

    /* Lengths, because any separator may occur in the text. */
    for (size_t i = 0; i < TC_COUNT(parts); i++) {
        tc_buf_printf(&input, "%zu:", parts[i].len);
        tc_buf_put(&input, parts[i]);
    }
    if (memcmp(finding->cover, none, sizeof none) != 0)
        tc_buf_add(&input, finding->cover, sizeof none);

    tc_status status = tc_buf_status(&input, err);

    if (status == TC_OK) {
        tc_digest digest = tc_sha256(tc_buf_str(&input));

        tc_hex(out, digest.bytes, TC_FINGERPRINT_SIZE / 2);
    }
    tc_buf_free(&input);
    return status;
}

int tc_finding_order(const tc_finding *a, const tc_finding *b)
{
    int order = TC_COMPARE(a->tool, b->tool);

    if (order == 0)
        order = tc_str_compare(a->location, b->location);
    if (order == 0)
        order = strcmp(a->code, b->code);
    return order ? order : tc_str_compare(a->text, b->text);
}
