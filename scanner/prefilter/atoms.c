/*
 * In \b(?:send|post)(?:s|ing)?\s+keys? a match needs "send" or "post", and "key". All three begin
 * at the edge of a word, which spares us "resend" and "monkey"; none need end at one.
 */
#include "scanner/prefilter/atoms.h"

#include <stdlib.h>
#include <strings.h>

#include "base/array.h"
#include "scanner/prefilter/outline.h"
#include "scanner/text/ascii.h"

typedef struct {
    tc_circuit *circuit;
    tc_gate_id *inputs; /* a stack: the inputs so far of each gate being made */
    size_t count, cap;
} extraction;

typedef enum { NO_BORDER, SEE_BEYOND, BORDER } border;

static border border_along(const tc_part *part, unsigned side);

/*
 * Whether a letter or digit next to this part's `side` is sure to end its word there. A part that
 * may take no text leaves the answer to whatever is beyond it.
 */
static border border_at(const tc_part *part, unsigned side)
{
    border found = BORDER;

    switch (part->kind) {
    case TC_PART_LITERAL:
        if (tc_is_alnum(part->text.ptr[side == TC_EDGE_LEFT ? 0 : part->text.len - 1]))
            return NO_BORDER;
        break;
    case TC_PART_ANYTHING:
        return NO_BORDER;
    case TC_PART_NOTHING:
    case TC_PART_NEARBY:
        return SEE_BEYOND;
    case TC_PART_SEQUENCE:
        found = border_along(side == TC_EDGE_LEFT ? part->first : part->last, side);
        break;
    case TC_PART_CHOICE:
        for (const tc_part *child = part->first; child && found != NO_BORDER; child = child->next) {
            border of_child = border_at(child, side);

            found = of_child < found ? of_child : found;
        }
        break;
    default:
        break;
    }
    return part->optional && found == BORDER ? SEE_BEYOND : found;
}

static border border_along(const tc_part *part, unsigned side)
{
    border found = SEE_BEYOND;

    for (; part && found == SEE_BEYOND; part = side == TC_EDGE_LEFT ? part->next : part->previous)
        found = border_at(part, side);
    return found;
}

/* The edges of a part of a sequence, given those of the sequence. */
static unsigned edges_within(const tc_part *part, unsigned outer)
{
    border before = border_along(part->previous, TC_EDGE_RIGHT);
    border after = border_along(part->next, TC_EDGE_LEFT);
    unsigned edges = 0;

    if (before != NO_BORDER)
        edges |= before == BORDER ? TC_EDGE_LEFT : outer & TC_EDGE_LEFT;
    if (after != NO_BORDER)
        edges |= after == BORDER ? TC_EDGE_RIGHT : outer & TC_EDGE_RIGHT;
    return edges;
}

/* Finding what nearly every text holds would cost more than it saves. */
static bool is_too_common(tc_str literal, unsigned edges)
{
    static const char *const common[] = {"the", "to", "of", "and", "in", "for", "an", "or", "is"};

    /* Vectorscan takes a literal that begins with NUL for an empty one, and refuses it. */
    if (*literal.ptr == '\0')
        return true;
    if (literal.len == 1)
        return tc_is_alnum(*literal.ptr) || tc_is_space(*literal.ptr) ||
               strchr(".,-():", *literal.ptr);
    if (literal.len == 2 && edges != (TC_EDGE_LEFT | TC_EDGE_RIGHT) &&
        tc_is_letter(literal.ptr[0]) && tc_is_letter(literal.ptr[1]))
        return true;
    for (size_t i = 0; literal.len <= 3 && i < TC_COUNT(common); i++)
        if (strlen(common[i]) == literal.len &&
            strncasecmp(common[i], literal.ptr, literal.len) == 0)
            return true;
    return false;
}

static tc_gate_id gate_of_literal(extraction *e, tc_str literal, unsigned edges)
{
    if (!tc_is_alnum(literal.ptr[0]))
        edges &= ~(unsigned)TC_EDGE_LEFT;
    if (!tc_is_alnum(literal.ptr[literal.len - 1]))
        edges &= ~(unsigned)TC_EDGE_RIGHT;
    return is_too_common(literal, edges) ? TC_GATE_ALWAYS
                                         : tc_gate_literal(e->circuit, literal, edges);
}

static tc_gate_id gate_of(extraction *e, const tc_part *part, unsigned edges);

static tc_gate_id gate_of_children(extraction *e, const tc_part *parent, unsigned edges)
{
    bool all = parent->kind == TC_PART_SEQUENCE;
    size_t base = e->count;

    for (const tc_part *child = parent->first; child; child = child->next) {
        if (all &&
            (child->optional || child->kind == TC_PART_BORDER || child->kind == TC_PART_NOTHING))
            continue;

        tc_gate_id gate = gate_of(e, child, all ? edges_within(child, edges) : edges);

        if ((!all && gate == TC_GATE_ALWAYS) || !TC_RESERVE(e->inputs, e->cap, e->count + 1)) {
            e->count = base;
            return TC_GATE_ALWAYS;
        }
        e->inputs[e->count++] = gate;
    }

    size_t count = e->count - base;

    e->count = base;
    return count ? tc_gate_at_least(e->circuit, all ? count : 1, e->inputs + base, count)
                 : TC_GATE_ALWAYS;
}

static tc_gate_id gate_of(extraction *e, const tc_part *part, unsigned edges)
{
    /* Of a repeated part we follow the first round, after which another may come at once. */
    if (part->repeated)
        edges &= TC_EDGE_LEFT;
    switch (part->kind) {
    case TC_PART_LITERAL:
        return gate_of_literal(e, part->text, edges);
    case TC_PART_NON_ASCII:
        return TC_GATE_NON_ASCII;
    case TC_PART_NEARBY:
        return gate_of(e, part->first, 0);
    case TC_PART_SEQUENCE:
    case TC_PART_CHOICE:
        return gate_of_children(e, part, edges);
    default:
        return TC_GATE_ALWAYS;
    }
}

tc_gate_id tc_pattern_gate(tc_circuit *circuit, tc_str pattern)
{
    extraction e = {.circuit = circuit};
    tc_arena arena = {0};
    const tc_part *outline = tc_outline(pattern, &arena);
    tc_gate_id gate = outline ? gate_of(&e, outline, 0) : TC_GATE_ALWAYS;

    tc_arena_free(&arena);
    free(e.inputs);
    return gate;
}
