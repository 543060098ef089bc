#include "analyze/money/spread.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"

const unsigned tc_cover_percents[TC_COVER_COUNT] = {50, 80, 95};

static const char too_few_lists[] = "fewer than two distinct tool lists have a money tool";

tc_status tc_spread_add_server(tc_spread *spread, const char *name, bool clone, tc_error *err)
{
    const char *copy = tc_arena_text(&spread->arena, name);

    if (spread->arena.failed ||
        !TC_RESERVE(spread->servers, spread->server_cap, spread->server_count + 1))
        return tc_fail_memory(err);
    spread->servers[spread->server_count++] = (tc_vocab_server){copy, clone, spread->pair_count};
    return TC_OK;
}

tc_status tc_spread_add_name(tc_spread *spread, tc_str name, tc_money_kind kind, tc_error *err)
{
    size_t server = spread->server_count - 1;
    tc_map_entry *entry;
    tc_vocab_name *known;
    bool added;

    if (!TC_RESERVE(spread->names, spread->name_cap, spread->name_count + 1) ||
        !TC_RESERVE(spread->pairs, spread->pair_cap, spread->pair_count + 1) ||
        !(entry = tc_map_put(&spread->index, name, &added)))
        return tc_fail_memory(err);
    if (added) {
        entry->value = spread->name_count++;
        spread->names[entry->value] =
            (tc_vocab_name){.name = entry->key, .kind = kind, .first_server = server};
    }
    known = &spread->names[entry->value];
    if (!added && known->last_server == server)
        return TC_OK;
    known->last_server = server;
    known->servers++;
    known->lists += !spread->servers[server].clone;
    spread->pairs[spread->pair_count++] = entry->value;
    return TC_OK;
}

size_t tc_spread_pairs_end(const tc_spread *spread, size_t server)
{
    return server + 1 < spread->server_count ? spread->servers[server + 1].first_pair
                                             : spread->pair_count;
}

const tc_vocab_name *tc_spread_pair_name(const tc_spread *spread, size_t pair)
{
    return &spread->names[spread->index.entries[spread->pairs[pair]].value];
}

static int commonest_first(const void *left, const void *right)
{
    const tc_vocab_name *a = left, *b = right;

    return a->servers != b->servers ? TC_COMPARE(b->servers, a->servers)
                                    : tc_str_compare(a->name, b->name);
}

static void rank_names(tc_spread *spread)
{
    size_t covered = 0;

    tc_sort(spread->names, spread->name_count, sizeof *spread->names, commonest_first);
    for (size_t i = 0; i < spread->name_count; i++) {
        tc_vocab_name *name = &spread->names[i];

        for (size_t share = 0; share < TC_COVER_COUNT; share++)
            spread->needed[share] += 100 * covered < tc_cover_percents[share] * spread->pair_count;
        name->covered = covered += name->servers;
        tc_map_find(&spread->index, name->name)->value = i;
    }
}

/*
 * A server brings its names together, so they are resampled together: each name goes with the first
 * server that has it, and each pair with its own.
 */
static tc_status rate_names(tc_spread *spread, size_t *lists_with_money, tc_error *err)
{
    tc_clusters one_server = {0}, one_list = {0}, unseen = {0};
    tc_status status = TC_OK;

    for (size_t server = 0; server < spread->server_count && status == TC_OK; server++) {
        size_t first = spread->servers[server].first_pair,
               end = tc_spread_pairs_end(spread, server);
        size_t brought = 0, alone = 0, alone_in_lists = 0;

        if (spread->servers[server].clone)
            continue;
        for (size_t pair = first; pair < end; pair++) {
            const tc_vocab_name *name = tc_spread_pair_name(spread, pair);

            brought += name->first_server == server;
            alone += name->servers == 1;
            alone_in_lists += name->lists == 1;
        }
        if ((status = tc_clusters_add(&one_server, alone, brought, err)) == TC_OK &&
            (status = tc_clusters_add(&one_list, alone_in_lists, brought, err)) == TC_OK)
            status = tc_clusters_add(&unseen, alone_in_lists, end - first, err);
    }
    *lists_with_money = unseen.count;
    spread->on_one_server = tc_rate_clustered(&one_server, "name");
    spread->on_one_list = tc_rate_clustered(&one_list, "name");
    spread->unseen = tc_rate_clustered(&unseen, "tool");
    free(one_server.items);
    free(one_list.items);
    free(unseen.items);
    return status;
}

/* Chao (1987), with the bias-corrected form when no name is in two lists, and a log-normal
 * interval. */
tc_richness tc_chao2(size_t seen, size_t in_one, size_t in_two, size_t lists)
{
    const double z = 1.959964;
    double known = (double)seen, q1 = (double)in_one, q2 = (double)in_two;
    double k = ((double)lists - 1) / (double)lists;
    double missing, variance, factor;

    if (in_two > 0) {
        double r = q1 / q2;

        missing = k * q1 * r / 2;
        variance = q2 * r * r * (k / 2 + k * k * r + k * k * r * r / 4);
    } else {
        missing = k * q1 * (q1 - 1) / 2;
        variance = missing + k * k * q1 * (pow(2 * q1 - 1, 2) - pow(q1, 3) / (known + missing)) / 4;
    }
    if (!(missing > 0))
        return (tc_richness){.refused = "too few names are on a single tool list to estimate from"};
    factor = exp(z * sqrt(log1p(variance / (missing * missing))));
    return (tc_richness){.names = known + missing,
                         .interval = {known + missing / factor, known + missing * factor}};
}

tc_status tc_spread_finish(tc_spread *spread, size_t lists, tc_error *err)
{
    size_t in_one = 0, in_two = 0, lists_with_money;
    tc_status status;

    rank_names(spread);
    if ((status = rate_names(spread, &lists_with_money, err)) != TC_OK)
        return status;
    for (size_t i = 0; i < spread->name_count; i++) {
        in_one += spread->names[i].lists == 1;
        in_two += spread->names[i].lists == 2;
    }
    if (lists_with_money < 2) {
        spread->unseen = tc_rate_refusal("%s", too_few_lists);
        spread->total = (tc_richness){.refused = too_few_lists};
    } else {
        spread->total = tc_chao2(spread->name_count, in_one, in_two, lists);
    }
    return TC_OK;
}

void tc_spread_free(tc_spread *spread)
{
    free(spread->names);
    free(spread->servers);
    free(spread->pairs);
    tc_map_free(&spread->index);
    tc_arena_free(&spread->arena);
    *spread = (tc_spread){0};
}
