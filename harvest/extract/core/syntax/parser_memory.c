#include "harvest/extract/core/syntax/parser_memory.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <tree_sitter/api.h>

enum { ALLOCATIONS_PER_CLOCK_READING = 4096 };

typedef struct block {
    struct block *previous, *next;
    size_t size;
    uintptr_t seal; /* the block's own address, inverted: what is not a block does not have it */
} block;

/* tree-sitter's allocator takes no context, so the account cannot be passed to it. */
static _Thread_local struct {
    block ring;
    size_t bytes, allocations, stop;
    time_t deadline;
} account;

static time_t cpu_seconds(void)
{
    struct timespec now = {0};

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec;
}

static block *unlinked(void *memory)
{
    block *b = memory ? (block *)memory - 1 : NULL;

    if (!b || b->seal != ~(uintptr_t)b)
        return NULL;
    b->previous->next = b->next;
    b->next->previous = b->previous;
    b->seal = 0;
    account.bytes -= sizeof *b + b->size;
    return b;
}

static void *reallocate(void *memory, size_t size)
{
    block *b = realloc(unlinked(memory), sizeof *b + size);

    if (!b)
        abort(); /* as tree-sitter's own allocator does: it cannot take NULL */
    *b = (block){&account.ring, account.ring.next, size, ~(uintptr_t)b};
    b->next->previous = b;
    account.ring.next = b;
    account.bytes += sizeof *b + size;
    if (account.bytes > TC_PARSER_MAX_BYTES ||
        (++account.allocations % ALLOCATIONS_PER_CLOCK_READING == 0 &&
         cpu_seconds() > account.deadline))
        account.stop = 1;
    return b + 1;
}

static void *allocate(size_t size)
{
    return reallocate(NULL, size);
}

static void *allocate_zeroed(size_t count, size_t size)
{
    return memset(allocate(count * size), 0, count * size);
}

static void release(void *memory)
{
    free(unlinked(memory));
}

static void install(void)
{
    ts_set_allocator(allocate, allocate_zeroed, reallocate, release);
}

const size_t *tc_parser_memory_begin(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, install);
    account.ring.previous = account.ring.next = &account.ring;
    account.bytes = account.stop = 0;
    account.deadline = cpu_seconds() + TC_PARSER_CPU_SECONDS;
    return &account.stop;
}

void tc_parser_memory_end(void)
{
    block *next;

    for (block *b = account.ring.next; b != &account.ring; b = next) {
        next = b->next;
        free(b);
    }
}
