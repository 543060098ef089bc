#include "scanner/memo.h"

#include <stdlib.h>

#include "base/array.h"

enum { MAX_MEMO_BYTES = 8 << 20, LONGEST_TEXT = 64 << 10, ENTRY_OVERHEAD = 48, NOTE_HEADER = 2 };

bool tc_memo_recall(tc_plan *out, tc_memo *memo, tc_str text, uint16_t plan)
{
    bool added;

    if (memo->bytes > MAX_MEMO_BYTES) {
        tc_map_clear(&memo->texts);
        memo->note_count = memo->bytes = 0;
    }
    memo->pending = text.len <= LONGEST_TEXT ? tc_map_put(&memo->texts, text, &added) : NULL;
    if (!memo->pending)
        return false;
    if (added)
        memo->bytes += text.len + ENTRY_OVERHEAD;
    /* A value is a place plus one, so that 0 is a text with no note yet. */
    if (memo->pending->value == 0)
        return false;

    uint16_t *note = &memo->notes[memo->pending->value - 1];

    if (note[0] != plan)
        return false;
    *out = (tc_plan){note + NOTE_HEADER, note[1]};
    memo->pending = NULL;
    return true;
}

void tc_memo_tell(tc_memo *memo, uint16_t plan, tc_plan undecided)
{
    size_t len = NOTE_HEADER + undecided.count;

    if (!memo->pending || !TC_RESERVE(memo->notes, memo->note_cap, memo->note_count + len))
        return;

    uint16_t *note = &memo->notes[memo->note_count];

    note[0] = plan;
    note[1] = (uint16_t)undecided.count;
    memcpy(note + NOTE_HEADER, undecided.rules, undecided.count * sizeof *note);
    memo->pending->value = memo->note_count + 1;
    memo->note_count += len;
    memo->bytes += len * sizeof *note;
}

void tc_memo_free(tc_memo *memo)
{
    tc_map_free(&memo->texts);
    free(memo->notes);
}
