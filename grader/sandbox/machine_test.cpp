#include "sandbox/machine.hpp"

#include <gtest/gtest.h>

#include "base/files.hpp"

namespace grader::sandbox {

TEST(Machine, AnAncestorsCgroupLimitsBind) {
    const ScratchFolder root;
    write_file(root.path() / "proc/meminfo", "MemTotal: 9 kB\nMemAvailable: 8388608 kB\n");
    write_file(root.path() / "proc/self/cgroup", "0::/jobs/one\n");
    write_file(root.path() / "sys/fs/cgroup/jobs/cpu.max", "50000 100000\n");
    write_file(root.path() / "sys/fs/cgroup/jobs/memory.max", "805306368\n");
    write_file(root.path() / "sys/fs/cgroup/jobs/one/memory.max", "max\n");
    const Machine machine = inspect_machine(root.path());
    EXPECT_EQ(machine.cpus, 1U);
    EXPECT_EQ(machine.memory, mib(768));
}

TEST(Machine, ReadsVersionOneCgroups) {
    const ScratchFolder root;
    write_file(root.path() / "proc/meminfo", "MemAvailable: 8388608 kB\n");
    write_file(root.path() / "proc/self/cgroup", "4:memory:/\n1:cpu,cpuacct:/\n");
    write_file(root.path() / "sys/fs/cgroup/memory/memory.limit_in_bytes", "1073741824\n");
    write_file(root.path() / "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    write_file(root.path() / "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    const Machine machine = inspect_machine(root.path());
    EXPECT_EQ(machine.cpus, 1U);
    EXPECT_EQ(machine.memory, gib(1));
}

TEST(Machine, JobsFitBothCpusAndMemory) {
    EXPECT_EQ(jobs_for({64, gib(4)}, gib(1)), 4U);
    EXPECT_EQ(jobs_for({64, gib(4)}, mib(32)), 8U);
    EXPECT_EQ(jobs_for({2, gib(64)}, gib(1)), 2U);
    EXPECT_EQ(jobs_for({8, mib(100)}, gib(1)), 1U);
}

}  // namespace grader::sandbox
