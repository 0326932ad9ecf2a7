// Two calls that std::filesystem relies on, as a confined program needs them. The C++ library uses
// these in place of the C library's, and a program's own definitions come first.
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

extern "C" {

// copy_file makes a file that cannot be read, and then changes its mode, which no program may do.
__attribute__((weak)) int open(const char* name, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    return openat(AT_FDCWD, name, flags, mode | S_IRUSR);
}

__attribute__((weak, alias("open"))) int open64(const char* name, int flags, ...);

// Before Linux 5.19, Landlock lets no file move to another folder.
__attribute__((weak)) int rename(const char* from, const char* to) throw() {
    if (renameat(AT_FDCWD, from, AT_FDCWD, to) == 0) return 0;
    struct stat status;
    if (errno != EXDEV || stat(from, &status) != 0 || !S_ISREG(status.st_mode)) return -1;
    const int source = openat(AT_FDCWD, from, O_RDONLY);
    const int target = source < 0 ? -1 : creat(to, status.st_mode);
    char block[4096];
    ssize_t count = -1;
    while (target >= 0 && (count = read(source, block, sizeof block)) > 0) {
        if (write(target, block, static_cast<size_t>(count)) != count) break;
    }
    if (source >= 0) close(source);
    if (target >= 0) close(target);
    return count == 0 ? unlink(from) : -1;
}
}
