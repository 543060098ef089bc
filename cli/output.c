#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/escape.h"
#include "base/text.h"
#include "cli/cli.h"
#include "output/mask.h"

enum { STREAM_BYTES = 64 << 10, PROGRESS_DELAY_MS = 300, PROGRESS_EVERY_MS = 100 };
enum { NARROWEST = 60, WIDEST = 100 };

static size_t columns_of(int fd)
{
    struct winsize size;

    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : WIDEST;
}

static bool is_capable_terminal(int fd)
{
    return isatty(fd) && !tc_str_is(tc_str_of(getenv("TERM")), "dumb");
}

void cli_output_start(cli_context *cli)
{
    size_t columns = columns_of(STDOUT_FILENO);

    cli->style.color = is_capable_terminal(STDOUT_FILENO) && !tc_str_of(getenv("NO_COLOR")).len;
    cli->style.width = columns < NARROWEST ? NARROWEST : columns > WIDEST ? WIDEST : columns;
    cli->doc = (tc_doc){tc_formats[0], &cli->out, cli->style, &cli->secrets};
    cli->progress_at = tc_clock_ms() + PROGRESS_DELAY_MS;
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

/* There is nowhere to report that stderr failed. */
static void write_stderr(tc_str text)
{
    (void)fwrite(text.ptr, 1, text.len, stderr);
}

static void clear_progress(cli_context *cli)
{
    if (cli->progress_shown)
        write_stderr(TC_STR("\r\033[K"));
    cli->progress_shown = false;
}

static void write_asides(cli_context *cli)
{
    clear_progress(cli);
    write_stderr(tc_buf_str(&cli->doc.asides));
    tc_buf_clear(&cli->doc.asides);
}

static tc_status write_out(cli_context *cli, tc_error *err)
{
    tc_status status = tc_buf_status(&cli->out, err);
    tc_str text = tc_buf_str(&cli->out);

    write_asides(cli);
    if (status == TC_OK && (fwrite(text.ptr, 1, text.len, stdout) != text.len || fflush(stdout)))
        status = errno == EPIPE ? tc_fail(err, TC_EIO, "stopped: the output pipe was closed")
                                : tc_fail_errno(err, "cannot write the output");
    tc_buf_clear(&cli->out);
    return status;
}

tc_status cli_flush(cli_context *cli, tc_error *err)
{
    tc_doc_close(&cli->doc);
    return write_out(cli, err);
}

tc_status cli_stream(cli_context *cli, tc_error *err)
{
    return cli->out.len >= STREAM_BYTES ? write_out(cli, err) : tc_buf_status(&cli->out, err);
}

TC_PRINTF(3, 0)
static void put_inert(tc_buf *out, const cli_context *cli, const char *format, va_list args)
{
    tc_buf raw = {0};

    tc_buf_vprintf(&raw, format, args);
    tc_mask(raw.data, raw.len, &cli->secrets);
    tc_put_visible(out, raw.failed ? TC_STR("out of memory") : tc_buf_str(&raw));
    tc_buf_free(&raw);
}

void cli_note(cli_context *cli, const char *format, ...)
{
    tc_buf line = {0};
    va_list args;

    va_start(args, format);
    put_inert(&line, cli, format, args);
    va_end(args);
    tc_buf_putc(&line, '\n');
    if (cli->doc.block.kind == TC_BLOCK_ASIDE)
        tc_doc_close(&cli->doc);
    write_asides(cli);
    write_stderr(line.failed ? TC_STR("toolcensus: out of memory\n") : tc_buf_str(&line));
    tc_buf_free(&line);
}

void cli_progress(cli_context *cli, const char *format, ...)
{
    int64_t now = tc_clock_ms();
    tc_buf line = {0};
    va_list args;

    if (now < cli->progress_at)
        return;
    cli->progress_at = now + PROGRESS_EVERY_MS;
    if (!is_capable_terminal(STDERR_FILENO))
        return;
    tc_buf_putc(&line, '\r');
    va_start(args, format);
    put_inert(&line, cli, format, args);
    va_end(args);
    /* A line that wrapped could not be redrawn. */
    tc_buf_truncate(&line, tc_utf8_floor(tc_buf_str(&line), columns_of(STDERR_FILENO)));
    tc_buf_puts(&line, "\033[K");
    write_stderr(tc_buf_str(&line));
    cli->progress_shown = true;
    tc_buf_free(&line);
}
