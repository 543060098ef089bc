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
