/* The names of money tools: of each snapshot, or one list over all of them. */
#include <stdlib.h>

#include "analyze/money/guard/file.h"
#include "analyze/money/job.h"
#include "analyze/stats/show.h"
#include "base/array.h"

static void show_names(tc_doc *doc, const tc_vocab *vocab)
{
    const tc_spread *spread = &vocab->spread;

    tc_show_snapshot_heading(doc, vocab->snapshot);
    if (spread->name_count == 0)
        tc_buf_puts(tc_doc_line(doc, 1), "no money tools");
    else
        tc_doc_table(doc, vocab->snapshot->unit == TC_UNIT_FILE
                              ? ">files|>lists|>coverage|kind|`name"
                              : ">servers|>lists|>coverage|kind|`name");
    for (size_t i = 0; i < spread->name_count; i++) {
        const tc_vocab_name *name = &spread->names[i];
        const char *kind = tc_money_kind_name(name->kind);
        double coverage = (double)name->covered / (double)spread->pair_count;

        tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), name->servers);
        tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), name->lists);
        tc_put_percent(tc_doc_cell(doc, TC_TINT_NONE), coverage);
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), kind);
        tc_buf_put(tc_doc_cell(doc, TC_TINT_NONE), name->name);
        tc_doc_row(doc, json_pack("{s:o, s:s, s:o, s:s, s:o, s:o, s:o, s:o, s:I}", "name",
                                  tc_json_string(name->name), "kind", kind, "count",
                                  tc_json_count(name->servers), "unit",
                                  tc_unit_name(vocab->snapshot->unit), "distinct_lists",
                                  tc_json_count(name->lists), "rank", tc_json_count(i + 1),
                                  "coverage", tc_share_json(coverage), "source",
                                  tc_json_text(vocab->snapshot->source), "snapshot",
                                  (json_int_t)vocab->snapshot->id));
    }
}

tc_status tc_job_names(tc_money_job *job, tc_error *err)
{
    tc_status status = TC_OK;

    tc_job_open(job, "names", "name,kind,count,unit,distinct_lists,rank,coverage,source,snapshot");
    for (tc_vocab vocab; status == TC_OK && tc_job_next(job); tc_vocab_free(&vocab))
        if ((status = tc_job_measure(&vocab, job, err)) == TC_OK)
            show_names(job->doc, &vocab);
    tc_job_close(job);
    return status;
}

typedef struct {
    tc_str name;
    tc_money_kind kind;
    size_t servers, files; /* never added together */
} union_name;

/* A server that is in more than one snapshot counts once. */
typedef struct {
    union_name *names;
    size_t count, cap;
    tc_map index, pairs;
} name_union;

static union_name *find_or_add(name_union *all, const tc_vocab_name *name)
{
    tc_map_entry *entry;
    bool added;

    if (!TC_RESERVE(all->names, all->cap, all->count + 1) ||
        !(entry = tc_map_put(&all->index, name->name, &added)))
        return NULL;
    if (added) {
        entry->value = all->count++;
        all->names[entry->value] = (union_name){.name = entry->key, .kind = name->kind};
    }
    return &all->names[entry->value];
}

static tc_status unite(name_union *all, const tc_spread *spread, tc_unit unit, tc_error *err)
{
    tc_buf key = {0};
    tc_status status;

    for (size_t server = 0; server < spread->server_count; server++) {
        size_t end = tc_spread_pairs_end(spread, server);

        for (size_t pair = spread->servers[server].first_pair; pair < end && !key.failed; pair++) {
            union_name *name = find_or_add(all, tc_spread_pair_name(spread, pair));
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
    const union_name *a = left, *b = right;

    if (a->servers != b->servers)
        return TC_COMPARE(b->servers, a->servers);
    return a->files != b->files ? TC_COMPARE(b->files, a->files) : tc_str_compare(a->name, b->name);
}

tc_status tc_job_union(tc_money_job *job, tc_error *err)
{
    name_union all = {0};
    tc_status status = TC_OK;

    for (tc_vocab vocab; status == TC_OK && tc_job_next(job); tc_vocab_free(&vocab))
        if ((status = tc_job_measure(&vocab, job, err)) == TC_OK)
            status = unite(&all, &vocab.spread, vocab.snapshot->unit, err);
    tc_sort(all.names, all.count, sizeof *all.names, commonest_first);
    /* The prose is a bare list, for any guard to read, so the job is not closed. */
    tc_job_open(job, "names", "name,kind,servers,files");
    if (all.count > 0)
        tc_buf_puts(tc_doc_line(job->doc, 0), TC_GUARD_EXACT_LINE);
    for (size_t i = 0; i < all.count; i++) {
        const union_name *name = &all.names[i];

        tc_put_guard_entry(tc_doc_line(job->doc, 0), name->name);
        tc_doc_row(job->doc,
                   json_pack("{s:o, s:s, s:o, s:o}", "name", tc_json_string(name->name), "kind",
                             tc_money_kind_name(name->kind), "servers",
                             tc_json_count(name->servers), "files", tc_json_count(name->files)));
    }
    free(all.names);
    tc_map_free(&all.index);
    tc_map_free(&all.pairs);
    return status;
}
