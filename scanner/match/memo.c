#include "scanner/match/memo.h"

#include <stdlib.h>

#include "base/hash.h"

enum { SLOTS = 1 << 16, NOTE_BYTES = 4 << 20, LONGEST_TEXT = 64 << 10 };

/* Followed by the text. */
typedef struct {
    uint32_t text_len;
    uint16_t plan, step_count;
    tc_step steps[];
} note;

/* A text has one slot, and takes it from whichever had it. */
typedef struct {
    uint32_t tag; /* more bits of the hash, and never 0 */
    uint32_t place;
} slot;

struct tc_memo {
    slot *last;
    uint32_t last_tag;
    size_t used;
    slot slots[SLOTS];
    char *notes;
};

tc_memo *tc_memo_new(void)
{
    tc_memo *memo = calloc(1, sizeof *memo);

    if (memo && !(memo->notes = malloc(NOTE_BYTES))) {
        free(memo);
        return NULL;
    }
    return memo;
}

void tc_memo_free(tc_memo *memo)
{
    if (memo)
        free(memo->notes);
    free(memo);
}

bool tc_memo_recall(tc_plan *out, tc_memo *memo, tc_str text, uint16_t plan)
{
    uint64_t hash = tc_hash64(text) + plan;

    memo->last = &memo->slots[hash % SLOTS];
    memo->last_tag = (uint32_t)(hash >> 32) | 1;
    if (memo->last->tag != memo->last_tag)
        return false;

    note *found = (void *)(memo->notes + memo->last->place);

    if (found->plan != plan ||
        !tc_str_equal(text,
                      (tc_str){(const char *)(found->steps + found->step_count), found->text_len}))
        return false;
    *out = (tc_plan){found->steps, found->step_count};
    return true;
}

void tc_memo_tell(tc_memo *memo, tc_str text, uint16_t plan, tc_plan undecided)
{
    size_t size = sizeof(note) + undecided.count * sizeof(tc_step) + text.len;

    if (text.len > LONGEST_TEXT)
        return;
    if (memo->used + size > NOTE_BYTES) {
        memset(memo->slots, 0, sizeof memo->slots);
        memo->used = 0;
    }

    note *added = (void *)(memo->notes + memo->used);

    *added = (note){(uint32_t)text.len, plan, (uint16_t)undecided.count};
    memcpy(added->steps, undecided.steps, undecided.count * sizeof(tc_step));
    memcpy(added->steps + undecided.count, text.ptr, text.len);
    *memo->last = (slot){memo->last_tag, (uint32_t)memo->used};
    memo->used += size + -size % _Alignof(note);
}
