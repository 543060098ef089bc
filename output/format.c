#include "output/format.h"

#define FORMAT(name) extern const tc_format tc_##name##_format;
#include "formats.def"
#undef FORMAT

const tc_format *const tc_formats[] = {
#define FORMAT(name) &tc_##name##_format,
#include "formats.def"
#undef FORMAT
    NULL,
};

tc_str tc_block_piece(const tc_block *block, size_t index)
{
    size_t end = index + 1 < block->count ? block->pieces[index + 1].start : block->text.len;

    return tc_str_slice(tc_buf_str(&block->text), block->pieces[index].start, end);
}

size_t tc_block_columns(tc_column out[TC_MAX_TABLE_COLUMNS], const tc_block *block)
{
    tc_str rest = tc_str_of(block->label), heading = {0};
    size_t count = 0;

    do {
        tc_column *next = &out[count++];

        tc_str_split(&rest, '|', &heading);
        next->right = tc_str_starts(heading, ">");
        next->foreign = tc_str_starts(heading, "`");
        next->heading = tc_str_slice(heading, next->right || next->foreign, heading.len);
    } while (rest.len && count < TC_MAX_TABLE_COLUMNS);
    return count;
}
