/*
 * Running another program, with no shell in between. It gets its own process group under a keeper
 * (base/process/keeper.h), so that it and all it started end with tc_process_stop, or when we are
 * killed.
 */
#ifndef TC_PROCESS_H
#define TC_PROCESS_H

#include <signal.h>
#include <stdint.h>

#include "base/buf.h"

typedef struct tc_process tc_process;

typedef struct {
    const char *const *argv; /* ended by NULL; argv[0] is looked up in the program's PATH */
    const char *const *env;  /* NULL, or "NAME=value" ended by NULL, laid over our environment */
    const char *cwd;         /* NULL: ours */
    bool show_stderr;        /* let it write to our stderr, instead of keeping the end of it */
    const volatile sig_atomic_t *stop; /* NULL, or a flag that ends any wait with TC_ESTOPPED */
} tc_process_spec;

/* How a program ended. */
typedef struct {
    int code;    /* its exit status, or -1 after a signal */
    int signal;  /* 0 if it exited */
    bool forced; /* it was still running, and we ended it */
} tc_process_end;

#define TC_NO_DEADLINE INT64_MAX

/* TC_EINPUT when the program or the directory cannot be used. */
tc_status tc_process_start(tc_process **out, const tc_process_spec *spec, tc_error *err);

typedef enum {
    TC_PROCESS_PROGRESS, /* some input was taken or some output came */
    TC_PROCESS_EOF,      /* it closed its stdout or exited, and all its output has been read */
    TC_PROCESS_TIMEOUT,
} tc_process_event;

/*
 * Waits, at most until `deadline` on tc_clock_ms, for one step of progress: it writes from the
 * front of *input, which it shortens, and appends up to 64 KiB to `output`. Doing both at once
 * means that neither side can block the other. `input` may be NULL. If the program has closed its
 * stdin, the input is dropped and tc_process_input_lost says so.
 */
tc_status tc_process_exchange(tc_process_event *event, tc_process *process, tc_str *input,
                              tc_buf *output, int64_t deadline, tc_error *err);

bool tc_process_input_lost(const tc_process *process);
void tc_process_close_input(tc_process *process);

/* The last few KiB of its stderr, lent until the next call on the process. */
tc_str tc_process_stderr(const tc_process *process);

/*
 * Closes its stdin and gives it grace_ms to exit; then sends SIGTERM and, a second later, SIGKILL.
 * Returns once it and its descendants are gone. A second call gives the same answer.
 */
tc_process_end tc_process_stop(tc_process *process, int64_t grace_ms);

/* Stops it without grace, if that is still to do. Accepts NULL. */
void tc_process_free(tc_process *process);

/*
 * Runs a program with no input and appends its stdout. Any end but status 0 is TC_EINPUT, with the
 * last line of its stderr in the message; passing either limit is TC_ELIMIT.
 */
tc_status tc_process_capture(tc_buf *output, const tc_process_spec *spec, size_t max_bytes,
                             int64_t timeout_ms, tc_error *err);

/* Appends "exited with status 3" or "was ended by signal 9", then the last line of its stderr. */
void tc_process_describe_end(tc_buf *out, const tc_process *process, tc_process_end end);

#endif
