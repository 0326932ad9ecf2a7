#include "sandbox/process_files.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

namespace grader::sandbox {

TEST(ProcessFiles, TellAForkedCopyFromAStartedProgram) {
    const pid_t copy = fork();
    if (copy == 0) _exit(0);
    ASSERT_GT(copy, 0);
    EXPECT_FALSE(has_started_program(process_words("/proc/" + std::to_string(copy) + "/stat")));
    EXPECT_TRUE(has_started_program(process_words("/proc/self/stat")));
    waitpid(copy, nullptr, 0);
}

}  // namespace grader::sandbox
