// Brightspace's gradebook and downloads. A download has a folder for each attempt, or is flat:
//
//     51234-7001 - Jane Doe - Oct 5, 2026 1158 PM/main.cpp
//     51234-7001 - Jane Doe - Oct 5, 2026 1158 PM - main.cpp
//
// The first number is the student's, but a gradebook's export does not hold it. So they are found
// there by the name, or by a student number that some schools put beside it.
#include <utility>

#include "base/text.hpp"
#include "base/time.hpp"
#include "course/lms/lms.hpp"

namespace grader::lms {
namespace {

struct BrightspaceName {
    std::string number;
    std::string label;  // The name, and whatever the school adds to it.
    std::string date;   // In the instructor's language.
    std::string file;   // Empty for a folder.
};

std::optional<BrightspaceName> parse_brightspace_name(const FileNode& node) {
    // The date has a year and ends in a time of day, whose colon is dropped or replaced.
    static const std::regex pattern(
        R"((\d+)-\d+ - (.+?) ?- ((?:(?!- ).)*20\d\d(?:(?!- ).)* \d{1,2}[:_.h]?\d\d[^-\d]*?)(?: - (.+))?)");
    std::smatch parts;
    if (!contains(node.name, " - ") || !name_fits(node.name, parts, pattern) ||
        node.is_folder() == parts[4].matched)
        return std::nullopt;
    return BrightspaceName{parts[1], parts[2], parts[3], parts[4]};
}

/// Those on the roster whom the label fits.
std::vector<const Person*> brightspace_candidates(const std::string& label, const Roster& roster) {
    std::vector<std::string> pieces = split(replace_all(label, " - ", "\n"), '\n');
    std::set<const Person*> by_id;
    for (const std::string& word : split_words(label)) {
        // A first name may be somebody else's login, and a group's number somebody's id.
        const bool is_id = (word.size() > 3 && std::ranges::any_of(word, is_digit)) ||
                           (pieces.size() > 1 && std::ranges::count(pieces, word) > 0);
        if (const Person* person = is_id ? roster.with_id(word) : nullptr) by_id.insert(person);
    }
    std::vector<const Person*> by_name = roster.named(label);
    for (std::size_t i = 0; i < pieces.size() && by_name.empty(); ++i)
        by_name = roster.named(pieces[i]);
    // An id chooses among namesakes, but the 2026 of "Lab 2026 - Jo Roe" does not outweigh a name.
    if (std::ranges::none_of(by_name, [&](const Person* one) { return by_id.contains(one); }))
        by_id.insert(by_name.begin(), by_name.end());
    return {by_id.begin(), by_id.end()};
}

void match_brightspace_names(std::vector<Submitter>& submitters, const Roster& roster) {
    std::map<const Person*, int> claims;
    for (const Submitter& submitter : submitters) {
        for (const Person* person : brightspace_candidates(submitter.name, roster))
            ++claims[person];
    }
    for (Submitter& submitter : submitters) {
        const std::vector<const Person*> people = brightspace_candidates(submitter.name, roster);
        if (people.size() == 1 && claims[people[0]] == 1) {
            submitter.former_key = std::exchange(submitter.key, people[0]->key);
            submitter.reason = "nobody else in the gradebook has that name or id";
        } else if (!people.empty()) {
            submitter.doubt = "This name fits several students, so none of them got the score";
        } else if (!roster.people().empty() && roster.with_id(submitter.key) == nullptr) {
            submitter.doubt = "Nobody in the gradebook has this name, so nobody got the score";
        }
        // The number is Brightspace's own, and may be another student's in the gradebook.
        if (!submitter.doubt.empty() && roster.mentions(submitter.key))
            submitter.key += " " + submitter.name;
    }
}

bool fits_brightspace(const FileNode& node, const FileNodes& all) {
    const auto is_named_so = [](const FileNode& one) {
        return parse_brightspace_name(one).has_value();
    };
    return node.name == "index.html" ? std::ranges::any_of(all, is_named_so) : is_named_so(node);
}

SubmitterList read_brightspace(const FileNodes& nodes, const Roster& roster) {
    using ByDate = std::map<std::string, Upload>;
    std::map<std::string, std::map<std::string, ByDate>> by_number_and_label;
    for (const FileNode& node : nodes) {
        const std::optional<BrightspaceName> name = parse_brightspace_name(node);
        if (!name) continue;  // The index.
        Upload& upload = by_number_and_label[name->number][name->label][name->date];
        upload.timing.recorded = parse_spelled_time(name->date);
        upload.place = name->label + " - " + name->date;
        upload.files.push_back(with_name(node, name->file));
    }
    SubmitterList list;
    for (const auto& [number, labels] : by_number_and_label) {
        for (const auto& [label, uploads] : labels) {
            list.submitters.push_back({labels.size() == 1 ? number : number + " " + label, label});
            for (const auto& entry : uploads)
                list.submitters.back().uploads.push_back(entry.second);
        }
    }
    match_brightspace_names(list.submitters, roster);
    return list;
}

std::optional<std::size_t> brightspace_key_column(const Sheet& sheet, std::size_t header,
                                                  const KeyTest& /*handed_in*/) {
    const SheetRow& row = sheet.rows[header];
    if (!column_named(row, {"end-of-lineindicator"})) return std::nullopt;
    const std::optional<std::size_t> username = column_named(row, {"username"});
    return username ? username : column_named(row, {"orgdefinedid"});
}

std::string brightspace_key(const StudentTable& table, const SheetRow& row) {
    return bare_key(row.text(table.key_column));
}

// "HW 1 Points Grade <Numeric MaxPoints:100 Weight:10>"
Column describe_brightspace_column(const StudentTable& table, std::size_t at) {
    constexpr std::string_view maximum = "maxpoints:";
    const std::string text = table.headers().text(at);
    const std::string lower = to_lower(text);
    const std::size_t end = lower.rfind(" points grade");
    if (end == std::string::npos)
        return {.is_imported = contains(lower, " text grade") ||
                               contains(lower, " scheme symbol") ||
                               contains(lower, " grade symbol")};
    Column column{.name = text.substr(0, end), .is_writable = true};
    if (const std::size_t start = lower.find(maximum, end); start != std::string::npos) {
        const std::string rest = lower.substr(start + maximum.size());
        column.maximum = rest.substr(0, rest.find_first_of(" >"));
    }
    column.holds_points = lower.find("<passfail", end) == std::string::npos;
    return column;
}

}  // namespace

const Lms& brightspace() {
    static const Lms system{"brightspace", "Brightspace", fits_brightspace, read_brightspace,
                            GradebookFormat{.recognise = brightspace_key_column,
                                            .describe = describe_brightspace_column,
                                            .key_in = brightspace_key,
                                            .wants_commas = true}};
    return system;
}

}  // namespace grader::lms
