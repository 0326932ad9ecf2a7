// Exits with 0 if this machine lets a program have eight threads at once.
#include <pthread.h>
#include <unistd.h>

static void* rest(void*) {
    for (;;) pause();
}

int main() {
    for (int i = 0; i < 8; ++i) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, rest, NULL) != 0) _exit(1);
    }
    _exit(0);
}
