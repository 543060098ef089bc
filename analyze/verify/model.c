#include "analyze/verify/model.h"

#include "analyze/verify/values.h"
#include "store/verification.h"

static bool hash_exchange(tc_exchange *exchange, char hex[TC_SHA256_HEX_SIZE])
{
    bool whole = tc_digest_value(
        &exchange->hash, json_pack("[O, I]", exchange->request, (json_int_t)exchange->trial));

    tc_hex(hex, exchange->hash.bytes, TC_SHA256_SIZE);
    return whole;
}

static tc_status load_line(json_t *line, void *recorded, tc_error *err)
{
    const json_t *trial = json_object_get(line, "trial");
    tc_exchange exchange = {.trial = (size_t)json_integer_value(trial),
                            .request = json_object_get(line, "request")};
    const char *about = tc_json_get_text(line, "about");
    json_t *reply, *hypothesis = json_object_get(line, "hypothesis");
    char hex[TC_SHA256_HEX_SIZE];

    if (about && json_is_object(hypothesis))
        return json_object_set(recorded, about, hypothesis) == 0 ? TC_OK : tc_fail_memory(err);
    if (!json_is_integer(trial) || !json_is_object(exchange.request) ||
        !(reply = tc_chat_message(json_object_get(line, "reply"))))
        return tc_fail(err, TC_EINPUT,
                       "a recording's line needs \"trial\", \"request\" and \"reply\"");
    if (!hash_exchange(&exchange, hex)) {
        json_decref(reply);
        return tc_fail_memory(err);
    }
    return json_object_set_new(recorded, hex, reply) == 0 ? TC_OK : tc_fail_memory(err);
}

tc_status tc_exchanges_load(tc_exchanges *exchanges, const char *recording, tc_error *err)
{
    exchanges->recorded = json_object();
    return tc_each_object(recording, load_line, exchanges->recorded, err);
}

void tc_exchanges_free(tc_exchanges *exchanges)
{
    json_decref(exchanges->recorded);
    tc_map_free(&exchanges->exported);
}

tc_status tc_model_connect(tc_model *model, const char *endpoint, const char *key,
                           const tc_http_options *options, tc_error *err)
{
    tc_status status = tc_chat_open(&model->chat, endpoint, key, options, err);

    tc_redact_named(&model->endpoint, &model->chat.secrets, TC_STR(""),
                    tc_buf_str(&model->chat.url));
    return status == TC_OK ? tc_buf_status(&model->endpoint, err) : status;
}

void tc_model_close(tc_model *model)
{
    tc_chat_close(&model->chat);
    tc_buf_free(&model->endpoint);
}

/* A replay keeps to the endpoint that gave its first reply, so that two runs never mix. */
static tc_status look_up(json_t **out, tc_model *model, const tc_exchange *exchange, tc_error *err)
{
    tc_exchanges *all = model->exchanges;
    tc_status status = tc_exchange_get(out, &model->endpoint, all->store, exchange, err);

    if (status == TC_OK && !*out && all->replay && !model->answered) {
        tc_buf_clear(&model->endpoint);
        status = tc_exchange_get(out, &model->endpoint, all->store, exchange, err);
    }
    model->answered |= *out != NULL;
    return status == TC_OK ? tc_buf_status(&model->endpoint, err) : status;
}

static tc_status send(json_t **out, tc_error *why, tc_model *model, const tc_exchange *exchange,
                      tc_error *err)
{
    tc_exchanges *all = model->exchanges;
    tc_status status;

    if (all->replay || !model->chat.http) {
        tc_error_set(why, "no reply of %s to this request was recorded", model->name);
        return TC_OK;
    }
    if (all->sent >= all->cap) {
        tc_error_set(why, "--max-requests %zu was reached; the same command carries on", all->cap);
        return TC_OK;
    }
    all->sent++;
    if (all->progress)
        all->progress(all->context);
    status = tc_chat_ask(out, why, &model->chat, exchange->request, err);
    if (status == TC_OK && *out)
        status = tc_exchange_put(all->store, exchange, model->endpoint.data, *out, err);
    return status;
}

/* Takes over the line. */
static void record(tc_exchanges *all, const char *key, json_t *line)
{
    bool added = false;

    all->recording->failed |= !line || !tc_map_put(&all->exported, tc_str_of(key), &added);
    if (added) {
        tc_json_write(all->recording, line, TC_JSON_INERT);
        tc_buf_putc(all->recording, '\n');
    }
    json_decref(line);
}

void tc_exchanges_record_hypothesis(tc_exchanges *exchanges, const char *about, json_t *hypothesis)
{
    if (exchanges->recording)
        record(exchanges, about, json_pack("{s:s, s:O}", "about", about, "hypothesis", hypothesis));
}

tc_status tc_model_ask(json_t **out, tc_error *why, tc_model *model, tc_question question,
                       tc_error *err)
{
    tc_exchanges *all = model->exchanges;
    json_t *request = json_pack("{s:o, s:f, s:O*, s:O}", "model", tc_json_text(model->name),
                                "temperature", question.temperature, "tools",
                                json_array_size(question.tools) ? question.tools : NULL, "messages",
                                question.messages);
    tc_exchange exchange = {.trial =
                                all->recorded ? question.trial % TC_TRIALS_A_ROUND : question.trial,
                            .request = request};
    char hex[TC_SHA256_HEX_SIZE];
    json_t *reply = NULL;
    tc_status status = hash_exchange(&exchange, hex) ? TC_OK : tc_fail_memory(err);

    if (status == TC_OK && all->recorded)
        reply = json_incref(json_object_get(all->recorded, hex));
    else if (status == TC_OK)
        status = look_up(&reply, model, &exchange, err);
    all->reused += reply != NULL;
    if (status == TC_OK && !reply)
        status = send(&reply, why, model, &exchange, err);
    /* A recording knows nothing of rounds, so that it plays wherever it is taken. */
    if (status == TC_OK && reply && all->recording)
        record(all, hex,
               json_pack("{s:I, s:O, s:O}", "trial",
                         (json_int_t)(question.trial % TC_TRIALS_A_ROUND), "request", request,
                         "reply", reply));
    if (status == TC_OK)
        *out = json_incref(reply);
    json_decref(reply);
    json_decref(request);
    return status;
}
