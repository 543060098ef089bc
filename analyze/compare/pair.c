#include "analyze/compare/pair.h"

#include <stdlib.h>

#include "base/buf.h"
#include "base/hash.h"
#include "scanner/pack/subset.h"

/* A hash over the rules of one code, in order. */
static tc_status digest_code(tc_digest *out, const tc_detector *pack, const char *code,
                             tc_error *err)
{
    tc_buf rules = {0};
    tc_status status;

    for (size_t i = 0; i < pack->rule_count; i++)
        if (strcmp(pack->rules[i].code, code) == 0)
            tc_buf_printf(&rules, "%s%s %s%c", pack->rules[i].digest, pack->rules[i].id,
                          pack->rules[i].message, '\0');
    *out = tc_sha256(tc_buf_str(&rules));
    status = tc_buf_status(&rules, err);
    tc_buf_free(&rules);
    return status;
}

static bool is_shared(const tc_pair *pair, const char *code)
{
    return tc_map_find(&pair->shared, tc_str_of(code)) != NULL;
}

static tc_status note_if_shared(tc_pair *pair, const char *code, tc_error *err)
{
    tc_digest digests[TC_BOTH];
    tc_status status = TC_OK;

    for (size_t side = 0; status == TC_OK && side < TC_BOTH; side++)
        status = digest_code(&digests[side], pair->running[side], code, err);
    if (status != TC_OK ||
        memcmp(digests[TC_BEFORE].bytes, digests[TC_AFTER].bytes, TC_SHA256_SIZE) != 0)
        return status;
    return tc_map_put(&pair->shared, tc_str_of(code), NULL) ? TC_OK : tc_fail_memory(err);
}

tc_status tc_pair_open(tc_pair *pair, tc_detector *before, tc_detector *after, tc_error *err)
{
    tc_rules *subset = NULL;
    tc_status status = TC_OK;
    bool *keep, any_kept = false;

    *pair = (tc_pair){{before, after}};
    if (!before->pack || !after->pack || after->no_prefilter)
        return TC_OK;
    if (!(keep = calloc(after->rule_count + 1, sizeof *keep)))
        return tc_fail_memory(err);
    for (size_t i = 0; status == TC_OK && i < after->rule_count; i++) {
        if (!is_shared(pair, after->rules[i].code))
            status = note_if_shared(pair, after->rules[i].code, err);
        keep[i] = !is_shared(pair, after->rules[i].code);
        any_kept |= keep[i];
    }
    if (status == TC_OK && pair->shared.count > 0) {
        if (any_kept && (status = tc_rules_subset(&subset, after->pack, keep, err)) == TC_OK)
            status = tc_detector_of_pack(&pair->changed, subset, err);
        pair->running[TC_AFTER] = pair->changed;
    }
    free(keep);
    return status;
}

/* Adds the list to the new side's findings: all of it, or what has a shared code. */
static tc_status add_to_after(tc_pair *pair, const tc_findings *list, bool all, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < list->count; i++)
        if (all || is_shared(pair, list->items[i].code))
            status = tc_findings_add(&pair->both[TC_AFTER], &list->items[i], err);
    for (size_t i = 0; status == TC_OK && i < list->merged_count; i++)
        if (all || is_shared(pair, list->merged[i].code))
            status = tc_findings_add_merged(&pair->both[TC_AFTER], &list->merged[i], err);
    for (size_t i = 0; status == TC_OK && i < list->unscanned_count; i++)
        if (all || is_shared(pair, list->unscanned[i].code))
            status = tc_findings_add_unscanned(&pair->both[TC_AFTER], &list->unscanned[i], err);
    return status;
}

tc_status tc_pair_complete(const tc_findings **findings, tc_pair *pair, tc_error *err)
{
    const tc_findings *found = *findings;
    tc_status status;

    if (pair->shared.count == 0)
        return TC_OK;
    *findings = pair->both;
    pair->both[TC_BEFORE] = found[TC_BEFORE];
    tc_findings_clear(&pair->both[TC_AFTER]);
    status = add_to_after(pair, &found[TC_BEFORE], false, err);
    return status == TC_OK && pair->changed ? add_to_after(pair, &found[TC_AFTER], true, err)
                                            : status;
}

void tc_pair_free(tc_pair *pair)
{
    tc_detector_free(pair->changed);
    tc_map_free(&pair->shared);
    tc_findings_free(&pair->both[TC_AFTER]);
}
