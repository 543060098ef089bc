/* Folding and decoding: the result is UTF-8 that hides nothing, and maps back into the original. */
#include "base/text.h"
#include "scanner/text/decode.h"
#include "scanner/text/fold.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_SPANS = 16 };

static void require_inside(tc_span span, tc_str text)
{
    REQUIRE(span.start <= span.end && span.end <= text.len);
    REQUIRE(tc_text_is_utf8(tc_str_slice(text, span.start, span.end)));
}

static void check_origins(tc_folder *folder, tc_str text, tc_str folded)
{
    size_t previous = 0;

    for (size_t at = 0; at < folded.len; at += folded.len / MOST_SPANS + 1) {
        size_t start = tc_utf8_floor(folded, at), end = start;
        tc_span origin;

        tc_utf8_next(folded, &end);
        origin = tc_fold_origin(folder, text, (tc_span){start, end});
        require_inside(origin, text);
        REQUIRE(origin.start >= previous && origin.end > origin.start);
        previous = origin.start;
    }
}

void fuzz_one(tc_str input)
{
    static tc_folder *folder;
    tc_buf repaired = {0}, scratch = {0}, decoded = {0};
    tc_str text = fuzz_text(&repaired, input), folded;

    REQUIRE(folder || (folder = tc_folder_new()));
    folded = tc_fold(&scratch, folder, text);
    REQUIRE(tc_text_is_utf8(folded));
    for (size_t at = 0; at < folded.len;)
        REQUIRE(!tc_is_invisible(tc_utf8_next(folded, &at)));
    check_origins(folder, text, folded);
    require_inside(tc_decode_payloads(&decoded, text), text);
    REQUIRE(tc_text_is_utf8(tc_buf_str(&decoded)));
    tc_buf_free(&repaired);
    tc_buf_free(&scratch);
    tc_buf_free(&decoded);
}
