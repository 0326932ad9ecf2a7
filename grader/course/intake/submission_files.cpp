#include "course/intake/submission_files.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"

namespace grader::intake {
namespace {

std::set<std::size_t> with_files_named_by(const StudentFiles& handed_in,
                                          std::set<std::size_t> pending) {
    std::set<std::size_t> found;
    while (!pending.empty()) {
        const std::size_t next = pending.extract(pending.begin()).value();
        found.insert(next);
        if (found.size() == handed_in.files.size()) break;
        const std::set<std::string> included = names_included_by(handed_in.files[next]);
        for (std::size_t file = 0; file < handed_in.files.size(); ++file) {
            if (!found.contains(file) &&
                included.contains(folded_file_name(handed_in.files[file].name)))
                pending.insert(file);
        }
    }
    return found;
}

std::optional<FileProblem> problem_with(const StudentFiles& handed_in,
                                        const Submission& submission) {
    if (handed_in.problem) return handed_in.problem;
    std::vector<std::string> empty;
    for (const SourceFile& file : submission.files) {
        if (!is_source_name(file.name)) continue;
        if (!trim(file.text).empty()) return std::nullopt;
        empty.push_back(printable_line(file.name));
    }
    if (!submission.unusable_files.empty()) return submission.unusable_files[0];
    if (!empty.empty()) return FileProblem{{}, Message("files.empty", {{"file", empty[0]}})};
    if (!handed_in.links.empty()) return link_problem(handed_in.links[0]);
    return FileProblem{Reason::not_submitted, no_source_message(handed_in)};
}

}  // namespace

Submission submission_of(const StudentFiles& handed_in, const std::set<std::size_t>& own,
                         const std::set<std::size_t>& named) {
    GRADER_ASSERT(own.empty() || *own.rbegin() < handed_in.files.size());
    Submission submission;
    const std::set<std::size_t> reachable = with_files_named_by(handed_in, own);
    for (std::size_t index = 0; index < handed_in.files.size(); ++index) {
        SourceFile file = handed_in.files[index];
        file.is_named = named.contains(index);
        const auto flaw = handed_in.flaws.find(file.name);
        if (flaw == handed_in.flaws.end()) {
            (reachable.contains(index) ? submission.files : submission.spare_files)
                .push_back(std::move(file));
        } else if (reachable.contains(index)) {
            submission.unusable_files.push_back(flaw->second);
            // Nothing that lies beside it may be graded in place of the very file asked for.
            if (named == std::set{index} && !handed_in.problem) submission.problem = flaw->second;
        }
    }
    if (!submission.problem) submission.problem = problem_with(handed_in, submission);
    return submission;
}

Message describe_other_files(const StudentFiles& handed_in) {
    for (const std::string& name : handed_in.others) {
        const std::string_view without_ending = std::string_view(name).substr(0, name.rfind('.'));
        const Language* meant = language_of(without_ending, handed_in.languages);
        if (meant == nullptr || !meant->is_source(without_ending)) continue;
        return Message("files.wrong_ending",
                       {{"file", printable_line(name)},
                        {"language", meant->title},
                        {"ending", printable_line(name.substr(without_ending.size()))},
                        {"name", printable_line(base_of(without_ending))}});
    }
    if (handed_in.others.empty()) return {};
    return Message("files.not_source", {{"languages", titles_of(handed_in.languages)},
                                        {"files", handed_in.others},
                                        {"ending", handed_in.languages[0]->sources[0]}});
}

Message no_source_message(const StudentFiles& handed_in) {
    std::vector<std::string> headers;
    for (const SourceFile& file : handed_in.files) headers.push_back(file.name);
    return Message("files.no_source", {{"languages", titles_of(handed_in.languages)},
                                       {"endings", source_endings_of(handed_in.languages)}}) +
           (headers.empty() ? Message() : Message("files.only_headers", {{"files", headers}})) +
           describe_other_files(handed_in);
}

}  // namespace grader::intake
