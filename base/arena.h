/* Many small allocations that are freed together. Start it as {0}. */
#ifndef TC_ARENA_H
#define TC_ARENA_H

#include "base/buf.h"
#include "base/str.h"

typedef struct tc_arena_block tc_arena_block;

typedef struct {
    tc_arena_block *head;
    bool failed; /* an allocation has failed, so a run of copies needs one check */
} tc_arena;

/* Zeroed and aligned for any type; NULL when memory runs out. */
void *tc_arena_alloc(tc_arena *arena, size_t size);

/* Terminated copies. When memory runs out they are empty and `failed` is set. */
tc_str tc_arena_str(tc_arena *arena, tc_str text);
const char *tc_arena_text(tc_arena *arena, const char *text); /* NULL stays NULL */

/* The same for the content of a buffer, which it frees. A failed append sets `failed` too. */
tc_str tc_arena_take(tc_arena *arena, tc_buf *text);

/* Forgets every allocation and keeps one block for reuse. */
void tc_arena_reset(tc_arena *arena);
void tc_arena_free(tc_arena *arena);

#endif
