/*
 * Scoring a window of word pieces. A small convolutional screen sees every window and dismisses
 * most. The rest go through the encoder, and leave it after any layer whose head finds them plain.
 */
#ifndef TC_NETWORK_H
#define TC_NETWORK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tc_network tc_network; /* one thread's scratch space */

/* NULL when memory runs out. Release it with free(). */
tc_network *tc_network_new(void);

/* From 0, for a window that was dismissed, to 1. It has from 1 to TC_WINDOW_PIECES pieces. */
float tc_network_score(tc_network *network, const uint16_t *pieces, size_t count);

/* Whether memory has ever run out, so that a score is not to be trusted. */
bool tc_network_failed(const tc_network *network);

#endif
