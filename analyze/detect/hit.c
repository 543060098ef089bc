#include "analyze/detect/hit.h"

tc_hit tc_hit_keep(tc_hit hit, tc_arena *arena)
{
    hit.server = tc_arena_text(arena, hit.server);
    hit.url = tc_arena_text(arena, hit.url);
    hit.fetched_at = tc_arena_text(arena, hit.fetched_at);
    hit.finding.code = tc_arena_text(arena, hit.finding.code);
    hit.finding.rule = tc_arena_text(arena, hit.finding.rule);
    hit.finding.message = tc_arena_text(arena, hit.finding.message);
    hit.finding.tool_name = tc_arena_str(arena, hit.finding.tool_name);
    hit.finding.location = tc_arena_str(arena, hit.finding.location);
    hit.finding.text = tc_arena_str(arena, hit.finding.text);
    return hit;
}

static tc_status look_up(const tc_label **out, const tc_labels *labels, const tc_finding *finding,
                         tc_error *err)
{
    char fingerprint[TC_FINGERPRINT_SIZE];
    tc_status status = tc_finding_fingerprint(fingerprint, finding, err);

    *out = status == TC_OK ? tc_labels_find(labels, fingerprint) : NULL;
    return status;
}

tc_status tc_label_of(const tc_label **out, const tc_labels *labels, const tc_hit *hit,
                      tc_error *err)
{
    tc_finding alias = hit->finding, uncovered = hit->finding;

    *out = NULL;
    if (!labels || labels->count == 0)
        return TC_OK;

    tc_status status = look_up(out, labels, &hit->finding, err);

    for (const char *const *code = alias.answers_to; status == TC_OK && !*out && code && *code;
         code++) {
        alias.code = *code;
        status = look_up(out, labels, &alias, err);
    }
    if (status != TC_OK || *out)
        return status;
    /* 0.1.0 gave no finding a cover, so its labels say nothing of a definition that came later. */
    memset(uncovered.cover, 0, sizeof uncovered.cover);
    status = look_up(out, labels, &uncovered, err);
    if (*out && hit->definition > (*out)->last_definition)
        *out = NULL;
    return status;
}
