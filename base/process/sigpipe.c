#include "base/process/sigpipe.h"

#include <errno.h>
#include <time.h>

static sigset_t only_sigpipe(void)
{
    sigset_t set;

    sigemptyset(&set);
    sigaddset(&set, SIGPIPE);
    return set;
}

void tc_sigpipe_hold(sigset_t *before)
{
    sigset_t set = only_sigpipe();

    pthread_sigmask(SIG_BLOCK, &set, before);
}

void tc_sigpipe_release(const sigset_t *before)
{
    sigset_t set = only_sigpipe();
    int cause = errno;

    sigtimedwait(&set, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, before, NULL);
    errno = cause;
}
