// What a C++ program leaves to luck, and how a run takes that away.
#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/judge/luck.hpp"
#include "languages/cpp/parts.hpp"
#include "languages/cpp/syntax/luck_signs.hpp"

namespace grader::cpp {
namespace {

class CppLuckChecks final : public judge::LuckChecks {
public:
    judge::Luck luck_of(const std::vector<SourceFile>& students,
                        const std::vector<SourceFile>& instructors,
                        bool has_unset_locals) const override {
        const LuckSigns own = luck_signs_in(students);
        const LuckSigns given = luck_signs_in(instructors);
        return {.is_filled = true,
                .has_unset_values = has_unset_locals || own.allocates || given.allocates,
                .has_chance = own.meets_chance,
                .draws_numbers = own.draws_numbers,
                .stack_may_cost =
                    has_unset_locals || own.may_have_large_locals || given.may_have_large_locals,
                .heap_may_cost = own.may_leave_heap_unset || given.may_leave_heap_unset,
                .is_timed = given.meets_chance};
    }

    void fill(Invocation& invocation, const judge::Trial& trial) const override {
        for (std::string& setting : invocation.environment) {
            if (setting.starts_with("ASAN_OPTIONS="))
                setting += fmt::format(":max_malloc_fill_size={}:malloc_fill_byte={}", gib(1).count,
                                       *trial.fill);
        }
        // The C library fills with the complement, and only the blocks that no thread's cache had.
        invocation.environment.insert(
            invocation.environment.end(),
            {fmt::format("GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb={:#04x}",
                         0xff - *trial.fill),
             fmt::format("GRADER_FILL={:03}", *trial.fill),
             fmt::format("GRADER_AHEAD={:02}", trial.seconds_ahead)});
    }

    // It gives a program our stand-in for a missing locale, or takes it away.
    std::string other_setting(const Runnable& program) const override {
        const std::string name = "GRADER_OTHER_LOCALE";
        return contains(program.entry.read(), name) ? name + "=1" : "";
    }
};

}  // namespace

const judge::LuckChecks& luck_part() {
    static const CppLuckChecks part;
    return part;
}

}  // namespace grader::cpp
