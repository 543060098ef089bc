#include "base/process/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STEP_MS = 10, TERM_STEPS = 100, KILL_STEPS = 300, FALLBACK_MAX_FD = 4096 };

static void report(int socket, tc_keeper_report message)
{
    (void)send(socket, &message, sizeof message, MSG_NOSIGNAL);
}

static _Noreturn void become_program(const tc_keeper_plan *plan, int failure_pipe)
{
    tc_keeper_report failure = {TC_KEEPER_BAD_DIRECTORY, 0};
    sigset_t none;

    setpgid(0, 0);
    for (int number = 1; number < NSIG; number++)
        (void)signal(number, SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int fd = 0; fd < 3; fd++)
        if (plan->streams[fd] >= 0)
            dup2(plan->streams[fd], fd);
    if (!plan->cwd || chdir(plan->cwd) == 0) {
        failure.kind = TC_KEEPER_BAD_PROGRAM;
        execve(plan->file, plan->argv, plan->envp);
    }
    failure.value = errno;
    _exit(write(failure_pipe, &failure, sizeof failure) < 0 ? 126 : 127);
}

static pid_t start_program(const tc_keeper_plan *plan)
{
    tc_keeper_report message = {TC_KEEPER_STARTED, 0};
    int failure_pipe[2];
    pid_t program = pipe2(failure_pipe, O_CLOEXEC) == 0 ? fork() : -1;

    if (program == 0)
        become_program(plan, failure_pipe[1]);
    if (program > 0)
        close(failure_pipe[1]); /* so a successful exec reads as the end of the pipe */
    if (program < 0 || read(failure_pipe[0], &message, sizeof message) < 0)
        message = (tc_keeper_report){TC_KEEPER_BAD_PROGRAM, errno};
    report(plan->socket, message);
    return program;
}

/* A copy of our pipes, sockets or locks held here would keep them open for their other users. */
static void keep_only_as_stdin(int fd)
{
    dup2(fd, STDIN_FILENO);
    if (close_range(1, ~0U, 0) != 0)
        for (int other = 1; other < FALLBACK_MAX_FD; other++)
            close(other);
}

/* Collects the dead, and sets *program to 0 once it is among them. False when no child is left. */
static bool reap(pid_t *program)
{
    int status;
    pid_t pid;

    while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
        if (pid == *program) {
            report(STDIN_FILENO, (tc_keeper_report){TC_KEEPER_ENDED, status});
            *program = 0;
        }
    }
    return pid == 0;
}

/* An unreaped child keeps its number, so neither it nor a group of that number is a stranger's. */
static void signal_family(pid_t child, int number)
{
    if (child > 0 && kill(-child, number) != 0)
        kill(child, number);
}

static void signal_children(pid_t program, int number)
{
    char list[4096];
    int fd = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
    ssize_t len = fd < 0 ? 0 : read(fd, list, sizeof list);
    pid_t child = 0;

    signal_family(program, number);
    for (ssize_t i = 0; i < len; i++) {
        if (list[i] != ' ') {
            child = child * 10 + (list[i] - '0');
            continue;
        }
        if (child != program)
            signal_family(child, number);
        child = 0;
    }
    if (fd >= 0)
        close(fd);
}

static void end_everything(pid_t program, pid_t group)
{
    /* While we have children, a living member keeps the group's number from being used again. */
    for (int step = 0; step < TERM_STEPS + KILL_STEPS && reap(&program); step++) {
        if (step == 0 || step >= TERM_STEPS) {
            int number = step == 0 ? SIGTERM : SIGKILL;
            siginfo_t member;

            if (!program && waitid(P_PGID, (id_t)group, &member, WEXITED | WNOHANG | WNOWAIT) == 0)
                kill(-group, number);
            signal_children(program, number);
        }
        poll(NULL, 0, STEP_MS);
    }
}

_Noreturn void tc_keeper_main(const tc_keeper_plan *plan)
{
    struct pollfd watched[] = {{STDIN_FILENO, POLLIN, 0}, {-1, POLLIN, 0}};
    struct signalfd_siginfo info;
    sigset_t signals;
    pid_t program;
    pid_t group;

    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    (void)signal(SIGCHLD, SIG_DFL);
    setpgid(0, 0); /* out of reach of a signal sent to our parent's whole group */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if ((group = program = start_program(plan)) < 0)
        _exit(1);
    keep_only_as_stdin(plan->socket);

    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    watched[1].fd = signalfd(-1, &signals, SFD_NONBLOCK);
    while (reap(&program) && !watched[0].revents) {
        poll(watched, 2, watched[1].fd < 0 ? STEP_MS : -1);
        while (read(watched[1].fd, &info, sizeof info) > 0)
            continue;
    }
    end_everything(program, group);
    _exit(0);
}
