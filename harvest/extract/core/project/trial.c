/*
 * Every file is parsed in a child process before we parse it ourselves. On a few megabytes of dense
 * input tree-sitter can take a gigabyte or minutes, overflow its stack, or free a wrong address.
 * Whichever it does ends only the child, and costs only that file.
 */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harvest/extract/core/project/project.h"
#include "harvest/extract/core/syntax/lower.h"

/* The child has less stack than we do, so that what it survives we survive from any caller. */
enum { MAX_BYTES = 192 << 20, CPU_SECONDS = 10, STACK_BYTES = 2 << 20 };

/* Shared with the child. */
typedef struct {
    size_t file; /* the one being parsed; the project's count once all are */
    bool over_limit;
} progress;

typedef struct {
    size_t size;
    uintptr_t seal; /* the block's own address, inverted: what is not a block does not have it */
} block;

/* Only the child uses these: neither an allocator nor a signal handler takes a context. */
static volatile progress *report;
static size_t bytes_held;

static void stop_at_limit(int signal)
{
    (void)signal;
    report->over_limit = true;
    _exit(EXIT_FAILURE);
}

static block *released(void *memory)
{
    block *b = memory ? (block *)memory - 1 : NULL;

    if (!b)
        return NULL;
    if (b->seal != ~(uintptr_t)b)
        _exit(EXIT_FAILURE);
    b->seal = 0;
    bytes_held -= sizeof *b + b->size;
    return b;
}

static void *reallocate(void *memory, size_t size)
{
    block *b = realloc(released(memory), sizeof *b + size);

    bytes_held += sizeof *b + size;
    if (!b || bytes_held > MAX_BYTES)
        stop_at_limit(0);
    *b = (block){size, ~(uintptr_t)b};
    return b + 1;
}

static void *allocate(size_t size)
{
    return reallocate(NULL, size);
}

static void *allocate_zeroed(size_t count, size_t size)
{
    return memset(allocate(count * size), 0, count * size);
}

static void release(void *memory)
{
    free(released(memory));
}

/* A file that is not wanted for its own sake is tried alone, when something imports it. */
static bool is_tried_with(const tc_project *project, size_t first, size_t file)
{
    return file == first || (project->slots[first].wanted && project->slots[file].wanted &&
                             !project->slots[file].tried);
}

static _Noreturn void parse_all(tc_project *project, size_t first, progress *shared)
{
    tc_buf text = {0};
    TSTree *tree;

    report = shared;
    close(STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    setrlimit(RLIMIT_STACK, &(struct rlimit){STACK_BYTES, STACK_BYTES});
    (void)signal(SIGSEGV, SIG_DFL);
    (void)signal(SIGPROF, stop_at_limit);
    ts_set_allocator(allocate, allocate_zeroed, reallocate, release);
    for (size_t file = first; file < project->file_count; file++) {
        if (!is_tried_with(project, first, file) || !tc_project_text(&text, project, file))
            continue;
        report->file = file;
        setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = CPU_SECONDS}, NULL);
        if (tc_source_parse(&tree, tc_language_of(project->files[file].path), tc_buf_str(&text),
                            NULL) == TC_OK)
            ts_tree_delete(tree);
    }
    report->file = project->file_count;
    _exit(EXIT_SUCCESS);
}

void tc_project_try(tc_project *project, size_t first)
{
    progress *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    progress reached = {.file = first};
    tc_status status = TC_OK;
    pid_t child = -1;
    tc_error why;

    if (shared != MAP_FAILED) {
        *shared = reached;
        if ((child = fork()) == 0)
            parse_all(project, first, shared);
        while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
            continue;
        reached = *shared;
        munmap(shared, sizeof *shared);
    }
    if (child < 0)
        status = tc_fail_errno(&why, "cannot start a process to parse it");
    else if (reached.over_limit)
        status = tc_fail(&why, TC_ELIMIT, "not parsed within %d MiB and %d seconds",
                         MAX_BYTES >> 20, CPU_SECONDS);
    else if (reached.file < project->file_count)
        status = tc_fail(&why, TC_EINPUT, "the parser crashed on it");
    for (size_t file = first; file < reached.file; file++)
        project->slots[file].tried |= is_tried_with(project, first, file);
    if (status != TC_OK && reached.file < project->file_count)
        tc_project_fail(project, reached.file, status, &why);
}
