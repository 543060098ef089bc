#include "analyze/money/accuracy.h"

#include <stdlib.h>

#include "analyze/money/sweep.h"
#include "base/array.h"
#include "base/io/reader.h"
#include "base/json/json.h"

static const size_t every_stratum = SIZE_MAX;

static tc_str make_key(tc_buf *key, tc_str source, tc_str server, tc_str tool)
{
    tc_buf_clear(key);
    tc_buf_printf(key, "%zu %zu ", source.len, server.len);
    tc_buf_put(key, source);
    tc_buf_put(key, server);
    tc_buf_put(key, tool);
    return tc_buf_str(key);
}

static tc_status read_answer(tc_money_label *label, const json_t *row, tc_error *err)
{
    tc_str answer = tc_json_get_str(row, "label"), kind = tc_json_get_str(row, "kind");

    if (tc_str_is(answer, "yes"))
        label->answer = TC_MONEY_LABEL_YES;
    else if (tc_str_is(answer, "unclear"))
        label->answer = TC_MONEY_LABEL_UNCLEAR;
    else if (!tc_str_is(answer, "no"))
        return tc_fail(err, TC_EINPUT, "\"label\" must be \"yes\", \"no\" or \"unclear\"");
    for (tc_money_kind each = TC_MONEY_PAYMENT; each <= TC_MONEY_PURCHASE; each++)
        if (tc_str_is(kind, tc_money_kind_name(each)))
            label->kind = each;
    if (kind.len > 0 && label->kind == TC_MONEY_NO_KIND)
        return tc_fail(err, TC_EINPUT,
                       "\"kind\" must be payment, refund, transfer, trade, defi or purchase");
    return TC_OK;
}

/* Sets *place to the text's place in the map, in order of arrival. */
static bool number_text(size_t *place, tc_map *map, tc_str text)
{
    const tc_map_entry *entry = tc_map_put(map, text, NULL);

    if (entry)
        *place = (size_t)(entry - map->entries);
    return entry != NULL;
}

static tc_status add_label(tc_accuracy *accuracy, const json_t *row, tc_buf *key, tc_error *err)
{
    tc_str source = tc_json_get_str(row, "source"), server = tc_json_get_str(row, "server");
    tc_str tool = tc_json_get_str(row, "tool");
    tc_money_label label = {0};
    tc_status status;
    size_t place;

    if (!source.ptr || !server.ptr || !tool.ptr)
        return tc_fail(err, TC_EINPUT,
                       "a label needs the strings \"source\", \"server\" and \"tool\"");
    if ((status = read_answer(&label, row, err)) != TC_OK)
        return status;
    if (!TC_RESERVE(accuracy->labels, accuracy->label_cap, accuracy->label_count + 1) ||
        !number_text(&label.server, &accuracy->servers, server) ||
        !number_text(&label.stratum, &accuracy->strata, tc_json_get_str(row, "stratum")) ||
        !number_text(&place, &accuracy->index, make_key(key, source, server, tool)) || key->failed)
        return tc_fail_memory(err);
    if (place == TC_MAX_MONEY_LABELS || label.stratum > TC_MAX_STRATA)
        return tc_fail(err, TC_ELIMIT, "a file may have at most %d labels in %d strata",
                       TC_MAX_MONEY_LABELS, TC_MAX_STRATA);
    if (place == accuracy->label_count)
        accuracy->labels[accuracy->label_count++] = label;
    else if (accuracy->labels[place].answer != label.answer)
        return tc_fail(err, TC_EINPUT, "an earlier line gives '%.100s' another label", tool.ptr);
    return TC_OK;
}

tc_status tc_accuracy_read(tc_accuracy *accuracy, const char *path, tc_error *err)
{
    tc_reader *reader = NULL;
    tc_buf key = {0};
    tc_str line;
    tc_status status = tc_map_put(&accuracy->strata, TC_STR(""), NULL)
                           ? tc_reader_open(&reader, path, err)
                           : tc_fail_memory(err);

    while (status == TC_OK && (status = tc_reader_line(reader, &line, err)) == TC_OK && line.ptr) {
        json_t *row = NULL;

        if (tc_str_trim(line).len == 0)
            continue;
        if ((status = tc_json_parse(&row, line, 0, NULL, err)) == TC_OK)
            status = add_label(accuracy, row, &key, err);
        else
            tc_error_prefix(err, "each line must be one JSON object");
        if (status != TC_OK)
            tc_error_prefix(err, "%s:%zu", tc_reader_name(reader), tc_reader_line_number(reader));
        json_decref(row);
    }
    if (status == TC_OK && accuracy->label_count == 0)
        status = tc_fail(err, TC_EINPUT, "%s: there are no labels", tc_reader_name(reader));
    tc_reader_close(reader);
    tc_buf_free(&key);
    return status;
}

typedef struct {
    tc_accuracy *accuracy;
    const char *source;
    tc_buf key;
} scoring;

static tc_status score_subject(const tc_subject *subject, const tc_money_verdict *verdicts,
                               void *context, tc_error *err)
{
    scoring *run = context;
    tc_accuracy *accuracy = run->accuracy;
    tc_status status = TC_OK;

    for (size_t i = 0; verdicts && i < subject->server.tool_count && status == TC_OK; i++) {
        const tc_map_entry *entry = tc_map_find(
            &accuracy->index, make_key(&run->key, tc_str_of(run->source), tc_str_of(subject->name),
                                       subject->server.tools[i].name));
        tc_money_label *label = entry ? &accuracy->labels[entry - accuracy->index.entries] : NULL;

        if (!label || label->found)
            continue;
        label->found = true;
        label->judged_kind = verdicts[i].kind;
        if (label->answer == (verdicts[i].moves_money ? TC_MONEY_LABEL_NO : TC_MONEY_LABEL_YES))
            status = tc_judged_add(&accuracy->mistakes, run->source, subject, i, &verdicts[i], err);
    }
    return status == TC_OK ? tc_buf_status(&run->key, err) : status;
}

tc_status tc_accuracy_add(tc_accuracy *accuracy, const tc_scope *scope, const tc_lexicon *lexicon,
                          tc_error *err)
{
    scoring run = {.accuracy = accuracy, .source = scope->snapshot->source};
    tc_status status = tc_money_sweep(scope, lexicon, score_subject, &run, err);

    tc_buf_free(&run.key);
    return status;
}

enum { PRECISION, RECALL, RIGHT_KIND, RATE_COUNT };

/* `servers` has RATE_COUNT runs of one cluster a server. */
static void count_label(tc_money_score *score, tc_cluster *servers, size_t server_count,
                        const tc_money_label *label)
{
    bool said = label->judged_kind != TC_MONEY_NO_KIND, is = label->answer == TC_MONEY_LABEL_YES;
    const bool eligible[RATE_COUNT] = {said, is, said && is && label->kind != TC_MONEY_NO_KIND};
    const bool right[RATE_COUNT] = {is, said, label->kind == label->judged_kind};

    score->true_positives += said && is;
    score->false_positives += said && !is;
    score->false_negatives += !said && is;
    score->true_negatives += !said && !is;
    for (size_t i = 0; i < RATE_COUNT; i++) {
        servers[i * server_count + label->server].of += eligible[i];
        servers[i * server_count + label->server].count += eligible[i] && right[i];
    }
}

static tc_status make_score(tc_money_score *score, const tc_accuracy *accuracy, size_t stratum,
                            tc_error *err)
{
    tc_rate *const rates[RATE_COUNT] = {&score->precision, &score->recall, &score->right_kind};
    size_t count = accuracy->servers.count;
    tc_cluster *servers = calloc(RATE_COUNT * count, sizeof *servers);
    tc_status status = TC_OK;

    if (!servers)
        return tc_fail_memory(err);
    for (size_t i = 0; i < accuracy->label_count; i++) {
        const tc_money_label *label = &accuracy->labels[i];

        if (label->found && label->answer != TC_MONEY_LABEL_UNCLEAR &&
            (stratum == every_stratum || label->stratum == stratum))
            count_label(score, servers, count, label);
    }
    for (size_t i = 0; i < RATE_COUNT; i++) {
        tc_clusters clusters = {0};

        for (const tc_cluster *one = servers + i * count;
             one < servers + (i + 1) * count && status == TC_OK; one++)
            status = tc_clusters_add(&clusters, one->count, one->of, err);
        *rates[i] = tc_rate_clustered(&clusters, "tool");
        free(clusters.items);
    }
    free(servers);
    return status;
}

tc_status tc_accuracy_finish(tc_accuracy *accuracy, tc_error *err)
{
    tc_status status = make_score(&accuracy->overall, accuracy, every_stratum, err);

    for (size_t i = 0; i < accuracy->label_count; i++) {
        const tc_money_label *label = &accuracy->labels[i];

        accuracy->not_found += !label->found;
        accuracy->unclear += label->found && label->answer == TC_MONEY_LABEL_UNCLEAR;
    }
    accuracy->by_stratum = calloc(accuracy->strata.count, sizeof *accuracy->by_stratum);
    if (!accuracy->by_stratum)
        return tc_fail_memory(err);
    for (size_t i = 1; i < accuracy->strata.count && status == TC_OK; i++) {
        tc_money_score *score = &accuracy->by_stratum[accuracy->stratum_count++];

        score->stratum = accuracy->strata.entries[i].key.ptr;
        status = make_score(score, accuracy, i, err);
    }
    return status;
}

void tc_accuracy_free(tc_accuracy *accuracy)
{
    free(accuracy->labels);
    free(accuracy->by_stratum);
    tc_map_free(&accuracy->index);
    tc_map_free(&accuracy->servers);
    tc_map_free(&accuracy->strata);
    tc_judged_free(&accuracy->mistakes);
}
