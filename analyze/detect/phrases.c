#include "analyze/detect/phrases.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"

/* Every phrase is counted. Common ones come early, so only the first few hundred get examples. */
enum { LONGEST_PHRASE = 80, MOST_ILLUSTRATED = 500 };

static void put_phrase(tc_buf *out, tc_str match)
{
    match = tc_str_trim(tc_str_slice(match, 0, tc_utf8_floor(match, LONGEST_PHRASE)));
    for (size_t i = 0; i < match.len; i++) {
        unsigned char c = (unsigned char)match.ptr[i];

        if (!isspace(c))
            tc_buf_putc(out, (char)tolower(c));
        else if (i > 0 && !isspace((unsigned char)match.ptr[i - 1]))
            tc_buf_putc(out, ' ');
    }
}

/* Where the hit should be kept, or NULL if the examples so far are as good. */
static tc_phrase_example *place_for(tc_phrase *phrase, const tc_hit *hit, bool decisive)
{
    tc_str publisher = tc_publisher_of(hit->server);
    tc_phrase_example *weaker = NULL;

    for (size_t i = 0; i < phrase->example_count; i++) {
        tc_phrase_example *example = &phrase->examples[i];
        bool is_weaker = decisive && !example->decisive;

        if (tc_str_equal(publisher, tc_publisher_of(example->hit.server)))
            return is_weaker ? example : NULL;
        if (is_weaker)
            weaker = example;
    }
    if (phrase->example_count < TC_EXAMPLES_A_PHRASE)
        return &phrase->examples[phrase->example_count++];
    return weaker;
}

tc_status tc_phrases_add(tc_phrases *phrases, tc_hit hit, bool decisive, tc_error *err)
{
    tc_map_entry *entry = NULL;
    tc_phrase_example *place = NULL;
    tc_phrase *phrase;
    bool is_new = false;

    tc_buf_clear(&phrases->key);
    put_phrase(&phrases->key, tc_finding_evidence(&hit.finding));
    if (!phrases->key.failed && TC_RESERVE(phrases->items, phrases->cap, phrases->count + 1))
        entry = tc_map_put(&phrases->index, tc_buf_str(&phrases->key), &is_new);
    if (!entry)
        return tc_fail_memory(err);
    if (is_new) {
        entry->value = phrases->count++;
        phrases->items[entry->value] = (tc_phrase){.text = entry->key};
    }
    phrase = &phrases->items[entry->value];
    phrases->hits++;
    phrase->hits++;
    phrase->decisive_hits += decisive;
    if (!phrase->examples && phrases->illustrated < (decisive ? 2U : 1U) * MOST_ILLUSTRATED) {
        phrase->examples = tc_arena_alloc(&phrases->arena, TC_EXAMPLES_A_PHRASE * sizeof *place);
        phrases->illustrated++;
    }
    if (phrase->examples && (place = place_for(phrase, &hit, decisive)))
        *place = (tc_phrase_example){tc_hit_keep(hit, &phrases->arena), decisive, false};
    return phrases->arena.failed ? tc_fail_memory(err) : TC_OK;
}

static int by_weight(const void *left, const void *right)
{
    const tc_phrase *a = left, *b = right;

    if (a->decisive_hits != b->decisive_hits)
        return TC_COMPARE(b->decisive_hits, a->decisive_hits);
    return a->hits != b->hits ? TC_COMPARE(b->hits, a->hits) : tc_str_compare(a->text, b->text);
}

/* Chooses one more example of the phrase, if it has one whose publisher has room. */
static tc_status choose_one(size_t *room, tc_phrase *phrase, bool decisive, tc_map *publishers,
                            tc_error *err)
{
    for (size_t i = 0; i < phrase->example_count; i++) {
        tc_phrase_example *example = &phrase->examples[i];
        tc_map_entry *shown;

        if (example->chosen || example->decisive != decisive)
            continue;
        if (!(shown = tc_map_put(publishers, tc_publisher_of(example->hit.server), NULL)))
            return tc_fail_memory(err);
        if (shown->value < TC_EXAMPLES_A_PUBLISHER) {
            shown->value++;
            example->chosen = true;
            --*room;
            break;
        }
    }
    return TC_OK;
}

/* Moves what was chosen to an arena of its own, and lets the rest go. */
static tc_status keep_chosen(tc_phrases *phrases, tc_error *err)
{
    tc_phrases kept = {.hits = phrases->hits};

    for (size_t i = 0; !kept.arena.failed && i < phrases->count; i++) {
        const tc_phrase *phrase = &phrases->items[i];
        tc_phrase_example chosen[TC_EXAMPLES_A_PHRASE];
        tc_phrase copy = {.hits = phrase->hits, .decisive_hits = phrase->decisive_hits};

        for (size_t j = 0; j < phrase->example_count; j++)
            if (phrase->examples[j].chosen)
                chosen[copy.example_count++] =
                    (tc_phrase_example){tc_hit_keep(phrase->examples[j].hit, &kept.arena),
                                        phrase->examples[j].decisive, true};
        if (copy.example_count == 0)
            continue;
        copy.text = tc_arena_str(&kept.arena, phrase->text);
        copy.examples = tc_arena_alloc(&kept.arena, copy.example_count * sizeof *chosen);
        if (!copy.examples || !TC_RESERVE(kept.items, kept.cap, kept.count + 1)) {
            kept.arena.failed = true;
            break;
        }
        memcpy(copy.examples, chosen, copy.example_count * sizeof *chosen);
        kept.items[kept.count++] = copy;
    }
    tc_phrases_free(phrases);
    *phrases = kept;
    return kept.arena.failed ? tc_fail_memory(err) : TC_OK;
}

tc_status tc_phrases_choose(tc_phrases *phrases, size_t limit, tc_error *err)
{
    tc_map publishers = {0};
    tc_status status = TC_OK;

    tc_sort(phrases->items, phrases->count, sizeof *phrases->items, by_weight);
    /* Each round gives every phrase one more example. The first half take decisive ones. */
    for (size_t round = 0; round < 2 * TC_EXAMPLES_A_PHRASE; round++)
        for (size_t i = 0; status == TC_OK && limit > 0 && i < phrases->count; i++)
            status = choose_one(&limit, &phrases->items[i], round < TC_EXAMPLES_A_PHRASE,
                                &publishers, err);
    tc_map_free(&publishers);
    return status == TC_OK ? keep_chosen(phrases, err) : status;
}

size_t tc_phrases_left_out(const tc_phrases *phrases)
{
    size_t left_out = phrases->hits;

    for (size_t i = 0; i < phrases->count; i++)
        left_out -= phrases->items[i].example_count;
    return left_out;
}

void tc_phrases_free(tc_phrases *phrases)
{
    free(phrases->items);
    tc_map_free(&phrases->index);
    tc_buf_free(&phrases->key);
    tc_arena_free(&phrases->arena);
    *phrases = (tc_phrases){0};
}
