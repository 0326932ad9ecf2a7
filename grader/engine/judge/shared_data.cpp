#include "engine/judge/shared_data.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "engine/judge/public_data.hpp"
#include "engine/judge/reference_runs.hpp"

namespace grader::judge {
namespace {

constexpr Bytes most_searched = kib(64);  // Of an input.

// As `data/a.txt`, or as `a.txt` alone.
bool names_file(std::string_view text, const DataFile& file) {
    const auto has = [&](const std::string& name, bool may_follow_folder) {
        const auto is_part = [&](std::size_t at) {
            return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 ||
                                        text[at] == '_' || text[at] == '-');
        };
        for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
            if (!is_part(at - 1) && !is_part(at + name.size()) &&
                (may_follow_folder || at == 0 || text[at - 1] != '/'))
                return true;
        }
        return false;
    };
    return has(file.name, true) || has(file.path.lexically_relative(file.folder), false);
}

// The arguments, the inputs and the code that hidden groups have to themselves.
std::string hidden_text(const Exercise& exercise) {
    std::string text;
    const std::vector<SourceFile> shown = suite_code(exercise, false);
    for (const SourceFile& file : suite_code(exercise, true)) {
        if (std::ranges::count(shown, file.name, &SourceFile::name) == 0) text += file.text + "\n";
    }
    for (const Group& group : exercise.suite.groups) {
        if (!group.hidden) continue;
        for (const Case& item : group.cases) {
            text += join(item.command.arguments, "\n") + "\n";
            const auto* input = std::get_if<TestData>(&item.input);
            if (const auto* written = std::get_if<std::string>(input)) text += *written + "\n";
            if (const auto* path = std::get_if<fs::path>(input))
                text += open_file(*path).read_at(0, most_searched) + "\n";
        }
    }
    return text;
}

class SharedData {
public:
    SharedData(const SuiteContext& suite, const PreparedGroup& group,
               const std::vector<std::size_t>& items, std::vector<DataFile> shared,
               NamedFiles& files)
        : tools_(suite.tools),
          reference_(suite.reference->get()),
          group_(group),
          items_(items),
          shared_(std::move(shared)),
          whole_(files),
          files_(files) {}

    void withhold() {
        std::vector<Digest> parts = {tools_.comparison_hash()};
        std::string text = public_text(false);
        for (const std::size_t item : items_) {
            if (reference_ == nullptr) return give(by_names());
            const CaseBuild built = group_.build(*reference_, item, nullptr);
            if (!built.program) return give(by_names());
            programs_.push_back(*built.program);
            parts.insert(parts.end(),
                         {built.program->digest(), hash_of_parts(group_.identify(item))});
            // A name that the reference knows is part of the task, and a program may open it in any
            // run.
            if (item != items_.front()) continue;
            for (const SourceFile& file : built.sources) text += file.text + "\n";
        }
        for (const DataFile& file : shared_)
            parts.insert(parts.end(), {file.name, names_file(text, file) ? "named" : ""});
        const store::Cache& cache = tools_.workshop().cache();
        const Digest key = store::cache_key("shared data", parts);
        if (const auto known = cache.find_note(key)) return give(*known);
        const std::optional<std::string> fates = by_reference(text);
        if (fates) cache.keep_note(key, *fates);
        give(fates ? *fates : by_names());
    }

private:
    // What becomes of a shared file, as one letter.
    static constexpr char stays = 's';
    static constexpr char goes = 'g';
    static constexpr char loses_content = 'c';

    void give(const std::string& fates) {
        files_ = whole_;
        for (std::size_t i = 0; i < shared_.size(); ++i) {
            const std::string& name = shared_[i].name;
            if (fates.at(i) == goes) files_.erase(name);
            if (fates[i] == loses_content)
                files_[name] = store::Blob(std::string(whole_.at(name).size().count, '\0'));
        }
    }

    // The statement, the provided files, and the arguments, inputs and code of these runs.
    std::string public_text(bool with_shared_code) const {
        const Exercise& exercise = tools_.exercise();
        const fs::path statement = exercise.exercise_folder / "statement.md";
        std::string text = fs::exists(statement) ? read_file(statement) + "\n" : "";
        for (const SourceFile& file : exercise.provided) text += file.text + "\n";
        for (const std::size_t item : items_) {
            const CaseRun run = group_.run_of(item);
            text += join(run.invocation.arguments, "\n") + "\n" +
                    run.input.open().read_at(0, most_searched) + "\n";
        }
        const std::vector<SourceFile> hidden = suite_code(exercise, true);
        for (const Harness* harness : group_.harnesses()) {
            for (const SourceFile& file : harness->files) {
                if (with_shared_code ||
                    std::ranges::count(hidden, file.name, &SourceFile::name) == 0)
                    text += file.text + "\n";
            }
        }
        return text;
    }

    std::string by_names() const {
        const std::string shown = public_text(true);
        const std::string hidden = hidden_text(tools_.exercise());
        std::string fates;
        for (const DataFile& file : shared_)
            fates += names_file(hidden, file) && !names_file(shown, file) ? goes : stays;
        return fates;
    }

    // Absent if the reference does not get to its end.
    std::optional<std::string> by_reference(const std::string& text) {
        std::set<std::string> opened;
        for (std::size_t i = 0; i < items_.size(); ++i) {
            CaseRun run = group_.run_of(items_[i]);
            run.invocation = tools_.for_reference(run.invocation);
            run.invocation.opened = &opened;
            if (Program(tools_.workshop(), programs_[i])
                    .run(run.invocation, run.input.open_copy())
                    .ending != sandbox::Ending::exited)
                return std::nullopt;
        }
        std::string fates;
        for (const DataFile& file : shared_)
            fates += opened.contains(file.name) || names_file(text, file) ? stays : goes;
        give(fates);
        // It may list the folder, or ask for a file's size.
        if (files_.size() < whole_.size() && !reference_passes())
            std::ranges::replace(fates, goes, loses_content);
        return fates;
    }

    bool reference_passes() const {
        return std::ranges::all_of(items_, [&](std::size_t item) {
            const auto assess = [&](const sandbox::Run& run, const CaseBuild& build,
                                    const Limits&) { return group_.assess(run, build, item); };
            return result_of_reference(group_, *reference_, item, assess).verdict == Verdict::ac;
        });
    }

    const AuthorTools& tools_;
    const Solution* reference_;
    const PreparedGroup& group_;
    const std::vector<std::size_t>& items_;
    const std::vector<DataFile> shared_;
    const NamedFiles whole_;
    NamedFiles& files_;
    std::vector<Runnable> programs_;  // The reference's, for each item.
};

}  // namespace

void withhold_hidden_data(const SuiteContext& suite, const PreparedGroup& group,
                          const std::vector<std::size_t>& items, const std::vector<DataFile>& named,
                          NamedFiles& files) {
    std::vector<DataFile> shared = shared_files(suite.tools.exercise(), group.group(), named);
    if (!shared.empty()) SharedData(suite, group, items, std::move(shared), files).withhold();
}

}  // namespace grader::judge
