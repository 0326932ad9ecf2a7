// The C library makes temporary files in /tmp, whatever TMPDIR says. These use the working folder,
// which is the only one that a confined program can write. A program's own definitions come first.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

extern "C" {

__attribute__((weak)) FILE* tmpfile() {
    char name[] = "tmpfile-XXXXXX";
    const int file = mkstemp(name);
    if (file < 0) return NULL;
    unlink(name);
    return fdopen(file, "w+");
}

#ifndef __USE_FILE_OFFSET64  // With it, the one above has this name.
__attribute__((weak)) FILE* tmpfile64() {
    return tmpfile();
}
#endif

__attribute__((weak)) char* tmpnam(char* name) throw() {
    static char shared[L_tmpnam];
    static unsigned count = 0;
    if (name == NULL) name = shared;
    snprintf(name, L_tmpnam, "tmpnam-%u", ++count);
    return name;
}
}
