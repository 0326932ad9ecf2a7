// usage: launch PROGRAM INPUT COUNT. Runs a program again and again, with nothing around it.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    for (int left = std::atoi(argv[3]); left > 0; --left) {
        if (fork() == 0) {
            dup2(open(argv[2], O_RDONLY), STDIN_FILENO);
            execl(argv[1], argv[1], nullptr);
            _exit(127);
        }
        int status = 0;
        if (wait(&status) < 0 || status != 0) return 2;
    }
}
