#include "base/process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/process/keeper.h"
#include "base/process/sigpipe.h"

enum { CHUNK = 64 * 1024, STDERR_KEPT = 4096, STOP_CHECK_MS = 100, EXIT_GRACE_MS = 5000 };
enum { INPUT, OUTPUT, ERRORS, KEEPER, CHANNELS };

struct tc_process {
    int fds[CHANNELS]; /* our ends; -1 once closed */
    pid_t keeper;      /* 0 once reaped */
    bool ended, input_lost;
    tc_process_end end;
    tc_buf errors;
    const volatile sig_atomic_t *stop;
};

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* The last entry that sets the variable which `wanted`, a "NAME=..." text, names. */
static const char *find_variable(const char *const *env, const char *wanted)
{
    size_t len = strcspn(wanted, "=") + 1;
    const char *found = NULL;

    for (; env && *env; env++)
        if (strncmp(*env, wanted, len) == 0)
            found = *env;
    return found;
}

/* The caller frees the array, whose strings are borrowed. */
static const char **merge_environment(const char *const *added)
{
    size_t count = 1;
    const char **merged;

    for (char **entry = environ; *entry; entry++)
        count++;
    for (size_t i = 0; added && added[i]; i++)
        count++;
    if (!(merged = calloc(count, sizeof *merged)))
        return NULL;
    count = 0;
    for (char **entry = environ; *entry; entry++)
        if (!find_variable(added, *entry))
            merged[count++] = *entry;
    for (size_t i = 0; added && added[i]; i++)
        if (!find_variable(added + i + 1, added[i]))
            merged[count++] = added[i];
    return merged;
}

/* execvp would search our PATH rather than the program's, and is not safe after fork. */
static tc_status find_program(tc_buf *file, const char *name, const char *const *env, tc_error *err)
{
    const char *path = find_variable(env, "PATH=");
    tc_str rest = tc_str_of(path ? path + strlen("PATH=") : "/usr/local/bin:/usr/bin:/bin");
    tc_str directory;
    struct stat info;

    if (strchr(name, '/')) {
        tc_buf_puts(file, name);
        return tc_buf_status(file, err);
    }
    while (tc_str_split(&rest, ':', &directory)) {
        tc_buf_clear(file);
        tc_buf_printf(file, "%.*s%s%s", TC_STR_ARG(directory), directory.len ? "/" : "", name);
        if (stat(tc_buf_text(file), &info) == 0 && S_ISREG(info.st_mode) &&
            access(tc_buf_text(file), X_OK) == 0)
            return tc_buf_status(file, err);
    }
    return tc_fail(err, TC_EINPUT, "cannot run %s: no such program in PATH", name);
}

static bool open_channels(tc_process *process, tc_keeper_plan *plan, bool show_stderr)
{
    int ends[2];

    for (int i = INPUT; i <= (show_stderr ? OUTPUT : ERRORS); i++) {
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        process->fds[i] = ends[i == INPUT];
        plan->streams[i] = ends[i != INPUT];
        fcntl(process->fds[i], F_SETFL, O_NONBLOCK);
    }
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    process->fds[KEEPER] = ends[0];
    plan->socket = ends[1];
    return true;
}

static bool read_report(tc_keeper_report *report, tc_process *process)
{
    ssize_t len;

    do
        len = recv(process->fds[KEEPER], report, sizeof *report, MSG_WAITALL);
    while (len < 0 && errno == EINTR);
    return len == sizeof *report;
}

static tc_status launch(tc_process *process, tc_keeper_plan *plan, bool show_stderr, tc_error *err)
{
    tc_keeper_report report;
    tc_status status = TC_OK;
    pid_t keeper = open_channels(process, plan, show_stderr) ? fork() : -1;

    if (keeper == 0)
        tc_keeper_main(plan);
    if (keeper < 0)
        status = tc_fail_errno(err, "cannot run %s", plan->argv[0]);
    for (int i = INPUT; i <= ERRORS; i++)
        close_fd(&plan->streams[i]);
    close_fd(&plan->socket);
    if (status != TC_OK)
        return status;
    process->keeper = keeper;
    if (!read_report(&report, process))
        return tc_fail(err, TC_EIO, "cannot run %s: it was killed at its start", plan->argv[0]);
    if (report.kind == TC_KEEPER_STARTED)
        return TC_OK;
    errno = report.value;
    if (report.kind == TC_KEEPER_BAD_DIRECTORY)
        tc_error_set_errno(err, "cannot run %s in %s", plan->argv[0], plan->cwd);
    else
        tc_error_set_errno(err, "cannot run %s", plan->argv[0]);
    return TC_EINPUT;
}

tc_status tc_process_start(tc_process **out, const tc_process_spec *spec, tc_error *err)
{
    tc_process *process = malloc(sizeof *process);
    const char **env = merge_environment(spec->env);
    tc_buf file = {0};
    tc_status status;

    if (process)
        *process = (tc_process){.fds = {-1, -1, -1, -1}, .stop = spec->stop};
    if (!process || !env)
        status = tc_fail_memory(err);
    else if (!spec->argv[0] || !spec->argv[0][0])
        status = tc_fail(err, TC_EINPUT, "the command is empty");
    else
        status = find_program(&file, spec->argv[0], env, err);
    if (status == TC_OK) {
        tc_keeper_plan plan = {.file = file.data,
                               .argv = (char *const *)spec->argv,
                               .envp = (char *const *)env,
                               .cwd = spec->cwd,
                               .streams = {-1, -1, -1},
                               .socket = -1};

        status = launch(process, &plan, spec->show_stderr, err);
    }
    if (status == TC_OK)
        *out = process;
    else
        tc_process_free(process);
    tc_buf_free(&file);
    free((void *)env);
    return status;
}

static ssize_t write_quietly(int fd, tc_str text)
{
    sigset_t before;
    ssize_t len;

    tc_sigpipe_hold(&before);
    len = write(fd, text.ptr, text.len);
    tc_sigpipe_release(&before);
    return len;
}

static void give_input(tc_process *process, tc_str *input)
{
    ssize_t len = process->fds[INPUT] < 0 ? 0 : write_quietly(process->fds[INPUT], *input);

    if (len < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (len <= 0) {
        process->input_lost = true;
        close_fd(&process->fds[INPUT]);
    }
    *input = tc_str_slice(*input, len > 0 ? (size_t)len : input->len, input->len);
}

/* True if bytes came. */
static bool take(tc_buf *out, int *fd)
{
    char chunk[CHUNK];
    ssize_t len = *fd < 0 ? 0 : read(*fd, chunk, sizeof chunk);

    if (len > 0)
        tc_buf_add(out, chunk, (size_t)len);
    else if (len == 0 || (errno != EAGAIN && errno != EINTR))
        close_fd(fd);
    return len > 0;
}

static void take_errors(tc_process *process)
{
    take(&process->errors, &process->fds[ERRORS]);
    if (process->errors.len > STDERR_KEPT)
        tc_buf_consume(&process->errors, process->errors.len - STDERR_KEPT);
}

static void take_end(tc_process *process)
{
    tc_keeper_report report;

    if (!read_report(&report, process) || report.kind != TC_KEEPER_ENDED)
        report.value = SIGKILL; /* as a wait status: the keeper itself was killed */
    process->ended = true;
    process->end.code = WIFEXITED(report.value) ? WEXITSTATUS(report.value) : -1;
    process->end.signal = WIFSIGNALED(report.value) ? WTERMSIG(report.value) : 0;
}

tc_status tc_process_exchange(tc_process_event *event, tc_process *process, tc_str *input,
                              tc_buf *output, int64_t deadline, tc_error *err)
{
    for (;;) {
        bool writing = input && input->len > 0;
        int64_t left = deadline - tc_clock_ms();
        struct pollfd fds[CHANNELS] = {{writing ? process->fds[INPUT] : -1, POLLOUT, 0},
                                       {process->fds[OUTPUT], POLLIN, 0},
                                       {process->fds[ERRORS], POLLIN, 0},
                                       {process->fds[KEEPER], POLLIN, 0}};

        if (process->stop && *process->stop)
            return tc_fail(err, TC_ESTOPPED, "interrupted");
        *event = left > 0 ? TC_PROCESS_PROGRESS : TC_PROCESS_TIMEOUT;
        if (left <= 0)
            return TC_OK;
        /* After an exit the pipe holds all there is, even if a descendant keeps it open. */
        if (process->ended || process->fds[OUTPUT] < 0) {
            if (!take(output, &process->fds[OUTPUT]))
                *event = TC_PROCESS_EOF;
            return tc_buf_status(output, err);
        }
        if (writing && process->fds[INPUT] < 0) {
            give_input(process, input);
            return TC_OK;
        }
        if (poll(fds, CHANNELS, left < STOP_CHECK_MS ? (int)left : STOP_CHECK_MS) < 0 &&
            errno != EINTR)
            return tc_fail_errno(err, "cannot wait for a program");
        if (fds[ERRORS].revents)
            take_errors(process);
        if (fds[KEEPER].revents)
            take_end(process);
        if (writing && fds[INPUT].revents)
            give_input(process, input);
        if ((fds[OUTPUT].revents && take(output, &process->fds[OUTPUT])) || fds[INPUT].revents)
            return tc_buf_status(output, err);
    }
}

bool tc_process_input_lost(const tc_process *process)
{
    return process->input_lost;
}

void tc_process_close_input(tc_process *process)
{
    close_fd(&process->fds[INPUT]);
}

tc_str tc_process_stderr(const tc_process *process)
{
    return tc_buf_str(&process->errors);
}

/* Keeps both pipes drained, since a program that blocks on one cannot exit. */
static void await_end(tc_process *process, int64_t deadline)
{
    tc_buf unwanted = {0};
    int64_t left;

    do {
        struct pollfd fds[CHANNELS];

        left = process->stop && *process->stop ? 0 : deadline - tc_clock_ms();
        for (int i = 0; i < CHANNELS; i++)
            fds[i] = (struct pollfd){process->fds[i], POLLIN, 0};
        poll(fds, CHANNELS, left <= 0 ? 0 : STOP_CHECK_MS);
        tc_buf_clear(&unwanted);
        take(&unwanted, &process->fds[OUTPUT]);
        take_errors(process);
        if (fds[KEEPER].revents)
            take_end(process);
    } while (!process->ended && left > 0);
    tc_buf_free(&unwanted);
}

tc_process_end tc_process_stop(tc_process *process, int64_t grace_ms)
{
    int64_t now = tc_clock_ms();

    if (!process->keeper)
        return process->end;
    tc_process_close_input(process);
    if (!process->ended)
        await_end(process, grace_ms > TC_NO_DEADLINE - now ? TC_NO_DEADLINE : now + grace_ms);
    process->end.forced = !process->ended;
    shutdown(process->fds[KEEPER], SHUT_WR);
    if (!process->ended)
        take_end(process);
    while (waitpid(process->keeper, NULL, 0) < 0 && errno == EINTR)
        continue;
    process->keeper = 0;
    take_errors(process);
    return process->end;
}

void tc_process_free(tc_process *process)
{
    if (!process)
        return;
    tc_process_stop(process, 0);
    for (int i = 0; i < CHANNELS; i++)
        close_fd(&process->fds[i]);
    tc_buf_free(&process->errors);
    free(process);
}

void tc_process_describe_end(tc_buf *out, const tc_process *process, tc_process_end end)
{
    tc_str errors = tc_str_trim(tc_process_stderr(process));
    size_t start = errors.len;

    if (end.signal)
        tc_buf_printf(out, "was ended by signal %d", end.signal);
    else
        tc_buf_printf(out, "exited with status %d", end.code);
    while (start > 0 && errors.ptr[start - 1] != '\n')
        start--;
    if (errors.len) {
        tc_buf_puts(out, ": ");
        tc_buf_put(out, tc_str_slice(errors, start, errors.len));
    }
}

static tc_status require_success(tc_process *process, const char *name, tc_error *err)
{
    tc_process_end end = tc_process_stop(process, EXIT_GRACE_MS);
    tc_buf why = {0};

    if (end.code == 0 && !end.forced)
        return TC_OK;
    tc_process_describe_end(&why, process, end);
    tc_error_set(err, "%s %s", name, tc_buf_text(&why));
    tc_buf_free(&why);
    return TC_EINPUT;
}

tc_status tc_process_capture(tc_buf *output, const tc_process_spec *spec, size_t max_bytes,
                             int64_t timeout_ms, tc_error *err)
{
    int64_t now = tc_clock_ms();
    int64_t deadline = timeout_ms > TC_NO_DEADLINE - now ? TC_NO_DEADLINE : now + timeout_ms;
    size_t start = output->len;
    tc_process_event event = TC_PROCESS_PROGRESS;
    tc_process *process = NULL;
    tc_status status = tc_process_start(&process, spec, err);

    if (status != TC_OK)
        return status;
    tc_process_close_input(process);
    while (status == TC_OK && event == TC_PROCESS_PROGRESS) {
        status = tc_process_exchange(&event, process, NULL, output, deadline, err);
        if (status == TC_OK && output->len - start > max_bytes)
            status = tc_fail(err, TC_ELIMIT, "%s wrote over %zu bytes", spec->argv[0], max_bytes);
    }
    if (status == TC_OK && event == TC_PROCESS_TIMEOUT)
        status = tc_fail(err, TC_ELIMIT, "%s did not finish within %g s", spec->argv[0],
                         (double)timeout_ms / 1000);
    if (status == TC_OK)
        status = require_success(process, spec->argv[0], err);
    tc_process_free(process);
    return status;
}
