#include "analyze/detect/walk.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum { MAX_THREADS = 64, BATCH_SUBJECTS = 256, BATCH_TOOLS = 200, BATCHES_A_THREAD = 4 };

typedef struct {
    const tc_subject *subjects[BATCH_SUBJECTS];
    void *results[BATCH_SUBJECTS];
    size_t count;
    tc_arena arena;
    bool done;
    tc_status status; /* after a failure, `count` is that of the subjects before it */
    tc_error error;
} batch;

/*
 * Batch n lives in ring[n % ring_size], and consumed <= taken <= filled. The calling thread is one
 * of the workers: it takes a batch whenever it has nothing to read or consume.
 */
typedef struct {
    const tc_scope *scope;
    const tc_walker *walker;
    tc_cursor *cursor;
    size_t subjects_read;
    bool exhausted;
    batch *ring;
    size_t ring_size, consumed;

    pthread_mutex_t lock; /* guards what follows, and each batch's `done` */
    pthread_cond_t has_work, has_result;
    size_t filled, taken;
    bool ending;
} walk;

typedef struct {
    walk *walk;
    void *state;
    pthread_t thread;
    bool running;
} worker;

const char *tc_split_name(tc_split split)
{
    if (split == TC_SPLIT_ALL)
        return "all";
    return tc_side_name(split == TC_SPLIT_TUNE ? TC_SIDE_TUNE : TC_SIDE_TEST);
}

bool tc_subject_is_attack(const tc_subject *subject)
{
    return tc_str_is(tc_str_of(subject->set_aside), "attack");
}

static bool selects(const walk *w, const tc_subject *subject)
{
    const tc_scope *scope = w->scope;

    if (scope->split == (subject->side == TC_SIDE_TUNE ? TC_SPLIT_TEST : TC_SPLIT_TUNE))
        return false;
    if (!subject->set_aside ||
        (tc_subject_is_attack(subject) ? scope->include_attacks : scope->include_tests))
        return true;
    if (w->walker->set_aside)
        ++*w->walker->set_aside;
    return false;
}

static void fill(walk *w, batch *b)
{
    size_t tools = 0;

    tc_arena_reset(&b->arena);
    b->count = 0;
    b->done = false;
    for (size_t read = 0; read < BATCH_SUBJECTS && tools < BATCH_TOOLS; read++) {
        const tc_subject *subject = NULL;

        b->status = tc_cursor_next(w->cursor, &subject, &b->arena, &b->error);
        if (b->status != TC_OK || !subject) {
            w->exhausted = true;
            break;
        }
        w->subjects_read++;
        tools += subject->server.tool_count;
        if (selects(w, subject)) {
            b->results[b->count] = NULL;
            b->subjects[b->count++] = subject;
        }
    }
    if (w->scope->progress)
        w->scope->progress(w->scope->snapshot, w->subjects_read, w->scope->progress_context);
}

/* Takes the oldest batch that waits, and works on it. The lock is held before and after. */
static void work_on_next(const worker *me)
{
    walk *w = me->walk;
    const tc_walker *walker = w->walker;
    batch *b = &w->ring[w->taken++ % w->ring_size];

    pthread_mutex_unlock(&w->lock);
    for (size_t i = 0; walker->work && i < b->count; i++) {
        tc_status status = TC_OK;

        if (tc_scope_scans(w->scope, b->subjects[i]))
            status = walker->work(&b->results[i], me->state, b->subjects[i], &b->arena,
                                  walker->context, &b->error);
        if (status == TC_OK && b->arena.failed)
            status = tc_fail_memory(&b->error);
        if (status != TC_OK) {
            b->status = status;
            b->count = i;
        }
    }
    pthread_mutex_lock(&w->lock);
    b->done = true;
    pthread_cond_signal(&w->has_result);
}

static void *serve(void *argument)
{
    const worker *me = argument;
    walk *w = me->walk;

    pthread_mutex_lock(&w->lock);
    while (!w->ending) {
        if (w->taken < w->filled)
            work_on_next(me);
        else
            pthread_cond_wait(&w->has_work, &w->lock);
    }
    pthread_mutex_unlock(&w->lock);
    return NULL;
}

static tc_status consume(const walk *w, const batch *b, tc_error *err)
{
    for (size_t i = 0; i < b->count; i++) {
        tc_status status =
            w->walker->consume(b->subjects[i], b->results[i], w->walker->context, err);

        if (status != TC_OK)
            return status;
    }
    return b->status == TC_OK ? TC_OK : tc_fail(err, b->status, "%s", b->error.text);
}

/* The calling thread's part. Feeding the others comes first. */
static tc_status lead(const worker *me, tc_error *err)
{
    walk *w = me->walk;
    tc_status status = TC_OK;

    pthread_mutex_lock(&w->lock);
    while (status == TC_OK && (!w->exhausted || w->consumed < w->filled)) {
        batch *oldest = &w->ring[w->consumed % w->ring_size];

        if (!w->exhausted && w->filled - w->consumed < w->ring_size) {
            pthread_mutex_unlock(&w->lock);
            fill(w, &w->ring[w->filled % w->ring_size]);
            pthread_mutex_lock(&w->lock);
            w->filled++;
            pthread_cond_signal(&w->has_work);
        } else if (oldest->done) {
            pthread_mutex_unlock(&w->lock);
            status = consume(w, oldest, err);
            pthread_mutex_lock(&w->lock);
            w->consumed++;
        } else if (w->taken < w->filled) {
            work_on_next(me);
        } else {
            pthread_cond_wait(&w->has_result, &w->lock);
        }
    }
    w->ending = true;
    pthread_cond_broadcast(&w->has_work);
    pthread_mutex_unlock(&w->lock);
    return status;
}

static size_t thread_count(const tc_scope *scope, const tc_walker *walker)
{
    size_t count = scope->threads, useful = scope->snapshot->definitions / BATCH_TOOLS + 1;
    cpu_set_t cores;

    if (!walker->work || scope->server)
        return 1;
    if (count == 0)
        count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
    if (count > useful)
        count = useful;
    return count < MAX_THREADS ? count : MAX_THREADS;
}

static tc_status run(walk *w, size_t threads, tc_error *err)
{
    const tc_walker *walker = w->walker;
    worker workers[MAX_THREADS] = {{.walk = w}};
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < threads; i++) {
        workers[i].walk = w;
        if (walker->worker_new)
            status = walker->worker_new(&workers[i].state, walker->context, err);
    }
    /* A thread that cannot start costs time and nothing else. */
    for (size_t i = 1; status == TC_OK && i < threads; i++)
        workers[i].running = pthread_create(&workers[i].thread, NULL, serve, &workers[i]) == 0;
    if (status == TC_OK)
        status = lead(&workers[0], err);
    for (size_t i = 0; i < threads; i++)
        if (workers[i].running)
            pthread_join(workers[i].thread, NULL);
    for (size_t i = 0; i < threads; i++)
        if (workers[i].state && walker->worker_free)
            walker->worker_free(workers[i].state, walker->context);
    return status;
}

tc_status tc_walk(const tc_scope *scope, const tc_walker *walker, tc_error *err)
{
    size_t threads = thread_count(scope, walker);
    walk w = {
        .scope = scope,
        .walker = walker,
        .ring_size = threads > 1 ? BATCHES_A_THREAD * threads : 1,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .has_result = PTHREAD_COND_INITIALIZER,
    };
    tc_status status;

    if (!(w.ring = calloc(w.ring_size, sizeof *w.ring)))
        return tc_fail_memory(err);
    status = tc_cursor_open(&w.cursor, scope->store, scope->snapshot->id, scope->server, err);
    if (status == TC_OK)
        status = run(&w, threads, err);
    tc_cursor_close(w.cursor);
    for (size_t i = 0; i < w.ring_size; i++)
        tc_arena_free(&w.ring[i].arena);
    free(w.ring);
    return status;
}
