#include "scanner/learned/network.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scanner/learned/arithmetic.h"

_Static_assert((int)TC_SCREEN_FILTERS <= TC_INNER && TC_SCREEN_SPAN * TC_SCREEN_WIDTH <= TC_INNER,
               "the screen works in the encoder's scratch space");

struct tc_network {
    float state[TC_WINDOW_TOKENS * TC_WIDTH], change[TC_WINDOW_TOKENS * TC_WIDTH];
    float wide[TC_WINDOW_TOKENS * TC_INNER];
    tc_multiplier multiplier;
    uint16_t tokens[TC_WINDOW_TOKENS];
    size_t count;
};

tc_network *tc_network_new(void)
{
    return calloc(1, sizeof(tc_network));
}

bool tc_network_failed(const tc_network *network)
{
    return network->multiplier.failed;
}

static float screen_logit(tc_network *n, const tc_screen *screen)
{
    size_t spans = n->count - TC_SCREEN_SPAN + 1;
    float strongest[TC_SCREEN_FILTERS], hidden[TC_SCREEN_HIDDEN];

    for (size_t at = 0; at < n->count; at++)
        tc_expand(n->state + at * TC_SCREEN_WIDTH, screen->words[n->tokens[at]].value,
                  screen->words[n->tokens[at]].scale, TC_SCREEN_WIDTH);
    tc_multiply(n->wide, &n->multiplier, TC_MATRIX_OF(screen->filters), n->state, spans,
                TC_SCREEN_WIDTH);
    tc_pool_positive(strongest, n->wide, spans, TC_SCREEN_FILTERS);
    tc_multiply(n->wide, &n->multiplier, TC_MATRIX_OF(screen->hidden), strongest, 1, 0);
    tc_pool_positive(hidden, n->wide, 1, TC_SCREEN_HIDDEN);
    return tc_dot(hidden, screen->head, TC_SCREEN_HIDDEN) + screen->head_bias;
}

static void embed(tc_network *n, const tc_weights *weights)
{
    for (size_t at = 0; at < n->count; at++)
        tc_expand(n->state + at * TC_WIDTH, weights->words[n->tokens[at]].value,
                  weights->words[n->tokens[at]].scale, TC_WIDTH);
    tc_add_and_normalise(n->state, (const float *)weights->positions, n->count, &weights->norm);
}

/* Takes the state through one layer of BERT, and returns what that layer's head makes of it. */
static float layer_logit(tc_network *n, const tc_layer *layer)
{
    tc_multiplier *scratch = &n->multiplier;
    float sum = 0;

    tc_multiply(n->wide, scratch, TC_MATRIX_OF(layer->attend), n->state, n->count, TC_WIDTH);
    tc_attend(n->change, n->wide, n->count);
    tc_multiply(n->wide, scratch, TC_MATRIX_OF(layer->attended), n->change, n->count, TC_WIDTH);
    tc_add_and_normalise(n->state, n->wide, n->count, &layer->attended_norm);

    tc_multiply(n->wide, scratch, TC_MATRIX_OF(layer->widen), n->state, n->count, TC_WIDTH);
    tc_gelu(n->wide, n->count * TC_INNER);
    tc_multiply(n->change, scratch, TC_MATRIX_OF(layer->narrow), n->wide, n->count, TC_INNER);
    tc_add_and_normalise(n->state, n->change, n->count, &layer->narrow_norm);

    for (size_t at = 0; at < n->count; at++)
        sum += tc_dot(n->state + at * TC_WIDTH, layer->head, TC_WIDTH);
    return sum / (float)n->count + layer->head_bias;
}

float tc_network_score(tc_network *network, const uint16_t *pieces, size_t count)
{
    const tc_weights *weights = &tc_model_weights;

    network->tokens[0] = TC_PIECE_OPEN;
    memcpy(network->tokens + 1, pieces, count * sizeof *pieces);
    network->tokens[count + 1] = TC_PIECE_CLOSE;
    network->count = count + 2;

    const float screened = screen_logit(network, &weights->screen);
    float logit = screened;

    for (size_t layer = 0; layer < TC_LAYERS; layer++) {
        if (logit < weights->floors[layer])
            return 0;
        if (layer == 0)
            embed(network, weights);
        logit = layer_logit(network, &weights->layers[layer]);
    }
    return 1 / (1 + expf(-(logit + weights->mix * screened)));
}
