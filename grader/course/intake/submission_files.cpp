#include "course/intake/submission_files.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::intake {

void take_included_files(Submission& submission) {
    std::vector<SourceFile>& files = submission.files;
    for (std::size_t next = 0; next < files.size() && !submission.spare_files.empty(); ++next) {
        const std::set<std::string> included = names_included_by(files[next]);
        std::erase_if(submission.spare_files, [&](const SourceFile& spare) {
            if (!included.contains(folded_file_name(spare.name))) return false;
            files.push_back(spare);
            return true;
        });
    }
    std::ranges::sort(files, {}, &SourceFile::name);
}

void set_aside_flawed_files(Submission& submission, const StudentFiles& handed_in) {
    for (const auto& flaw : handed_in.flaws) {
        const auto has_it = [&](const SourceFile& file) { return file.name == flaw.first; };
        std::erase_if(submission.spare_files, has_it);
        if (std::erase_if(submission.files, has_it) > 0)
            submission.unusable_files.push_back(flaw.second);
    }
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
    std::vector<std::string> others = handed_in.others;
    std::erase_if(others, is_source_name);
    if (others.empty()) return {};
    return Message("files.not_source", {{"languages", titles_of(handed_in.languages)},
                                        {"files", others},
                                        {"ending", handed_in.languages[0]->sources[0]}});
}

}  // namespace grader::intake
