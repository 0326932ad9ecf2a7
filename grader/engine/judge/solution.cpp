#include "engine/judge/solution.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::judge {
namespace {

class Unwatched final : public Instrumentation {
public:
    BuildRequest watched(BuildRequest request) const override { return request; }
};

}  // namespace

Solution::Solution(const AuthorTools& tools, std::vector<SourceFile> files,
                   std::optional<Build> whole, Scope scope, const Checks* checks)
    : tools_(tools),
      files_(std::move(files)),
      language_(*languages_of(files_)[0]),
      scope_(scope),
      checks_(checks),
      whole_([this, built = std::move(whole)] {
          return built ? *built
                       : language_.build(tools_.workshop(), request_for(tools_.exercise(), files_));
      }) {}

const Instrumentation* Solution::plain() const {
    static const Unwatched unwatched;
    return checks_ != nullptr ? &unwatched : nullptr;
}

std::string Solution::key_of(const std::type_info& type, const std::vector<const void*>& owners) {
    return fmt::format("{} {}", type.name(), fmt::join(owners, " "));
}

// A file that was taken for an asked one is marked, whatever its own name.
std::vector<std::string> Solution::missing() const {
    const Exercise& exercise = tools_.exercise();
    const auto has_name = [](const SourceFile& file, const std::string& name) {
        return folded_file_name(file.name) == folded_file_name(name);
    };
    auto stand_ins = std::ranges::count_if(files_, [&](const SourceFile& file) {
        return file.is_named && is_source_name(file.name) && is_graded_code(exercise, file.name) &&
               std::ranges::none_of(exercise.submit,
                                    [&](const std::string& name) { return has_name(file, name); });
    });
    std::vector<std::string> names = exercise.submit;
    std::erase_if(names, [&](const std::string& name) {
        return !is_graded_code(exercise, name) ||
               std::ranges::any_of(files_,
                                   [&](const SourceFile& file) { return has_name(file, name); }) ||
               (is_source_name(name) && stand_ins-- > 0);
    });
    return names;
}

CaseResult Solution::failure(const std::string& log) const {
    const std::vector<std::string> lacked = missing();
    return {.verdict = Verdict::ce,
            .message = lacked.empty() ? Message("build.does_not_compile") : not_handed_in(lacked),
            .report = verbatim(language_.first_error(log, {}).context)};
}

const CaseBuild& Solution::whole_program(const Instrumentation* watcher) const {
    return once<CaseBuild>({watcher}, [&]() -> CaseBuild {
        note_use(whole_->sources, whole_->log);
        if (!whole_->program) return {{}, failure(whole_->log)};
        if (watcher == nullptr) {
            return {.program = whole_->program,
                    .sources = whole_->sources,
                    .luck = luck_with(whole_->sources, {}, whole_->has_unset_locals),
                    .is_checked = whole_->is_checked};
        }
        BuildRequest request = request_for(tools_.exercise(), whole_->sources);
        request.linking = Linking::all_sources;  // They are those of the graded program.
        const Build other = language_.build(tools_.workshop(), watcher->watched(request));
        note({.log = watcher == plain() && !other.program ? other.log : "",
              .passed_limit = other.passed_limit});
        return {.program = other.program,
                .result = failure(other.log),
                .sources = request.sources,
                .luck = luck_with(whole_->sources, {}, other.has_unset_locals)};
    });
}

Lazy<Luck> Solution::luck_with(const std::vector<SourceFile>& sources,
                               std::vector<SourceFile> tests, bool has_unset_locals) const {
    const Exercise& exercise = tools_.exercise();
    std::ranges::copy(exercise.provided, std::back_inserter(tests));
    const LuckChecks* checks = exercise.allows_luck ? nullptr : language_.luck_checks();
    return Lazy<Luck>([=, tests = std::move(tests)] {
        return checks != nullptr ? checks->luck_of(sources, tests, has_unset_locals) : Luck();
    });
}

void Solution::note(const BuildNotes& more) const {
    const std::lock_guard lock(mutex_);
    if (!contains(notes_.log, more.log)) notes_.log += more.log;
    notes_.sources.insert(more.sources.begin(), more.sources.end());
    if (!more.ambiguity.empty()) notes_.ambiguity = more.ambiguity;
    notes_.passed_limit |= more.passed_limit;
    notes_.lacks_definitions |= more.lacks_definitions;
    notes_.doubts.insert(more.doubts.begin(), more.doubts.end());
}

void Solution::note_use(const std::vector<SourceFile>& sources, const std::string& log) const {
    const std::vector<std::string> names = names_of(sources);
    note({log, {names.begin(), names.end()}});
}

BuildNotes Solution::notes() const {
    const std::lock_guard lock(mutex_);
    return notes_;
}

}  // namespace grader::judge
