#include "cli/shared/label_loop.h"

#include <ctype.h>
#include <stdio.h>

#include "analyze/label/file.h"
#include "base/text.h"

/* So much text is shown on each side of the match until the reader asks for all of it. */
enum { CONTEXT_BYTES = 1000 };

#define PROMPT "t true, f false, u unsure, each with a reason; a all text, s skip, b back, q quit> "

typedef struct {
    cli_context *cli;
    const tc_label_queue *queue;
    const char *by;
    size_t at; /* in the queue */
    tc_map given;
    tc_buf answer;
    bool done;
} sitting;

/* Line breaks are kept, behind a bar, so that no text can pass for ours. */
static void show_lines(tc_doc *doc, tc_tint tint, tc_str text)
{
    const char *end;

    while (text.len && (end = memchr(text.ptr, '\n', text.len))) {
        tc_doc_mark(doc, tint, tc_str_slice(text, 0, (size_t)(end - text.ptr)));
        tc_buf_puts(tc_doc_line(doc, 1), "| ");
        text = tc_str_slice(text, (size_t)(end - text.ptr) + 1, text.len);
    }
    tc_doc_mark(doc, tint, text);
}

static void show_text(tc_doc *doc, const tc_finding *finding, bool whole)
{
    tc_str text = finding->text;
    size_t context = whole ? text.len : CONTEXT_BYTES;
    size_t from = tc_utf8_floor(text, finding->start > context ? finding->start - context : 0);
    size_t to = tc_utf8_floor(text, finding->end + context);

    tc_buf_puts(tc_doc_line(doc, 1), from > 0 ? "| …" : "| ");
    show_lines(doc, TC_TINT_FOREIGN, tc_str_slice(text, from, finding->start));
    show_lines(doc, TC_TINT_MATCH, tc_finding_evidence(finding));
    show_lines(doc, TC_TINT_FOREIGN, tc_str_slice(text, finding->end, to));
    tc_buf_puts(tc_doc_span(doc, TC_TINT_NONE), to < text.len ? "…" : "");
}

static void show_pending(const sitting *s)
{
    const tc_pending *pending = &s->queue->items[s->at];
    const tc_hit *hit = &pending->hit;
    const tc_finding *finding = &hit->finding;
    tc_doc *doc = &s->cli->doc;

    tc_doc_gap(doc);
    tc_buf_printf(tc_doc_line(doc, 0), "[%zu of %zu] ", s->at + 1, s->queue->count);
    tc_buf_printf(tc_doc_mark(doc, TC_TINT_NAME, tc_str_of(finding->code)), "  %s  %s",
                  tc_severity_name(finding->severity), finding->message);
    tc_buf_printf(tc_doc_line(doc, 1), "%s  %s  %.*s%s%.*s", hit->snapshot->label, hit->server,
                  TC_STR_ARG(finding->tool_name), finding->tool_name.len ? "  " : "",
                  TC_STR_ARG(finding->location));
    tc_buf_printf(tc_doc_line(doc, 1), "%s  %s", pending->fingerprint, hit->url ? hit->url : "");
    if (pending->copies > 1)
        tc_buf_printf(tc_doc_line(doc, 1), "The label will hold for %zu findings with this text.",
                      pending->copies);
    show_text(doc, finding, false);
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
    s->answer.failed |= raw.failed;
    tc_buf_free(&raw);
    return status == TC_OK ? tc_buf_status(&s->answer, err) : status;
}

/* The answer holds the reason, if one was given. */
static tc_status record(sitting *s, tc_verdict verdict, tc_error *err)
{
    const tc_pending *pending = &s->queue->items[s->at];
    tc_label label = {pending->fingerprint, verdict, NULL, pending->hit.finding.code, s->by};
    tc_status status = TC_OK;

    while (status == TC_OK && !s->done && s->answer.len == 0)
        status = ask(s, "reason> ", err);
    if (status != TC_OK || s->done)
        return status;
    label.reason = tc_buf_text(&s->answer);
    if (tc_label_check(&label, err) != TC_OK) {
        cli_note(s->cli, "Not recorded: %s.", err->text);
        return TC_OK;
    }
    if (!tc_map_put(&s->given, tc_str_of(label.fingerprint), NULL))
        return tc_fail_memory(err);
    s->at++;
    status = tc_label_put(s->cli->store, &label, err);
    return status == TC_OK ? tc_store_commit(s->cli->store, err) : status;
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
        show_text(&s->cli->doc, &s->queue->items[s->at].hit.finding, true);
    else if (take_word(&s->answer, "skip"))
        s->at++;
    else if (take_word(&s->answer, "back"))
        s->at -= s->at > 0;
    else
        s->done = take_word(&s->answer, "quit");
    return TC_OK;
}

tc_status cli_label_loop(cli_context *cli, const tc_label_queue *queue, const char *by,
                         tc_error *err)
{
    sitting s = {cli, queue, by};
    tc_status status = TC_OK;

    for (size_t shown = SIZE_MAX; status == TC_OK && !s.done && s.at < queue->count;) {
        if (shown != s.at)
            show_pending(&s);
        shown = s.at;
        status = take_turn(&s, err);
    }
    tc_doc_gap(&cli->doc);
    tc_buf_printf(tc_doc_line(&cli->doc, 0), "%zu labelled, %zu left", s.given.count,
                  queue->fingerprints.count - s.given.count);
    tc_map_free(&s.given);
    tc_buf_free(&s.answer);
    return status;
}
