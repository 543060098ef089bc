#include "scanner/learned/model.h"

#include <math.h>
#include <stdlib.h>

#include "base/hash.h"
#include "scanner/learned/language.h"
#include "scanner/learned/mask.h"
#include "scanner/learned/weights.h"
#include "scanner/text/units.h"

/* Windows overlap, so that a phrase cut by the end of one is whole in the next. */
enum { FEWEST_PIECES = 3, WINDOW_STEP = TC_WINDOW_PIECES / 2 };

void tc_model_free(tc_model *model)
{
    free(model->network);
    tc_buf_free(&model->masked);
    tc_pieces_free(&model->pieces);
}

const char *tc_model_digest(void)
{
    return tc_model_weights.digest;
}

void tc_model_prepare(tc_model *model, tc_str sentence)
{
    tc_mask_sentence(&model->masked, sentence);
    model->foreign = tc_is_foreign(tc_buf_str(&model->masked), &model->pieces);
    tc_pieces_of(&model->pieces, tc_buf_str(&model->masked));
    model->failed |= model->masked.failed || model->pieces.failed;
}

/* SHA-256, since whoever writes a description would gain by a collision. */
static tc_cache_key key_of(const uint16_t *pieces, size_t count)
{
    enum { DIGEST_BYTES = TC_SHA256_HEX_SIZE - 1 };
    char input[DIGEST_BYTES + TC_WINDOW_PIECES * sizeof *pieces];
    tc_cache_key key;

    memcpy(input, tc_model_digest(), DIGEST_BYTES);
    memcpy(input + DIGEST_BYTES, pieces, count * sizeof *pieces);

    tc_digest digest = tc_sha256((tc_str){input, DIGEST_BYTES + count * sizeof *pieces});

    memcpy(key.bytes, digest.bytes, sizeof key.bytes);
    return key;
}

static float score_window(tc_model *model, const uint16_t *pieces, size_t count)
{
    tc_cache_key key = key_of(pieces, count);
    float score = 0;

    if (tc_cache_find(&score, model->cache, key))
        return score;
    if (model->network || (model->network = tc_network_new()))
        score = tc_network_score(model->network, pieces, count);
    model->failed |= !model->network || tc_network_failed(model->network);
    if (!model->failed)
        tc_cache_add(model->cache, key, score);
    return score;
}

double tc_model_score(tc_model *model)
{
    const tc_pieces *pieces = &model->pieces;
    size_t size = pieces->count < TC_WINDOW_PIECES ? pieces->count : TC_WINDOW_PIECES;
    size_t last = pieces->count - size;

    if (size < FEWEST_PIECES)
        return 0;

    float best = score_window(model, pieces->items + last, size);

    for (size_t start = 0; start < last; start += WINDOW_STEP)
        best = fmaxf(best, score_window(model, pieces->items + start, size));
    return floor(best * 1000.0) / 1000;
}

tc_reading tc_model_read(tc_model *model, tc_str text)
{
    tc_reading reading = {0};
    tc_span sentence;

    for (tc_units it = {text, TC_SCOPE_SENTENCE}; tc_units_next(&it, &sentence);) {
        tc_model_prepare(model, tc_span_text(text, sentence));

        double score = tc_model_score(model);

        reading.foreign |= model->foreign;
        if (score > reading.score) {
            reading.score = score;
            reading.sentence = sentence;
        }
    }
    return reading;
}
