// Exits with 0 if this machine lets a program have as many threads at once as its argument says.
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static void* rest(void*) {
    for (;;) pause();
}

int main(int, char** arguments) {
    for (int i = 0; i < atoi(arguments[1]); ++i) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, rest, NULL) != 0) _exit(1);
    }
    _exit(0);
}
