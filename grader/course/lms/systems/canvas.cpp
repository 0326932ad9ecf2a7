// Canvas's gradebook and downloads. These are of an assignment, or of a quiz's uploads:
//
//     doejane_LATE_4021_998877_main-1.cpp
//     anon_aB3xZ_998877_main.cpp
//     doe_jane4021_question_777_998877_main.cpp
#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/intake/names.hpp"
#include "course/intake/write_tar.hpp"
#include "course/lms/lms.hpp"
#include "engine/language/language.hpp"

namespace grader::lms {
namespace {

struct CanvasName {
    std::string id;
    std::string name;
    bool is_late = false;
    Upload upload;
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

std::optional<CanvasName> first_canvas_reading(const intake::FileNode& node, const Roster& roster) {
    // The name in a quiz never has a number between underscores; an assignment's file always does.
    static const std::regex quiz(
        R"((?!.*_\d+_\d+_(?:.*_)?question_)(.*?)(\d+)_question_(\d+)_(\d{1,18})_(.+))");
    static const std::regex named(
        R"((.*?)_(LATE_|late_)?(\d+)_(?:(\d{3,18})_(.+)|(?:text|link)\.html))");
    static const std::regex anonymous(
        R"(()(LATE_anon_|anon_LATE_|anon_late_|anon_)(\w{5})_(\d{3,18})_(.+))");
    if (node.is_folder()) return std::nullopt;
    std::smatch parts;
    const auto upload = [&] {
        return Upload{with_name(node, parts.str(5)), parse_integer(parts.str(4)).value_or(0)};
    };
    const bool is_anonymous = name_fits(node.name, parts, anonymous);
    if (!is_anonymous && contains(node.name, "_question_") && name_fits(node.name, parts, quiz)) {
        CanvasName parsed{canvas_quiz_id(parts[2], roster), parts[1], false, upload()};
        parsed.upload.question = parts[3];
        return parsed;
    }
    if (!is_anonymous && !name_fits(node.name, parts, named)) return std::nullopt;
    return CanvasName{parts[3], parts[1], contains(to_lower(parts.str(2)), "late"), upload()};
}

// The group Team_1 gives team_1_4021_9001_main.cpp, which also reads as the user 1's 9001_main.cpp.
std::optional<CanvasName> parse_canvas_name(const intake::FileNode& node, const Roster& roster) {
    std::optional<CanvasName> first = first_canvas_reading(node, roster);
    if (!first || first->name.empty() || first->is_late || !first->upload.question.empty())
        return first;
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
        const bool is_repeated = !seen.emplace(file.upload.question, file.upload.node.name).second;
        const std::string name = to_lower(file.name);
        std::smatch parts;
        const bool has_two_names = letters_of_name(name) != letters_of_name(files[0].name);
        const bool has_title =
            files.size() > 1 && file.upload.question.empty() && name_fits(name, parts, title);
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
bool are_versions_of_one_file(const intake::FileNode& older, const intake::FileNode& newer) {
    const Syntax* syntax = syntax_of(older.name);
    if (!is_source_name(older.name) || syntax == nullptr) return true;
    const std::set<std::string> before = syntax->defined_names(text_or_nothing(older));
    const std::set<std::string> after = syntax->defined_names(text_or_nothing(newer));
    return before.empty() || after.empty() ||
           std::ranges::any_of(before,
                               [&](const std::string& word) { return after.contains(word); });
}

std::vector<intake::FileNode> latest_on_canvas(std::vector<Upload> uploads,
                                               const std::set<std::string>& included,
                                               const std::vector<AssignedExercise>& exercises,
                                               InstructorMessages& messages) {
    // Newest first: by Canvas's number, then by the number in the name.
    std::ranges::sort(uploads, std::greater(), [](const Upload& upload) {
        return std::tuple(upload.serial, upload.node.name.size(), upload.node.name);
    });
    std::map<std::string, intake::FileNode> latest;
    std::vector<intake::FileNode> nodes;
    for (const Upload& upload : uploads) {
        const intake::FileNode& node = upload.node;
        const std::string name = name_before_canvas(node.name, included, exercises);
        const auto [kept, is_new] = latest.emplace(name, node);
        if (is_new) {
            nodes.push_back(with_name(node, name));
            if (name != node.name)
                log_choice(fmt::format(
                    "{} is read as {}, because Canvas numbers a name that is uploaded again.",
                    node.name, name));
            if (name != node.name)
                messages.notes.push_back(printable_line(
                    fmt::format("Renamed {} to {}, undoing Canvas's numbering.", node.name, name)));
        } else if (node.name == kept->second.name) {
            intake::log_skipped("the earlier " + node.name, "a later upload has the same name");
            messages.attention.push_back(printable_line(
                fmt::format("Two files are named {}, and only the later upload was graded. Remove "
                            "the one that should not count.",
                            node.name)));
        } else if (name == node.name || are_versions_of_one_file(node, kept->second)) {
            intake::log_skipped(node.name, kept->second.name + " is a later upload of it");
            messages.notes.push_back(printable_line(fmt::format(
                "The later upload {} counts, not the earlier {}.", kept->second.name, node.name)));
        } else {
            nodes.push_back(node);
        }
    }
    return nodes;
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
    return {form_for_name(path), file ? std::to_string(file->upload.serial) : path};
}

// Canvas takes the first two numbers between underscores for the user and the upload, and skips a
// file whose last part starts with "link". The student sees the upload's own name.
std::string canvas_feedback_path(const std::vector<CanvasName>& files) {
    const CanvasName& file = *std::ranges::max_element(files, {}, [](const CanvasName& one) {
        const std::string& name = one.upload.node.name;
        return std::tuple(one.upload.serial != 0, is_source_name(name), form_for_name(name),
                          one.upload.serial);
    });
    if (file.upload.serial == 0 || !file.upload.question.empty()) return {};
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

// The 5512 of "Homework 3 (5512)"; else empty.
std::string canvas_column_id(std::string_view header) {
    return header.ends_with(')') ? number_after('(', header.substr(0, header.size() - 1)) : "";
}

class CanvasGradebook final : public GradebookFormat {
public:
    std::optional<std::size_t> recognise(const Sheet& sheet, std::size_t header,
                                         const KeyTest& /*handed_in*/) const override {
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

    bool is_special_row(const std::string& /*key*/, const std::string& name) const override {
        return is_one_of(name, {"student,test", "teststudent"});
    }

    HeaderParts header_parts(const SheetRow& header, std::size_t column) const override {
        const std::string text = header.text(column);
        return {text.substr(0, text.rfind('(')), canvas_column_id(text)};
    }

    bool is_writable(const Sheet& sheet, const StudentTable& table,
                     std::size_t column) const override {
        if (!GradebookFormat::is_writable(sheet, table, column)) return false;
        const std::optional<std::size_t> points = maximum_row(sheet, table, column);
        return !points || !is_one_of(sheet.rows[*points].text(column), {"(readonly)"});
    }

    // Canvas may translate the label of the Points Possible row, but that row has no ID.
    std::optional<std::size_t> maximum_row(const Sheet& sheet, const StudentTable& table,
                                           std::size_t grades) const override {
        std::optional<std::size_t> found = GradebookFormat::maximum_row(sheet, table, grades);
        if (found || table.students.empty()) return found;
        const std::size_t id = column_named(sheet.rows[table.header], {"id"}).value_or(0);
        for (std::size_t row = table.header + 1; row < table.students[0].row; ++row) {
            if (sheet_number(sheet.rows[row].text(grades)) && sheet.rows[row].text(id).empty())
                found = row;
        }
        return found;
    }

    UploadForm upload_form() const override { return {.wants_commas = true}; }
};

class Canvas final : public Lms {
public:
    Canvas() : Lms("canvas", "Canvas") {}

    const GradebookFormat* gradebook_format() const override {
        static const CanvasGradebook format;
        return &format;
    }

    std::optional<FeedbackUpload> feedback_upload() const override {
        return FeedbackUpload{
            .delivery_of = canvas_delivery,
            .instructions =
                "On the assignment's page, choose \"Re-Upload Submissions\". Each "
                "student gets a comment with their file."};
    }

    bool fits(const intake::FileNode& node,
              const std::vector<intake::FileNode>& /*all*/) const override {
        return first_canvas_reading(node, {}).has_value();
    }

    bool may_fit_by_chance() const override { return true; }

    SubmitterList read(const std::vector<intake::FileNode>& nodes,
                       const DownloadSettings& settings) const override {
        std::map<std::string, std::vector<CanvasName>> by_id;
        std::map<std::string, std::size_t> files_by_name;
        std::set<std::string> settled_by_roster;
        for (const intake::FileNode& node : nodes) {
            CanvasName file = parse_canvas_name(node, settings.roster).value();
            file.in_download = node.name;
            ++files_by_name[file.name];
            if (is_verbose() && parse_canvas_name(node, {}).value().id != file.id)
                settled_by_roster.insert(file.id);
            by_id[file.id].push_back(std::move(file));
        }
        SubmitterList list;
        for (const auto& [id, files] : by_id) {
            const CanvasName& last = *std::ranges::max_element(
                files, {}, [](const CanvasName& file) { return file.upload.serial; });
            SubmissionAttempt attempt{
                .timing = {.marked_late = last.is_late,
                           .is_marked_if_late = last.upload.question.empty()}};
            for (const CanvasName& file : files) attempt.uploads.push_back(file.upload);
            list.submitters.push_back({id, last.name.empty() ? id : last.name, {attempt}});
            list.submitters.back().doubt = doubt_about_group_number(files);
            list.submitters.back().feedback_path = canvas_feedback_path(files);
            if (settled_by_roster.contains(id))
                list.submitters.back().owner_reason =
                    "its name can be read two ways, and the gradebook has that id";
            if (list.doubt.empty() && !last.name.empty() && settings.roster.with_id(id) == nullptr)
                list.doubt = doubt_about_canvas(files, 2 * files_by_name[last.name] > nodes.size());
        }
        return list;
    }

    std::vector<intake::FileNode> files_of(const SubmissionAttempt& attempt,
                                           const std::vector<AssignedExercise>& exercises,
                                           InstructorMessages& messages) const override {
        std::set<std::string> included;
        std::map<std::string, std::vector<Upload>> by_question;
        for (const Upload& upload : attempt.uploads) {
            by_question[upload.question].push_back(upload);
            if (!intake::is_code_name(upload.node.name)) continue;
            included.merge(names_included_by({upload.node.name, text_or_nothing(upload.node)}));
        }
        // An answer to one question replaces none to another, so namesakes need a folder each.
        std::vector<intake::FileNode> files;
        std::vector<intake::FileNode> folders;
        std::set<std::string> names;
        for (const auto& [question, uploads] : by_question) {
            auto answer = std::make_shared<std::vector<intake::FileNode>>(
                latest_on_canvas(uploads, included, exercises, messages));
            for (const intake::FileNode& file : *answer)
                names.insert(files.emplace_back(file).name);
            folders.push_back({.name = "question_" + question,
                               .kind = intake::FileNode::Kind::folder,
                               .children = answer});
        }
        return names.size() == files.size() ? files : folders;
    }
};

}  // namespace

const Lms& canvas() {
    static const Canvas system;
    return system;
}

}  // namespace grader::lms
