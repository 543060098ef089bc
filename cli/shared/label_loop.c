#include "cli/shared/label.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "analyze/label/file.h"
#include "analyze/label/show.h"
#include "base/text.h"

#define PROMPT "t true, f false, u unsure, each with a reason; a all text, s skip, b back, q quit> "

typedef struct {
    cli_context *cli;
    const tc_label_queue *queue;
    const char *by;
    size_t at; /* in the queue */
    struct {
        bool given, is_true;
    } * verdicts; /* one an item */
    bool seen_in_full;
    tc_buf answer;
    bool done;
} sitting;

/* Whether an earlier verdict has settled what this one could tell. */
static bool is_moot(const sitting *s, size_t at)
{
    const tc_pending *items = s->queue->items;

    for (size_t i = at; items[at].lot && i-- > 0;)
        if (items[i].lot == items[at].lot && s->verdicts[i].is_true)
            return true;
    return false;
}

static void step_on(sitting *s)
{
    do
        s->at++;
    while (s->at < s->queue->count && is_moot(s, s->at));
}

static void step_back(sitting *s)
{
    do
        s->at -= s->at > 0;
    while (is_moot(s, s->at));
}

static tc_status show(sitting *s, bool in_full, tc_error *err)
{
    const tc_pending *pending = &s->queue->items[s->at];
    tc_doc *doc = &s->cli->doc;

    s->seen_in_full = in_full || pending->hit.finding.text.len <= TC_LONGEST_SHOWN;
    tc_doc_gap(doc);
    tc_buf_printf(tc_doc_line(doc, 0), "[%zu of %zu]", s->at + 1, s->queue->count);
    return tc_show_pending(doc, s->cli->store, pending, in_full, err);
}

/* base/io/reader.h fills its buffer before it gives a line, which a keyboard would wait on for
 * ever.
 */
static tc_status ask(sitting *s, const char *prompt, tc_error *err)
{
    tc_buf raw = {0};
    tc_status status;
    int c = EOF;

    tc_doc_close(&s->cli->doc);
    tc_buf_puts(&s->cli->out, prompt);
    status = cli_flush(s->cli, err);
    while (status == TC_OK && (c = getchar()) != EOF && c != '\n')
        if (c != '\0' && raw.len <= 2 * TC_MAX_LABEL_TEXT_BYTES)
            tc_buf_putc(&raw, (char)c);
    s->done = c == EOF && raw.len == 0;
    tc_buf_clear(&s->answer);
    tc_text_repair(&s->answer, tc_str_trim(tc_buf_str(&raw)));
    tc_buf_free_into(&raw, &s->answer);
    return status == TC_OK ? tc_buf_status(&s->answer, err) : status;
}

/* The answer holds the reason, if one was given. */
static tc_status record(sitting *s, tc_verdict verdict, tc_error *err)
{
    const tc_pending *pending = &s->queue->items[s->at];
    tc_label label = {pending->fingerprint, verdict, NULL, pending->hit.finding.code, s->by};
    tc_status status = TC_OK;

    if (verdict == TC_VERDICT_FALSE && !s->seen_in_full) {
        cli_note(s->cli,
                 "Not recorded: the label would clear all of the text, so see it first with a.");
        return TC_OK;
    }
    while (status == TC_OK && !s->done && s->answer.len == 0)
        status = ask(s, "reason> ", err);
    if (status != TC_OK || s->done)
        return status;
    label.reason = tc_buf_text(&s->answer);
    if (tc_label_check(&label, err) != TC_OK) {
        cli_note(s->cli, "Not recorded: %s.", err->text);
        return TC_OK;
    }
    s->verdicts[s->at].given = true;
    s->verdicts[s->at].is_true = verdict == TC_VERDICT_TRUE;
    step_on(s);
    return tc_label_record(s->cli->store, label, err);
}

/* Whether the answer begins with this word or its first letter, which is then taken off. */
static bool take_word(tc_buf *answer, const char *word)
{
    const char *text = tc_buf_text(answer);
    size_t len = strcspn(text, " \t");

    if (len != 1 && len != strlen(word))
        return false;
    for (size_t i = 0; i < len; i++)
        if (tolower((unsigned char)text[i]) != word[i])
            return false;
    tc_buf_consume(answer, len + strspn(text + len, " \t"));
    return true;
}

static tc_status take_turn(sitting *s, tc_error *err)
{
    tc_status status = ask(s, PROMPT, err);

    if (status != TC_OK || s->done)
        return status;
    for (tc_verdict verdict = TC_VERDICT_TRUE; verdict <= TC_VERDICT_UNSURE; verdict++)
        if (take_word(&s->answer, tc_verdict_name(verdict)))
            return record(s, verdict, err);
    if (take_word(&s->answer, "all"))
        return show(s, true, err);
    if (take_word(&s->answer, "skip"))
        step_on(s);
    else if (take_word(&s->answer, "back"))
        step_back(s);
    else
        s->done = take_word(&s->answer, "quit");
    return TC_OK;
}

tc_status cli_label_loop(cli_context *cli, const tc_label_queue *queue, const char *by,
                         tc_error *err)
{
    sitting s = {cli, queue, by, .verdicts = calloc(queue->count + 1, sizeof *s.verdicts)};
    size_t given = 0, moot = 0;
    tc_status status = TC_OK;

    if (!s.verdicts)
        return tc_fail_memory(err);
    for (size_t shown = SIZE_MAX; status == TC_OK && !s.done && s.at < queue->count;) {
        if (shown != s.at)
            status = show(&s, false, err);
        shown = s.at;
        if (status == TC_OK)
            status = take_turn(&s, err);
    }
    for (size_t i = 0; i < queue->count; i++) {
        given += s.verdicts[i].given;
        moot += !s.verdicts[i].given && is_moot(&s, i);
    }
    tc_doc_gap(&cli->doc);
    tc_buf_printf(tc_doc_line(&cli->doc, 0), "%zu labelled, %zu left", given,
                  queue->fingerprints.count - given - moot);
    free(s.verdicts);
    tc_buf_free(&s.answer);
    return status;
}
