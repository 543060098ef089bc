#include "base/io/write_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buf.h"

enum { MAX_LINKS = 40, MAX_LEFTOVERS = 1000 };

/* Writes everything and closes the descriptor. Here and below, errno explains a failure. */
static bool write_and_close(int fd, tc_str content, bool sync)
{
    int cause = 0;

    if (fd < 0)
        return false;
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

/* With `>>log`, /dev/stdout is a regular file, and replacing it would lose the log. */
static int own_stream(const struct stat *file)
{
    struct stat stream;

    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (fstat(fd, &stream) == 0 && stream.st_dev == file->st_dev &&
            stream.st_ino == file->st_ino)
            return fd;
    return -1;
}

/* The length of a path's folder, with its slash. */
static size_t folder_len(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(tc_buf *path)
{
    char link[PATH_MAX];

    for (int i = 0; i < MAX_LINKS && !path->failed; i++) {
        ssize_t len = readlink(tc_buf_text(path), link, sizeof link);

        if (len <= 0)
            return true;
        tc_buf_truncate(path, link[0] == '/' ? 0 : folder_len(tc_buf_text(path)));
        tc_buf_add(path, link, (size_t)len);
    }
    errno = path->failed ? ENOMEM : ELOOP;
    return false;
}

/* Creates a file beside `path`, stepping over those of other writers and of killed ones. */
static int create_beside(tc_buf *name, const char *path, mode_t mode)
{
    int fd = -1;

    errno = EEXIST;
    for (int i = 0; fd < 0 && errno == EEXIST && i < MAX_LEFTOVERS; i++) {
        tc_buf_clear(name);
        tc_buf_add(name, path, folder_len(path));
        tc_buf_printf(name, ".toolcensus-%ld-%d.tmp", (long)getpid(), i);
        if (name->failed)
            errno = ENOMEM;
        else
            fd = open(name->data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    }
    return fd;
}

/* `old` is the file that is replaced, or NULL. */
static bool replace(tc_buf *temporary, const char *path, const struct stat *old, tc_str content)
{
    int fd = create_beside(temporary, path, old ? 0600 : 0666), cause;

    if (fd < 0)
        return false;
    if (old)
        (void)fchmod(fd, old->st_mode & 0777);
    if (write_and_close(fd, content, true) && rename(tc_buf_text(temporary), path) == 0)
        return true;
    cause = errno;
    unlink(tc_buf_text(temporary));
    errno = cause;
    return false;
}

tc_status tc_write_file(const char *path, tc_str content, tc_error *err)
{
    struct stat old;
    bool exists = stat(path, &old) == 0, written;
    int stream = exists ? own_stream(&old) : -1;
    tc_buf target = {0}, temporary = {0};
    tc_status status;

    tc_buf_puts(&target, path);
    if (stream >= 0)
        written = write_and_close(fcntl(stream, F_DUPFD_CLOEXEC, 0), content, false);
    else if (exists && !S_ISREG(old.st_mode))
        written = write_and_close(open(path, O_WRONLY | O_CLOEXEC), content, false);
    else
        written = (!exists || eaccess(path, W_OK) == 0) && follow_links(&target) &&
                  replace(&temporary, tc_buf_text(&target), exists ? &old : NULL, content);
    status = written ? TC_OK : tc_fail_errno(err, "cannot write %s", path);
    tc_buf_free(&target);
    tc_buf_free(&temporary);
    return status;
}
