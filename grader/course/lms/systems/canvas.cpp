// Canvas's gradebook and downloads. These are of an assignment, or of a quiz's uploads:
//
//     doejane_LATE_4021_998877_main-1.cpp
//     anon_aB3xZ_998877_main.cpp
//     doe_jane4021_question_777_998877_main.cpp
#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/intake/write_tar.hpp"
#include "course/lms/lms.hpp"

namespace grader::lms {
namespace {

struct CanvasName {
    std::string id;
    std::string name;
    bool is_late = false;
    FileNode node;            // Under the name that it was uploaded with.
    std::int64_t serial = 0;  // Canvas's number for the upload; a later one is higher.
    std::string question;     // The one that it answers, in a quiz.
    std::string other_id;  // The user, if `id` may be the end of a group's name and nothing says.
    std::string in_download;
};

// A quiz runs the name into the id, so the 2 of `agent24021` may belong to either.
std::string canvas_quiz_id(const std::string& digits, const Roster& roster) {
    for (std::size_t cut = 1; cut < digits.size(); ++cut) {
        const Person* person = roster.with_id(digits.substr(cut));
        if (person != nullptr && digits[cut] != '0' &&
            std::ranges::any_of(words_of_name(person->name), [&](const std::string& word) {
                return word.ends_with(digits.substr(0, cut));
            }))
            return digits.substr(cut);
    }
    return digits;
}

std::optional<CanvasName> first_canvas_reading(const FileNode& node, const Roster& roster) {
    // The name in a quiz never has a number between underscores; an assignment's file always does.
    static const std::regex quiz(
        R"((?!.*_\d+_\d+_(?:.*_)?question_)(.*?)(\d+)_question_(\d+)_(\d{1,18})_(.+))");
    static const std::regex named(
        R"((.*?)_(LATE_|late_)?(\d+)_(?:(\d{3,18})_(.+)|(?:text|link)\.html))");
    static const std::regex anonymous(
        R"(()(LATE_anon_|anon_LATE_|anon_late_|anon_)(\w{5})_(\d{3,18})_(.+))");
    if (node.is_folder()) return std::nullopt;
    std::smatch parts;
    const bool is_anonymous = name_fits(node.name, parts, anonymous);
    const bool is_quiz =
        !is_anonymous && contains(node.name, "_question_") && name_fits(node.name, parts, quiz);
    if (!is_anonymous && !is_quiz && !name_fits(node.name, parts, named)) return std::nullopt;
    return CanvasName{is_quiz ? canvas_quiz_id(parts[2], roster) : parts.str(3),
                      parts[1],
                      contains(to_lower(parts.str(2)), "late"),
                      with_name(node, parts.str(5)),
                      parse_integer(parts.str(4)).value_or(0),
                      is_quiz ? parts.str(3) : ""};
}

// The group Team_1 gives team_1_4021_9001_main.cpp, which also reads as the user 1's 9001_main.cpp.
std::optional<CanvasName> parse_canvas_name(const FileNode& node, const Roster& roster) {
    std::optional<CanvasName> first = first_canvas_reading(node, roster);
    if (!first || first->name.empty() || first->is_late || !first->question.empty()) return first;
    std::optional<CanvasName> second =
        first_canvas_reading(with_name(node, node.name.substr(first->name.size() + 1)), roster);
    if (!second || second->name != first->id) return first;
    second->name = first->name + "_" + first->id;

    const Person* user = roster.with_id(first->id);
    const bool is_users_name =
        user != nullptr && std::ranges::all_of(words_of_name(user->name), [&](const auto& word) {
            return contains(letters_of_name(first->name), word);
        });
    if (!is_users_name && roster.with_id(second->id) != nullptr) return second;
    constexpr std::size_t longest_group_number = 2;
    if (user == nullptr && first->id.size() <= longest_group_number) first->other_id = second->id;
    return first;
}

std::string doubt_about_group_number(const std::vector<CanvasName>& files) {
    const CanvasName& file = files[0];
    if (file.other_id.empty() ||
        std::ranges::count(files, file.other_id, &CanvasName::other_id) < std::ssize(files))
        return {};
    return fmt::format(
        "This may be the work of the group {}_{}, handed in by {}, which --gradebook would settle",
        file.name, file.id, file.other_id);
}

// Courses name files like hw1_2023_10421_main.cpp too, and there 2023 is nobody.
std::string doubt_about_canvas(const std::vector<CanvasName>& files, bool is_usual_name) {
    static const std::regex title(
        R"((hw|homework|assignment|lab|project|pa|ex|exercise|task|quiz|exam|과제)[_-]?\d*|[a-z]{2,4}\d{3,}.*)");
    std::set<std::pair<std::string, std::string>> seen;
    for (const CanvasName& file : files) {
        const bool is_repeated = !seen.emplace(file.question, file.node.name).second;
        const std::string name = to_lower(file.name);
        std::smatch parts;
        const bool has_two_names = letters_of_name(name) != letters_of_name(files[0].name);
        const bool has_title =
            files.size() > 1 && file.question.empty() && name_fits(name, parts, title);
        if (has_two_names || (is_usual_name && (is_repeated || has_title))) {
            return fmt::format(
                "Canvas's naming makes {} files the work of one student, {}, but they may be "
                "several students'",
                files.size(), file.id);
        }
    }
    return {};
}

// Canvas calls a second main.cpp main-1.cpp, and from the ninth on it adds a UUID. But part-1.cpp
// may be the name that was meant.
std::string name_before_canvas(const std::string& name, const std::set<std::string>& included,
                               const std::vector<AssignedExercise>& exercises) {
    static const std::regex numbered(R"((.+?)-[1-9]\d?((?:\.\w+)+))");
    static const std::regex random(R"((.+)-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(\..*)?)");
    std::smatch parts;
    if (included.contains(to_lower(name))) return name;
    if (name_fits(name, parts, random)) return parts.str(1) + parts.str(2);
    const bool is_asked = std::ranges::any_of(exercises, [&](const AssignedExercise& exercise) {
        return intake::is_named_after(intake::stem_of(name), exercise) &&
               (contains(to_lower(exercise.file + " " + exercise.id),
                         to_lower(intake::stem_of(name))) ||
                !intake::is_named_after(name.substr(0, name.rfind('-')), exercise));
    });
    return is_asked || !name_fits(name, parts, numbered) ? name : parts.str(1) + parts.str(2);
}

// Two helpers that define nothing in common are two files, whatever their names.
bool are_versions_of_one_file(const FileNode& older, const FileNode& newer) {
    const Syntax* syntax = syntax_of(older.name);
    if (!is_source_name(older.name) || syntax == nullptr) return true;
    const std::set<std::string> before = syntax->defined_names(text_or_nothing(older));
    const std::set<std::string> after = syntax->defined_names(text_or_nothing(newer));
    return before.empty() || after.empty() ||
           std::ranges::any_of(before,
                               [&](const std::string& word) { return after.contains(word); });
}

FileNodes latest_on_canvas(std::vector<CanvasName> files, const std::set<std::string>& included,
                           const std::vector<AssignedExercise>& exercises,
                           intake::MatchedFiles& remarks) {
    // Newest first: by Canvas's number, then by the number in the name.
    std::ranges::sort(files, std::greater(), [](const CanvasName& file) {
        return std::tuple(file.serial, file.node.name.size(), file.node.name);
    });
    std::map<std::string, FileNode> latest;
    FileNodes nodes;
    for (const CanvasName& file : files) {
        const FileNode& node = file.node;
        const std::string name = name_before_canvas(node.name, included, exercises);
        const auto [kept, is_new] = latest.emplace(name, node);
        if (is_new) {
            nodes.push_back(with_name(node, name));
            if (name == node.name) continue;
            log_choice(fmt::format(
                "{} is read as {}, because Canvas numbers a name that is uploaded again.",
                node.name, name));
            remarks.notes.push_back(verbatim(printable_line(
                fmt::format("Renamed {} to {}, undoing Canvas's numbering.", node.name, name))));
        } else if (node.name == kept->second.name) {
            remarks.attention.push_back(verbatim(printable_line(
                fmt::format("Two files are named {}, and only the later upload was graded. Remove "
                            "the one that should not count.",
                            node.name))));
        } else if (name == node.name || are_versions_of_one_file(node, kept->second)) {
            intake::log_skipped(node.name, kept->second.name + " is a later upload of it");
            remarks.notes.push_back(verbatim(printable_line(fmt::format(
                "The later upload {} counts, not the earlier {}.", kept->second.name, node.name))));
        } else {
            nodes.push_back(node);
        }
    }
    return nodes;
}

// An answer to one question replaces none to another, so namesakes need a folder each.
FileNodes choose_on_canvas(const std::vector<CanvasName>& files,
                           const std::vector<AssignedExercise>& exercises,
                           intake::MatchedFiles& remarks) {
    std::set<std::string> included;
    std::map<std::string, std::vector<CanvasName>> by_question;
    for (const CanvasName& file : files) {
        by_question[file.question].push_back(file);
        if (intake::is_code_name(file.node.name))
            included.merge(names_included_by({file.node.name, text_or_nothing(file.node)}));
    }
    FileNodes loose;
    FileNodes folders;
    std::set<std::string> names;
    for (const auto& [question, answers] : by_question) {
        const auto answer =
            std::make_shared<FileNodes>(latest_on_canvas(answers, included, exercises, remarks));
        for (const FileNode& node : *answer) names.insert(loose.emplace_back(node).name);
        folders.push_back(
            {.name = "question_" + question, .kind = FileNode::Kind::folder, .children = answer});
    }
    return names.size() == loose.size() ? loose : folders;
}

FeedbackForm form_for_name(const std::string& name) {
    const std::string lower = to_lower(name);
    const std::string ending = fs::path(lower).extension();
    if (intake::is_code_name(lower) || is_one_of(ending, {".txt", ".md", ".c", ".java", ".py"}))
        return FeedbackForm::text;
    if (is_one_of(ending, {".html", ".htm"})) return FeedbackForm::page;
    if (ending == ".zip") return FeedbackForm::zip;
    if (intake::is_tar_name(lower)) return FeedbackForm::tar;
    return ending == ".pdf" ? FeedbackForm::pdf : FeedbackForm::none;
}

// Canvas posts a file to the whole group of its user, even where they are graded one by one. Each
// member's download then has the same uploads, so one upload's number is one group.
Delivery canvas_delivery(const std::string& path) {
    const std::optional<CanvasName> file = first_canvas_reading({.name = path}, {});
    return {form_for_name(path), file ? std::to_string(file->serial) : path};
}

// Canvas takes the first two numbers between underscores for the user and the upload, and skips a
// file whose last part starts with "link". The student sees the upload's own name.
std::string canvas_feedback_path(const std::vector<CanvasName>& files) {
    const CanvasName& file = *std::ranges::max_element(files, {}, [](const CanvasName& one) {
        const std::string& name = one.node.name;
        return std::tuple(one.serial != 0, is_source_name(name), form_for_name(name), one.serial);
    });
    if (file.serial == 0 || !file.question.empty()) return {};
    const auto is_number = [](const std::string& part) {
        return !part.empty() && std::ranges::all_of(part, is_digit);
    };
    std::vector<std::string> name = split(file.name, '_');
    std::erase_if(name, is_number);
    std::string path = join(name, "_") + file.in_download.substr(file.name.size());
    if (const std::size_t last = path.rfind('_') + 1; path.compare(last, 4, "link") == 0)
        path.insert(last, "on-");
    return path;
}

SubmitterList read_canvas(const FileNodes& nodes, const Roster& roster) {
    std::map<std::string, std::vector<CanvasName>> by_id;
    std::map<std::string, std::size_t> files_by_name;
    for (const FileNode& node : nodes) {
        CanvasName file = parse_canvas_name(node, roster).value();
        file.in_download = node.name;
        ++files_by_name[file.name];
        by_id[file.id].push_back(std::move(file));
    }
    SubmitterList list;
    for (const auto& [id, files] : by_id) {
        const CanvasName& last = *std::ranges::max_element(files, {}, &CanvasName::serial);
        Upload upload{
            .timing = {.marked_late = last.is_late, .is_marked_if_late = last.question.empty()},
            .choose = std::bind_front(choose_on_canvas, files)};
        for (const CanvasName& file : files) upload.files.push_back(file.node);
        list.submitters.push_back({.key = id,
                                   .name = last.name.empty() ? id : last.name,
                                   .uploads = {upload},
                                   .doubt = doubt_about_group_number(files),
                                   .feedback_path = canvas_feedback_path(files)});
        if (is_verbose() && parse_canvas_name({last.in_download}, {}).value().id != id)
            list.submitters.back().reason =
                "its name can be read two ways, and the gradebook has that id";
        if (list.doubt.empty() && !last.name.empty() && roster.with_id(id) == nullptr)
            list.doubt = doubt_about_canvas(files, 2 * files_by_name[last.name] > nodes.size());
    }
    return list;
}

// The 5512 of "Homework 3 (5512)"; else empty.
std::string canvas_column_id(std::string_view header) {
    return header.ends_with(')') ? number_after('(', header.substr(0, header.size() - 1)) : "";
}

std::optional<std::size_t> canvas_key_column(const Sheet& sheet, std::size_t header,
                                             const KeyTest& /*handed_in*/) {
    const SheetRow& row = sheet.rows[header];
    const std::optional<std::size_t> id = column_named(row, {"id"});
    if (!id || column_named(row, {"sisuserid", "sisloginid"})) return id;
    const auto has_id = [](const std::string& cell) {
        return !canvas_column_id(trim(cell)).empty();
    };
    const auto gives_points = [](const SheetRow& other) {
        return is_one_of(other.text(0), {"pointspossible"});
    };
    const bool fits =
        column_named(row, {"student", "lastname"}) && std::ranges::any_of(row.cells, has_id) &&
        (column_named(row, {"section"}) || std::ranges::any_of(sheet.rows, gives_points));
    return fits ? id : std::nullopt;
}

Column describe_canvas_column(const StudentTable& table, std::size_t at) {
    const std::string text = table.headers().text(at);
    Column column{.name = text.substr(0, text.rfind('(')),
                  .id = canvas_column_id(text),
                  .maximum_row = table.points_row()};
    // Canvas may translate the label of the Points Possible row, but that row has no ID.
    const std::size_t id = column_named(table.headers(), {"id"}).value_or(0);
    const std::size_t end =
        column.maximum_row != 0 || table.students.empty() ? 0 : table.students[0].row;
    for (std::size_t row = table.header + 1; row < end; ++row) {
        const SheetRow& above = table.sheet.rows[row];
        if (sheet_number(above.text(at)) && above.text(id).empty()) column.maximum_row = row;
    }
    if (column.maximum_row != 0) column.maximum = table.sheet.rows[column.maximum_row].text(at);
    column.is_writable = !column.id.empty() && !is_one_of(column.maximum, {"(readonly)"});
    return column;
}

}  // namespace

const Lms& canvas() {
    static const Lms system{
        .layout = "canvas",
        .title = "Canvas",
        .fits = [](const FileNode& node,
                   const FileNodes&) { return first_canvas_reading(node, {}).has_value(); },
        .read = read_canvas,
        .gradebook = GradebookFormat{.recognise = canvas_key_column,
                                     .describe = describe_canvas_column,
                                     .has_test_student = true,
                                     .wants_commas = true},
        .feedback_upload =
            FeedbackUpload{canvas_delivery, nullptr,
                           "On the assignment's page, choose \"Re-Upload Submissions\". Each "
                           "student gets a comment with their file."},
        .may_fit_by_chance = true};
    return system;
}

}  // namespace grader::lms
