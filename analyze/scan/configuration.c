/* The findings of a client configuration: its facts by one pack, and its texts by the other. */
#include "analyze/scan/collect.h"
#include "analyze/scan/facts.h"
#include "base/array.h"
#include "base/hash.h"
#include "scanner/config/review.h"

/* Of a hash over a credential: enough to tell one from the next, too few to find it by. */
enum { CREDENTIAL_BITS = 16 };

static bool is_text(const tc_remark *remark)
{
    return strcmp(remark->fact, TC_FACT_TEXT) == 0;
}

static bool is_credential(const tc_remark *remark)
{
    return tc_str_ends(tc_str_of(remark->fact), "credential");
}

/* Adds the findings on the texts, or on the other facts, each with the index of its remark. */
static tc_status judge(tc_findings *all, const tc_review *review, bool texts, tc_detector *detector,
                       tc_scope scope, tc_error *err)
{
    size_t *remarks = tc_arena_alloc(&all->arena, (review->count + 1) * sizeof *remarks);
    const size_t first = all->count, first_unscanned = all->unscanned_count;
    json_t *facts = remarks ? json_array() : NULL;
    tc_status status;

    for (size_t i = 0; facts && i < review->count; i++) {
        const tc_remark *remark = &review->items[i];

        if (is_text(remark) != texts)
            continue;
        remarks[json_array_size(facts)] = i;
        facts = tc_facts_push(facts, remark->fact,
                              is_credential(remark) ? remark->evidence : remark->judged);
    }
    status = tc_facts_judge(all, facts, detector, scope, err);
    for (size_t i = first; remarks && i < all->count; i++)
        all->items[i].tool = remarks[all->items[i].tool];
    for (size_t i = first_unscanned; remarks && i < all->unscanned_count; i++)
        if (all->unscanned[i].tool != TC_NO_TOOL)
            all->unscanned[i].tool = remarks[all->unscanned[i].tool];
    return status;
}

/* A waiver must lapse also when the change lies in what the evidence hides. */
static tc_status fingerprint(tc_scan_finding *item, const tc_remark *remark, tc_error *err)
{
    const bool rests_on_hidden = is_credential(remark) || is_text(remark) ||
                                 (strcmp(remark->fact, "command") == 0 && !item->is_fact);
    tc_buf text = {0};
    tc_status status;

    tc_buf_put(&text, remark->evidence);
    if (rests_on_hidden && !tc_str_equal(remark->evidence, remark->judged)) {
        const tc_digest digest = tc_sha256(remark->judged);

        tc_buf_add(&text, digest.bytes, CREDENTIAL_BITS / 8);
    }
    if ((status = tc_buf_status(&text, err)) == TC_OK)
        status = tc_finding_fingerprint(item->fingerprint,
                                        &(tc_finding){.code = item->finding.code,
                                                      .tool_name = remark->location,
                                                      .text = tc_buf_str(&text)},
                                        err);
    tc_buf_free(&text);
    return status;
}

static tc_status add_finding(tc_scan_result *result, const tc_remark *remark,
                             const tc_finding *found, tc_error *err)
{
    tc_scan_finding item = {.finding = *found,
                            .line = remark->line,
                            .column = remark->column,
                            .is_fact = !is_text(remark) && found->severity == TC_INFO};
    tc_status status = fingerprint(&item, remark, err);

    item.finding.tool = TC_NO_TOOL;
    item.finding.location = remark->location;
    item.finding.text = remark->evidence;
    if (!is_text(remark) || !tc_str_equal(remark->evidence, remark->judged)) {
        item.finding.start = 0;
        item.finding.end = remark->evidence.len;
    }
    return status == TC_OK ? tc_scan_add_finding(result, &item, err) : status;
}

static int by_remark(const void *left, const void *right)
{
    const tc_finding *a = left, *b = right;

    if (a->tool != b->tool)
        return TC_COMPARE(a->tool, b->tool);
    return a->severity != b->severity ? TC_COMPARE(a->severity, b->severity)
                                      : strcmp(a->code, b->code);
}

static tc_status add_findings(tc_scan_result *result, const tc_origin *origin,
                              const tc_review *review, const tc_findings *found, tc_error *err)
{
    tc_scan_subject subject = {
        .target = origin->target, .source = "config", .file = origin->path, .configured = true};
    tc_status status = TC_OK;

    for (size_t i = 0; i < found->count && status == TC_OK; i++) {
        const tc_remark *remark = &review->items[found->items[i].tool];

        if (!tc_scan_takes(result, remark->server) ||
            (is_text(remark) && found->items[i].severity == TC_INFO))
            continue;
        if (!subject.name.ptr || !tc_str_equal(remark->server, subject.name)) {
            subject.name = remark->server;
            status = tc_scan_add_subject(result, &subject, err);
        }
        if (status == TC_OK)
            status = add_finding(result, remark, &found->items[i], err);
    }
    for (size_t i = 0; i < found->unscanned_count && status == TC_OK; i++) {
        const tc_unscanned *miss = &found->unscanned[i];

        status = tc_scan_add_gap(
            result, TC_GAP_UNSCANNED, origin->target, err, "%s could not be decided on %s (%s)",
            miss->code, miss->tool < review->count ? review->items[miss->tool].location.ptr : "it",
            miss->reason);
    }
    return status;
}

tc_status tc_scan_collect_config(tc_scan_result *result, const tc_origin *origin, tc_scope scope,
                                 tc_error *err)
{
    tc_review review = {0};
    tc_findings found = {0};
    tc_status status = tc_config_review(&review, origin->config, err);

    result->used_config_pack = true;
    if (status == TC_OK)
        status = judge(&found, &review, false, result->config_detector, scope, err);
    if (status == TC_OK)
        status = judge(&found, &review, true, result->detector, scope, err);
    tc_sort(found.items, found.count, sizeof *found.items, by_remark);
    if (status == TC_OK)
        status = add_findings(result, origin, &review, &found, err);
    tc_findings_free(&found);
    tc_review_free(&review);
    return status == TC_OK ? TC_OK : tc_fail_at(err, status, "%s", origin->target);
}
