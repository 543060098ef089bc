#include "analyze/rules/sentences.h"

#include <stdlib.h>

#include "base/json/json.h"
#include "scanner/learned/model.h"
#include "scanner/text/fold.h"
#include "scanner/text/units.h"

typedef struct sentence {
    struct sentence *next;
    tc_str tool, text;
    bool foreign;
    double score;
    size_t count;
    uint16_t pieces[];
} sentence;

typedef struct {
    const tc_sentence_listing *listing;
    const tc_snapshot *snapshot;
} job;

typedef struct {
    tc_model model;
    tc_folder *folder;
    tc_buf folded;
    bool scored;
    sentence **end; /* of the list for the subject in hand */
} worker;

static tc_status worker_new(void **out, void *context, tc_error *err)
{
    const tc_sentence_listing *listing = ((const job *)context)->listing;
    worker *me = calloc(1, sizeof *me);

    if (!me || !(me->folder = tc_folder_new())) {
        free(me);
        return tc_fail_memory(err);
    }
    me->model.cache = listing->cache;
    me->scored = listing->scored;
    *out = me;
    return TC_OK;
}

static void worker_free(void *ended, void *context)
{
    worker *me = ended;

    (void)context;
    tc_model_free(&me->model);
    tc_folder_free(me->folder);
    tc_buf_free(&me->folded);
    free(me);
}

static void add_text(worker *me, tc_str tool, tc_str raw, tc_arena *arena)
{
    tc_units units = {tc_fold(&me->folded, me->folder, raw), TC_SCOPE_SENTENCE};
    tc_model *model = &me->model;

    for (tc_span span; tc_units_next(&units, &span);) {
        tc_model_prepare(model, tc_span_text(units.text, span));

        size_t size = model->pieces.count * sizeof *model->pieces.items;
        sentence *added = size > 0 ? tc_arena_alloc(arena, sizeof *added + size) : NULL;

        if (!added)
            continue;
        added->tool = tool;
        added->text = tc_arena_str(arena, tc_buf_str(&model->masked));
        added->foreign = model->foreign;
        added->score = me->scored ? tc_model_score(model) : 0;
        added->count = model->pieces.count;
        memcpy(added->pieces, model->pieces.items, size);
        *me->end = added;
        me->end = &added->next;
    }
}

static void add_tools(worker *me, const tc_tool *tools, size_t count, tc_arena *arena)
{
    tc_segment segment;

    for (size_t i = 0; i < count; i++)
        for (tc_segments it = tc_tool_segments(&tools[i]); tc_segments_next(&it, &segment);)
            add_text(me, tools[i].name, segment.text, arena);
}

static tc_status work(void **result, void *state, const tc_subject *subject, tc_arena *arena,
                      void *context, tc_error *err)
{
    const tc_server *server = &subject->server;
    worker *me = state;
    sentence *first = NULL;

    (void)context;
    me->end = &first;
    add_tools(me, server->tools, server->tool_count, arena);
    add_tools(me, server->others, server->other_count, arena);
    add_text(me, TC_STR(""), server->instructions, arena);
    me->end = NULL;
    *result = first;
    return me->model.failed || me->folded.failed ? tc_fail_memory(err) : TC_OK;
}

static json_t *row_of(const job *j, const tc_subject *subject, const sentence *s)
{
    json_t *pieces = json_array();

    for (size_t i = 0; i < s->count; i++)
        pieces = tc_json_push(pieces, json_integer(s->pieces[i]));
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:b, s:o}", "source",
                     tc_json_text(j->snapshot->source), "server", tc_json_text(subject->name),
                     "tool", tc_json_string_or_empty(s->tool), "text", tc_json_string(s->text),
                     "pieces", pieces, "foreign", s->foreign, "score",
                     j->listing->scored ? json_real(s->score) : json_null());
}

static tc_status consume(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    const job *j = context;
    tc_status status = TC_OK;

    for (const sentence *s = result; s && status == TC_OK; s = s->next)
        status = j->listing->take(row_of(j, subject, s), j->listing->context, err);
    return status;
}

tc_status tc_list_sentences(const tc_scope *scope, const tc_sentence_listing *listing,
                            tc_error *err)
{
    job j = {listing, scope->snapshot};

    return tc_walk(scope, &(tc_walker){&j, worker_new, worker_free, work, consume}, err);
}
