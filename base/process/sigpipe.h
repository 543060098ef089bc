/* Writing to a pipe or socket that may be closed, whatever the program does with SIGPIPE. */
#ifndef TC_SIGPIPE_H
#define TC_SIGPIPE_H

#include <signal.h>

/* Between the two calls, such a write on this thread only fails with EPIPE. errno is kept. */
void tc_sigpipe_hold(sigset_t *before);
void tc_sigpipe_release(const sigset_t *before);

#endif
