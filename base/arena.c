#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>

enum { FIRST_BLOCK = 2 << 10, LARGEST_BLOCK = 256 << 10 };

struct tc_arena_block {
    tc_arena_block *next;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

static tc_arena_block *add_block(tc_arena *arena, size_t need)
{
    size_t size = arena->head ? 2 * arena->head->size : FIRST_BLOCK;
    tc_arena_block *block = NULL;

    if (size > LARGEST_BLOCK)
        size = LARGEST_BLOCK;
    if (size < need)
        size = need;
    if (size < SIZE_MAX / 2)
        block = malloc(sizeof *block + size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    *block = (tc_arena_block){.next = arena->head, .size = size};
    arena->head = block;
    return block;
}

static char *take(tc_arena *arena, size_t size, size_t alignment)
{
    tc_arena_block *block = arena->head;
    size_t at = block ? (block->used + alignment - 1) & ~(alignment - 1) : 0;

    if (!block || at > block->size || size > block->size - at) {
        if (!(block = add_block(arena, size)))
            return NULL;
        at = 0;
    }
    block->used = at + size;
    return block->bytes + at;
}

void *tc_arena_alloc(tc_arena *arena, size_t size)
{
    char *bytes = take(arena, size, alignof(max_align_t));

    return bytes ? memset(bytes, 0, size) : NULL;
}

tc_str tc_arena_str(tc_arena *arena, tc_str text)
{
    char *copy = take(arena, text.len + 1, 1);

    if (!copy)
        return TC_STR("");
    if (text.len)
        memcpy(copy, text.ptr, text.len);
    copy[text.len] = '\0';
    return (tc_str){copy, text.len};
}

const char *tc_arena_text(tc_arena *arena, const char *text)
{
    return text ? tc_arena_str(arena, tc_str_of(text)).ptr : NULL;
}

tc_str tc_arena_take(tc_arena *arena, tc_buf *text)
{
    tc_str kept = tc_arena_str(arena, tc_buf_str(text));

    arena->failed |= text->failed;
    tc_buf_free(text);
    return kept;
}

void tc_arena_reset(tc_arena *arena)
{
    tc_arena_block *kept = arena->head;

    if (!kept || kept->size > LARGEST_BLOCK) {
        tc_arena_free(arena);
        return;
    }
    arena->head = kept->next;
    tc_arena_free(arena);
    kept->next = NULL;
    kept->used = 0;
    arena->head = kept;
}

void tc_arena_free(tc_arena *arena)
{
    for (tc_arena_block *block = arena->head, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (tc_arena){0};
}
