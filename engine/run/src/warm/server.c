/* Linked into a program, this makes it a server of warm runs if CROSSCHECK_WARM is set. It forks
 * before any of the program's own code, so each copy starts as a fresh process does. warm.rs has
 * the protocol. Contest programs define `read` and the like, so the system is called by number. */

#include <fcntl.h>
#include <signal.h>
#include <sys/syscall.h>

long syscall(long number, ...);
char *getenv(const char *name);

enum { REQUESTS = 200, REPLIES = 201, MOST_BYTES = 4096 };

static char arguments[MOST_BYTES];

static int receive(void *buffer, long length) {
    for (long done = 0, more; done < length; done += more) {
        more = syscall(SYS_read, REQUESTS, (char *)buffer + done, length - done);
        if (more <= 0) return 0;
    }
    return 1;
}

static void redirect(int stream, const char *name, int flags) {
    long file = syscall(SYS_openat, AT_FDCWD, name, flags);
    syscall(SYS_dup3, file, stream, 0);
    syscall(SYS_close, file);
}

__attribute__((constructor(101))) static void serve(int count, char **words) {
    if (!getenv("CROSSCHECK_WARM")) return;
    syscall(SYS_dup3, 0, REQUESTS, O_CLOEXEC);
    syscall(SYS_dup3, 1, REPLIES, O_CLOEXEC);
    redirect(0, "input.txt", O_RDONLY);
    redirect(1, ".stdout", O_WRONLY);
    redirect(2, ".stderr", O_WRONLY);

    int length;
    while (receive(&length, sizeof length) && length < MOST_BYTES && receive(arguments, length)) {
        char *word = arguments;
        for (int place = 1; place < count; place++) {
            words[place] = word;
            while (*word++) continue;
        }
        for (int stream = 0; stream < 3; stream++) syscall(SYS_lseek, stream, 0L, SEEK_SET);

        long copy = syscall(SYS_clone, (long)SIGCHLD, 0L, 0L, 0L, 0L);
        if (copy == 0) return;
        int status = 0;
        if (copy < 0 || syscall(SYS_wait4, copy, &status, 0, 0L) != copy) break;
        int reply[3] = {
            status & 0x7f ? -1 : status >> 8,
            (int)syscall(SYS_lseek, 1, 0L, SEEK_CUR),
            (int)syscall(SYS_lseek, 2, 0L, SEEK_CUR),
        };
        syscall(SYS_write, REPLIES, reply, sizeof reply);
    }
    syscall(SYS_exit_group, 0);
}
