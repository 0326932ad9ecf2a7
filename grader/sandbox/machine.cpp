#include "sandbox/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::sandbox {
namespace {

// Nullopt for "max", -1 and a missing file alike: each means no limit.
std::optional<std::uint64_t> figure_in(const fs::path& file, std::size_t index = 0) {
    const std::vector<std::string> words = split_words(read_system_file(file));
    const auto value = index < words.size() ? parse_integer(words[index]) : std::nullopt;
    if (!value || *value <= 0) return std::nullopt;
    return static_cast<std::uint64_t>(*value);
}

void apply_cgroup(Machine& machine, const fs::path& group) {
    const auto apply_quota = [&](auto quota, auto period) {
        if (quota && period) machine.cpus = std::min<std::size_t>(machine.cpus, *quota / *period);
    };
    apply_quota(figure_in(group / "cpu.max"), figure_in(group / "cpu.max", 1));
    apply_quota(figure_in(group / "cpu.cfs_quota_us"), figure_in(group / "cpu.cfs_period_us"));
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
        if (const auto limit = figure_in(group / file)) {
            machine.memory = std::min(machine.memory, Bytes{*limit});
        }
    }
}

Bytes hard_limit(decltype(RLIMIT_AS) resource) {
    rlimit limit{};
    getrlimit(resource, &limit);
    return {limit.rlim_max};
}

Bytes available_memory(const fs::path& root) {
    const std::vector<std::string> words = split_words(read_system_file(root / "proc/meminfo"));
    const auto label = std::ranges::find(words, "MemAvailable:");
    if (words.end() - label < 2) return gib(2);
    return kib(static_cast<std::uint64_t>(parse_integer(label[1]).value_or(0)));
}

}  // namespace

Machine inspect_machine(const fs::path& root) {
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    Machine machine{static_cast<std::size_t>(CPU_COUNT(&allowed)), available_memory(root)};

    // Each line is id:controllers:path, and a limit on any ancestor binds too.
    for (const std::string& line : split_lines(read_system_file(root / "proc/self/cgroup"))) {
        const std::vector<std::string> fields = split(line, ':');
        if (fields.size() < 3) continue;
        fs::path group = root / "sys/fs/cgroup" / fields[1];
        apply_cgroup(machine, group);
        for (const fs::path& step : fs::path(fields[2]).relative_path()) {
            apply_cgroup(machine, group /= step);
        }
    }
    machine.cpus = std::max<std::size_t>(machine.cpus, 1);
    return machine;
}

Bytes inherited_address_space() {
    return hard_limit(RLIMIT_AS);
}

Bytes inherited_stack() {
    return hard_limit(RLIMIT_STACK);
}

Bytes inherited_file_size() {
    return hard_limit(RLIMIT_FSIZE);
}

bool cpus_share_cores() {
    static const bool shared = figure_in("/sys/devices/system/cpu/smt/active").has_value();
    return shared;
}

Duration busy_time_of_machine() {
    // "cpu user nice system idle iowait irq softirq steal ...", in ticks.
    const std::string text = read_system_file("/proc/stat");
    const std::vector<std::string> words = split_words(text.substr(0, text.find('\n')));
    std::int64_t ticks = 0;
    for (const std::size_t column : {1U, 2U, 3U, 6U, 7U, 8U}) {
        if (column < words.size()) ticks += parse_integer(words[column]).value_or(0);
    }
    return Duration(std::chrono::seconds(ticks)) / sysconf(_SC_CLK_TCK);
}

std::size_t jobs_for(const Machine& machine, Bytes memory_each) {
    constexpr Bytes ordinary_compile = mib(512);
    const std::uint64_t fit = machine.memory.count / std::max(memory_each, ordinary_compile).count;
    return std::clamp<std::size_t>(fit, 1, machine.cpus);
}

}  // namespace grader::sandbox
