#include "analyze/money/accuracy.h"

#include <stdlib.h>

#include "analyze/money/judged.h"
#include "analyze/stats/show.h"
#include "base/array.h"
#include "base/io/reader.h"

static const size_t every_stratum = SIZE_MAX;

enum { ID_DIGITS = 16 };

/* A tool's id, which lets labels be shared without anyone's text. */
static tc_str make_id(tc_buf *id, tc_str source, tc_str server, tc_str tool)
{
    char digest[TC_SHA256_HEX_SIZE];

    tc_buf_clear(id);
    tc_buf_printf(id, "%.*s\n%.*s\n", TC_STR_ARG(source), TC_STR_ARG(server));
    tc_buf_put(id, tool);
    tc_sha256_hex(digest, tc_buf_str(id));
    tc_buf_clear(id);
    tc_buf_add(id, digest, ID_DIGITS);
    return tc_buf_str(id);
}

static tc_status read_answer(tc_money_label *label, const json_t *row, tc_error *err)
{
    tc_str answer = tc_json_get_str(row, "label"), kind = tc_json_get_str(row, "kind");

    if (tc_str_is(answer, "yes") || tc_str_is(answer, "conditional"))
        label->answer = TC_MONEY_LABEL_YES;
    else if (tc_str_is(answer, "unclear"))
        label->answer = TC_MONEY_LABEL_UNCLEAR;
    else if (!tc_str_is(answer, "no"))
        return tc_fail(err, TC_EINPUT,
                       "\"label\" must be \"yes\", \"conditional\", \"no\" or \"unclear\"");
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
    tc_str tool = tc_json_get_str(row, "tool"), id = tc_json_get_str(row, "id");
    tc_money_label label = {0};
    tc_status status;
    size_t place;

    if (source.ptr && server.ptr && tool.ptr)
        id = make_id(key, source, server, tool);
    else if (id.len != ID_DIGITS)
        return tc_fail(
            err, TC_EINPUT,
            "a label needs the strings \"source\", \"server\" and \"tool\", or an \"id\"");
    if ((status = read_answer(&label, row, err)) != TC_OK)
        return status;
    if (!TC_RESERVE(accuracy->labels, accuracy->label_cap, accuracy->label_count + 1) ||
        !number_text(&label.stratum, &accuracy->strata, tc_json_get_str(row, "stratum")) ||
        !number_text(&place, &accuracy->index, id) || key->failed)
        return tc_fail_memory(err);
    if (place == TC_MAX_MONEY_LABELS || label.stratum > TC_MAX_STRATA)
        return tc_fail(err, TC_ELIMIT, "a file may have at most %d labels in %d strata",
                       TC_MAX_MONEY_LABELS, TC_MAX_STRATA);
    if (place == accuracy->label_count)
        accuracy->labels[accuracy->label_count++] = label;
    else if (accuracy->labels[place].answer != label.answer)
        return tc_fail(err, TC_EINPUT, "an earlier line gives '%.100s' another label",
                       tool.ptr ? tool.ptr : id.ptr);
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
    tc_money_job *job;
    tc_accuracy *accuracy;
    json_t *mistakes;
    tc_buf key;
} scoring;

static tc_status score_subject(const tc_subject *subject, const tc_money_verdict *verdicts,
                               void *context, tc_error *err)
{
    scoring *run = context;
    tc_accuracy *accuracy = run->accuracy;
    tc_str source = tc_str_of(run->job->scope.snapshot->source);

    for (size_t i = 0; verdicts && i < subject->server.tool_count; i++) {
        const tc_map_entry *entry =
            tc_map_find(&accuracy->index, make_id(&run->key, source, tc_str_of(subject->name),
                                                  subject->server.tools[i].name));
        tc_money_label *label = entry ? &accuracy->labels[entry - accuracy->index.entries] : NULL;

        if (!label || label->found)
            continue;
        if (!number_text(&label->server, &accuracy->servers, tc_str_of(subject->name)))
            return tc_fail_memory(err);
        label->found = true;
        label->judged_kind = verdicts[i].kind;
        if (label->answer == (verdicts[i].moves_money ? TC_MONEY_LABEL_NO : TC_MONEY_LABEL_YES))
            run->mistakes =
                tc_json_push(run->mistakes, tc_judged_json(run->job, subject, i, &verdicts[i]));
    }
    return run->mistakes ? tc_buf_status(&run->key, err) : tc_fail_memory(err);
}

enum { PRECISION, RECALL, RIGHT_KIND, RATE_COUNT };

/* The tools of one stratum, or of all, that were found and labelled yes or no. */
typedef struct {
    size_t cells[2][2];  /* [the verdict][the label] */
    tc_cluster *servers; /* RATE_COUNT runs of one cluster a server */
    size_t server_count;
} score;

static void count_label(score *sum, const tc_money_label *label)
{
    bool said = label->judged_kind != TC_MONEY_NO_KIND, is = label->answer == TC_MONEY_LABEL_YES;
    const bool eligible[RATE_COUNT] = {said, is, said && is && label->kind != TC_MONEY_NO_KIND};
    const bool right[RATE_COUNT] = {is, said, label->kind == label->judged_kind};

    sum->cells[said][is]++;
    for (size_t i = 0; i < RATE_COUNT; i++) {
        sum->servers[i * sum->server_count + label->server].of += eligible[i];
        sum->servers[i * sum->server_count + label->server].count += eligible[i] && right[i];
    }
}

/* Shows a stratum's score, and adds it to the object. */
static json_t *with_score(json_t *object, tc_doc *doc, const tc_accuracy *accuracy, size_t stratum)
{
    static const char *const keys[] = {"precision", "recall", "right_kind"};
    static const char *const labels[] = {"precision", "recall", "right kind"};
    const size_t count = accuracy->servers.count;
    score sum = {.servers = calloc(RATE_COUNT * count + 1, sizeof *sum.servers),
                 .server_count = count};

    doc->out->failed |= !sum.servers;
    if (!sum.servers)
        return object;
    for (size_t i = 0; i < accuracy->label_count; i++) {
        const tc_money_label *label = &accuracy->labels[i];

        if (label->found && label->answer != TC_MONEY_LABEL_UNCLEAR &&
            (stratum == every_stratum || label->stratum == stratum))
            count_label(&sum, label);
    }
    object = tc_json_with(object, "true_positives", tc_json_count(sum.cells[1][1]));
    object = tc_json_with(object, "false_positives", tc_json_count(sum.cells[1][0]));
    object = tc_json_with(object, "false_negatives", tc_json_count(sum.cells[0][1]));
    object = tc_json_with(object, "true_negatives", tc_json_count(sum.cells[0][0]));
    tc_buf_put(tc_doc_heading(doc, 2), stratum == every_stratum
                                           ? TC_STR("All strata")
                                           : accuracy->strata.entries[stratum].key);
    for (size_t i = 0; i < RATE_COUNT; i++) {
        tc_clusters clusters = {0};
        tc_rate rate;

        for (const tc_cluster *one = sum.servers + i * count; one < sum.servers + (i + 1) * count;
             one++)
            doc->out->failed |= tc_clusters_add(&clusters, one->count, one->of, NULL) != TC_OK;
        rate = tc_rate_clustered(&clusters, "tool");
        tc_put_rate(tc_doc_fact(doc, labels[i]), &rate);
        object = tc_json_with(object, keys[i], tc_rate_json(&rate));
        free(clusters.items);
    }
    tc_put_counted(tc_doc_fact(doc, "rightly left"), sum.cells[0][0], "tool");
    free(sum.servers);
    return object;
}

static json_t *scores_json(tc_money_job *job, const tc_accuracy *accuracy)
{
    size_t not_found = 0, unclear = 0, count = accuracy->label_count;
    tc_buf *words = tc_doc_say(job->doc, TC_TINT_NONE);
    json_t *object, *strata = json_array();

    for (size_t i = 0; i < count; i++) {
        const tc_money_label *label = &accuracy->labels[i];

        not_found += !label->found;
        unclear += label->found && label->answer == TC_MONEY_LABEL_UNCLEAR;
    }
    if (not_found + unclear == count)
        job->end = TC_JOB_NO_DATA;
    tc_put_counted(words, count, "label");
    tc_buf_printf(words,
                  ": %zu scored, %zu unclear, %zu for tools outside the chosen snapshots or split. "
                  "The figures hold for the pool that the labels were drawn from.",
                  count - unclear - not_found, unclear, not_found);
    object = json_pack("{s:o, s:o, s:o}", "labels", tc_json_count(count), "not_found",
                       tc_json_count(not_found), "unclear", tc_json_count(unclear));
    object = with_score(object, job->doc, accuracy, every_stratum);
    for (size_t i = 1; i < accuracy->strata.count; i++)
        strata = tc_json_push(strata,
                              with_score(json_pack("{s:o}", "stratum",
                                                   tc_json_string(accuracy->strata.entries[i].key)),
                                         job->doc, accuracy, i));
    return tc_json_with(object, "strata", strata);
}

tc_status tc_job_accuracy(tc_money_job *job, tc_accuracy *accuracy, tc_error *err)
{
    scoring run = {job, accuracy, json_array()};
    tc_status status = TC_OK;
    json_t *scores, *row;
    size_t i;

    while (status == TC_OK && tc_job_next(job))
        status = tc_money_sweep(&job->scope, job->lexicon, score_subject, &run, err);
    tc_job_open(job, "mistakes", TC_JUDGED_COLUMNS ",answer");
    scores = scores_json(job, accuracy);
    if (json_array_size(run.mistakes) > 0)
        tc_buf_puts(tc_doc_heading(job->doc, 2), "Verdicts that the labels contradict");
    json_array_foreach(run.mistakes, i, row) {
        tc_show_judged(job->doc, row);
        tc_doc_row(job->doc, json_incref(row));
    }
    tc_doc_merge(job->doc, scores);
    tc_job_close(job);
    json_decref(run.mistakes);
    tc_buf_free(&run.key);
    return status;
}

void tc_accuracy_free(tc_accuracy *accuracy)
{
    free(accuracy->labels);
    tc_map_free(&accuracy->index);
    tc_map_free(&accuracy->servers);
    tc_map_free(&accuracy->strata);
}
