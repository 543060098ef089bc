/* tc_write_file, of base/reader.h. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/reader.h"

/* Writes everything and closes the descriptor. On failure errno says why. */
static bool write_and_close(int fd, tc_str content, bool sync)
{
    int cause = 0;

    while (content.len && !cause) {
        ssize_t written = write(fd, content.ptr, content.len);

        if (written >= 0)
            content = tc_str_slice(content, (size_t)written, content.len);
        else if (errno != EINTR)
            cause = errno;
    }
    if (!cause && sync && fsync(fd) != 0)
        cause = errno;
    if (close(fd) != 0 && !cause)
        cause = errno;
    errno = cause;
    return !cause;
}

/* `old` is the file that is replaced, whose permissions stay, or NULL. */
static bool replace(const char *path, const char *temporary, const struct stat *old, tc_str content)
{
    int fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), cause;

    if (fd < 0)
        return false;
    if (old)
        (void)fchmod(fd, old->st_mode & 0777);
    if (write_and_close(fd, content, true) && rename(temporary, path) == 0)
        return true;
    cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

tc_status tc_write_file(const char *path, tc_str content, tc_error *err)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    tc_buf temporary = {0};
    tc_status status;
    char *target;

    /* A device or a pipe, such as /dev/stdout, is written to and never replaced. */
    if (exists && !S_ISREG(old.st_mode)) {
        int fd = open(path, O_WRONLY | O_CLOEXEC);

        if (fd < 0 || !write_and_close(fd, content, false))
            return tc_fail_errno(err, "cannot write %s", path);
        return TC_OK;
    }
    if (!(target = exists ? realpath(path, NULL) : strdup(path)))
        return tc_fail_errno(err, "cannot write %s", path);
    tc_buf_printf(&temporary, "%s.%ld.tmp", target, (long)getpid());
    status = tc_buf_status(&temporary, err);
    if (status == TC_OK && !replace(target, temporary.data, exists ? &old : NULL, content))
        status = tc_fail_errno(err, "cannot write %s", path);
    tc_buf_free(&temporary);
    free(target);
    return status;
}
