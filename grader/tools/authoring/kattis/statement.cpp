#include "tools/authoring/kattis/statement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "tools/authoring/kattis/tex.hpp"

namespace grader::authoring::kattis {
namespace {

// By language. Markdown is preferred to LaTeX, and that to PDF.
std::map<std::string, std::string> find_statements(const Package& package) {
    std::map<std::string, std::string> found;
    for (const char* ending : {"md", "tex", "pdf"}) {
        for (const char* folder : {"statement", "problem_statement"}) {
            for (const std::string& file : package.children(folder)) {
                const std::vector<std::string> parts = split(base_name(file), '.');
                if (parts.size() <= 3 && parts.front() == "problem" && parts.back() == ending)
                    found.emplace(parts.size() == 3 ? parts[1] : "en", file);
            }
        }
    }
    return found;
}

// The first of the files that exists, as a block of code.
std::string sample_block(Package& package, const std::string& stem,
                         const std::vector<std::string>& endings) {
    const auto ending = std::ranges::find_if(
        endings, [&](const std::string& tried) { return package.has(stem + tried); });
    const std::string text = clean_test_data(package.bytes(stem + *ending));
    std::string fence = "```";
    while (contains(text, fence)) fence += fence;
    // Such a file is only for show, and need not be valid.
    const char* mark =
        ending->ends_with(".statement") || *ending == ".interaction" ? "unchecked" : "";
    return fence + mark + "\n" + text + fence + "\n";
}

std::string samples_and_credits(Package& package) {
    std::string text;
    int number = 0;
    for (const std::string& file : package.files_in("data/sample")) {
        const std::string stem = file.substr(0, file.rfind('.'));
        if (file.ends_with(".interaction")) {
            text += fmt::format(
                "\n## Sample {}\n\nYour program's lines start with `>`, and the grader's with "
                "`<`.\n\n{}",
                ++number, sample_block(package, stem, {".interaction"}));
        }
        // An interactor's input says nothing to a student.
        const bool is_shown =
            package.problem().interactive
                ? package.has(stem + ".in.statement") && package.has(stem + ".ans.statement")
                : !package.has(stem + ".interaction");
        if (!file.ends_with(".in") || !is_shown) continue;
        text += fmt::format("\n## Sample {}\n\nInput\n\n{}\nOutput\n\n{}", ++number,
                            sample_block(package, stem, {".in.statement", ".in"}),
                            sample_block(package, stem, {".out", ".ans.statement", ".ans"}));
    }
    const std::vector<std::string>& credits = package.problem().credits;
    return credits.empty() ? text : text + "\n## Credits\n\n- " + join(credits, "\n- ") + "\n";
}

void copy_images(Package& package, const std::string& statement, const std::string& text,
                 const fs::path& target) {
    const std::string folder = fs::path(statement).parent_path();
    const std::set<std::string> endings = {".png", ".jpg", ".jpeg", ".svg", ".pdf"};
    for (const std::string& file : package.files_in(folder)) {
        const std::string name = file.substr(folder.size() + 1);
        if (endings.contains(to_lower(fs::path(name).extension().native())) && contains(text, name))
            write_file(target / name, package.bytes(file));
    }
}

// Its title is empty unless the file has one.
ConvertedTex read_statement(Package& package, const std::string& file) {
    if (file.ends_with(".pdf"))
        return {.markdown = fmt::format("The statement is in [{0}]({0}).", base_name(file))};
    if (file.ends_with(".md")) {
        const std::string text = replace_all(package.text(file), "{{nextsample}}", "");
        return {.markdown = replace_all(text, "{{remainingsamples}}", "")};
    }
    ConvertedTex converted =
        convert_tex(clean_text(package.bytes(file)), package.problem().constants);
    const std::string unknown = join({converted.unknown.begin(), converted.unknown.end()}, " ");
    package.note(fmt::format("{} was converted from LaTeX, so read it over.{}", file,
                             unknown.empty() ? "" : " These stay as they were: " + unknown));
    return converted;
}

}  // namespace

std::string import_statements(Package& package, const std::string& id,
                              const fs::path& exercise_folder) {
    const std::map<std::string, std::string>& titles = package.problem().titles;
    std::map<std::string, std::string> statements = find_statements(package);
    if (statements.empty()) {
        package.note("The package has no statement, so statement.md holds only the samples.");
        statements["en"] = "";
    }
    const std::string first = statements.contains("en") ? "en" : statements.begin()->first;
    const std::string ending = samples_and_credits(package);
    std::string main_title;
    for (const auto& [language, file] : statements) {
        ConvertedTex page = file.empty() ? ConvertedTex{} : read_statement(package, file);
        if (titles.contains(language)) page.title = titles.at(language);
        if (page.title.empty()) page.title = titles.empty() ? id : titles.begin()->second;
        if (language == first) main_title = page.title;
        copy_images(package, file, page.markdown, exercise_folder);
        const std::string name = language == first ? "statement" : "statement." + language;
        write_file(exercise_folder / (name + ".md"),
                   fmt::format("# {}\n\n{}\n{}", page.title, trim(page.markdown), ending));
    }
    return main_title;
}

}  // namespace grader::authoring::kattis
