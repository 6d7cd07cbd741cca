/* Preloaded into a process, keeps a copy of each file and of each folder's names as they were at their latest sync.
 * That is all that a disk promises to have after a loss of power. power_loss.rs puts it back.
 *
 * The copies go to the folder $SYNCED, each named by its file's inode and time of birth. While a file `ignore` is there,
 * a sync keeps nothing. */

#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME = 64 };

static int must(int result) {
    if (result < 0) {
        perror("synced.c");
        abort();
    }
    return result;
}

/* Gives the name of the copy of `path` in `folder`. Returns its mode, or 0 if it is gone. */
static int identify(int folder, const char *path, char copy[NAME]) {
    struct statx found;
    if (statx(folder, path, AT_EMPTY_PATH | AT_SYMLINK_NOFOLLOW, STATX_BASIC_STATS | STATX_BTIME, &found) < 0) {
        return 0;
    }
    long long born = found.stx_mask & STATX_BTIME ? found.stx_btime.tv_sec * 1000000000LL + found.stx_btime.tv_nsec : 0;
    snprintf(copy, NAME, "%llu-%lld", found.stx_ino, born);
    return found.stx_mode;
}

static void list(int folder, int out) {
    DIR *entries = fdopendir(must(dup(folder)));
    for (struct dirent *entry; (entry = readdir(entries));) {
        char copy[NAME];
        int mode = identify(folder, entry->d_name, copy);
        if (S_ISDIR(mode) || S_ISREG(mode)) {
            must(dprintf(out, "%s %s %s\n", S_ISDIR(mode) ? "folder" : "file", copy, entry->d_name));
        }
    }
    closedir(entries);
}

int fsync(int file) {
    char copy[NAME], path[NAME];
    int mode = identify(file, "", copy), synced = must(open(getenv("SYNCED"), O_RDONLY));
    must(flock(synced, LOCK_EX));
    if (faccessat(synced, "ignore", F_OK, 0) < 0) {
        /* A file may be open only for writing. Opening it again costs SQLite its locks, which only other processes see. */
        snprintf(path, NAME, "/proc/self/fd/%d", file);
        int in = must(open(path, O_RDONLY)), out = must(openat(synced, "draft", O_WRONLY | O_CREAT | O_TRUNC, 0666));
        if (S_ISDIR(mode)) {
            list(in, out);
        } else {
            while (must(sendfile(out, in, NULL, 1 << 30)) > 0) {}
        }
        must(renameat(synced, "draft", synced, copy));
        close(in);
        close(out);
    }
    close(synced);
    return 0;
}

int fdatasync(int file) {
    return fsync(file);
}
