#include "harvest/sources/servers/carry.h"

#include "base/json/json.h"
#include "store/subject.h"

static tc_status carry(tc_run *run, const tc_snapshot *from, const tc_subject *subject,
                       tc_error *err)
{
    tc_observation observation = {.name = subject->name,
                                  .url = subject->url,
                                  .fetched_at = subject->fetched_at,
                                  .reply_sha256 = subject->reply_sha256,
                                  .outcome = subject->outcome,
                                  .reason = subject->reason};
    json_t *provenance = NULL;
    tc_listing listing = {0};
    bool asked = false;
    tc_status status = tc_observation_exists(&asked, run->store, run->snapshot, subject->name, err);

    if (status != TC_OK || asked)
        return status;
    status = tc_subject_listing(&listing, run->store, subject, err);
    if (status == TC_OK && subject->provenance)
        status = tc_json_parse(&provenance, tc_str_of(subject->provenance), 0, NULL, err);
    if (!(from->supplied & TC_FIELDS_OTHERS))
        tc_gap_add(&listing.gaps, "it was not asked for its prompts and resources");
    observation.provenance = provenance;
    tc_observation_set_listing(&observation, &listing);
    if (status == TC_OK)
        status = tc_observation_add(NULL, run->store, run->snapshot, &observation, err);
    json_decref(provenance);
    tc_listing_free(&listing);
    return status;
}

tc_status tc_carry_over(tc_run *run, const char *source, tc_error *err)
{
    tc_snapshots all = {0};
    const tc_snapshot *last = NULL;
    const tc_subject *subject;
    tc_cursor *cursor = NULL;
    tc_arena arena = {0};
    tc_status status = tc_snapshots_all(&all, run->store, err);

    for (size_t i = 0; i < all.count; i++) {
        const tc_snapshot *each = &all.items[i];

        if (each->finished && each->live && strcmp(each->source, source) == 0 &&
            json_object_get(each->parameters, "servers_sha256") && (!last || each->id > last->id))
            last = each;
    }
    if (status == TC_OK && last)
        status = tc_cursor_open(&cursor, run->store, last->id, NULL, err);
    while (status == TC_OK && cursor &&
           (status = tc_cursor_next(cursor, &subject, &arena, err)) == TC_OK && subject) {
        status = carry(run, last, subject, err);
        tc_arena_reset(&arena);
    }
    tc_cursor_close(cursor);
    tc_arena_free(&arena);
    tc_snapshots_free(&all);
    return status;
}
