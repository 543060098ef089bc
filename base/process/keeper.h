/*
 * The small process that stands between us and a program that base/process/process.c runs:
 *
 *   us --socket-- keeper --parent of-- program -- whatever that starts
 *
 * It adopts orphans, so even a daemon that left the process group stays within reach. When our end
 * of the socket closes, on purpose or because we were killed, it ends them all and exits.
 */
#ifndef TC_KEEPER_H
#define TC_KEEPER_H

typedef struct {
    const char *file;
    char *const *argv, *const *envp;
    const char *cwd; /* may be NULL */
    int streams[3];  /* the program's stdin, stdout and stderr; -1 keeps ours */
    int socket;
} tc_keeper_plan;

/* What comes over the socket: one of the first three, and after TC_KEEPER_STARTED, the last. */
typedef struct {
    enum {
        TC_KEEPER_STARTED,
        TC_KEEPER_BAD_DIRECTORY,
        TC_KEEPER_BAD_PROGRAM,
        TC_KEEPER_ENDED
    } kind;
    int value; /* errno, or the wait status */
} tc_keeper_report;

/* Call it straight after fork. Other threads may have held locks then, so it takes none. */
_Noreturn void tc_keeper_main(const tc_keeper_plan *plan);

#endif
