#include "analyze/money/name_union.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/buf.h"

static tc_union_name *find_or_add(tc_name_union *all, const tc_vocab_name *name)
{
    tc_map_entry *entry;
    bool added;

    if (!TC_RESERVE(all->names, all->cap, all->count + 1) ||
        !(entry = tc_map_put(&all->index, name->name, &added)))
        return NULL;
    if (added) {
        entry->value = all->count++;
        all->names[entry->value] = (tc_union_name){.name = entry->key, .kind = name->kind};
    }
    return &all->names[entry->value];
}

tc_status tc_name_union_add(tc_name_union *all, const tc_spread *spread, tc_unit unit,
                            tc_error *err)
{
    tc_buf key = {0};
    tc_status status;

    for (size_t server = 0; server < spread->server_count; server++) {
        size_t end = tc_spread_pairs_end(spread, server);

        for (size_t pair = spread->servers[server].first_pair; pair < end && !key.failed; pair++) {
            tc_union_name *name = find_or_add(all, tc_spread_pair_name(spread, pair));
            bool added;

            tc_buf_clear(&key);
            tc_buf_printf(&key, "%d %td %s", (int)unit, name ? name - all->names : 0,
                          spread->servers[server].name);
            if (!name || !tc_map_put(&all->pairs, tc_buf_str(&key), &added))
                key.failed = true;
            else
                *(unit == TC_UNIT_FILE ? &name->files : &name->servers) += added;
        }
    }
    status = tc_buf_status(&key, err);
    tc_buf_free(&key);
    return status;
}

static int commonest_first(const void *left, const void *right)
{
    const tc_union_name *a = left, *b = right;

    if (a->servers != b->servers)
        return TC_COMPARE(b->servers, a->servers);
    return a->files != b->files ? TC_COMPARE(b->files, a->files) : tc_str_compare(a->name, b->name);
}

void tc_name_union_rank(tc_name_union *all)
{
    tc_sort(all->names, all->count, sizeof *all->names, commonest_first);
}

void tc_name_union_free(tc_name_union *all)
{
    free(all->names);
    tc_map_free(&all->index);
    tc_map_free(&all->pairs);
    *all = (tc_name_union){0};
}
