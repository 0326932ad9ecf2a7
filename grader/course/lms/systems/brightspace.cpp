// Brightspace's gradebook and downloads. A download has a folder for each attempt, or is flat:
//
//     51234-7001 - Jane Doe - Oct 5, 2026 1158 PM/main.cpp
//     51234-7001 - Jane Doe - Oct 5, 2026 1158 PM - main.cpp
//
// The first number is the student's, but a gradebook's export does not hold it. So they are found
// there by the name, or by a student number that some schools put beside it.
#include <algorithm>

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

std::optional<BrightspaceName> parse_brightspace_name(const intake::FileNode& node) {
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
            submitter.key = people[0]->key;
            submitter.owner_reason = "nobody else in the gradebook has that name or id";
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

class BrightspaceGradebook final : public GradebookFormat {
public:
    std::optional<std::size_t> recognise(const Sheet& sheet, std::size_t header,
                                         const KeyTest& /*handed_in*/) const override {
        const SheetRow& row = sheet.rows[header];
        if (!column_named(row, {"end-of-lineindicator"})) return std::nullopt;
        const std::optional<std::size_t> username = column_named(row, {"username"});
        return username ? username : column_named(row, {"orgdefinedid"});
    }

    std::string key_in(const SheetRow& /*header*/, const SheetRow& row,
                       std::size_t key_column) const override {
        return bare_key(row.text(key_column));
    }

    // "HW 1 Points Grade <Numeric MaxPoints:100 Weight:10>". Other columns have no name.
    HeaderParts header_parts(const SheetRow& header, std::size_t column) const override {
        constexpr std::string_view maximum = "maxpoints:";
        const std::string text = header.text(column);
        const std::string lower = to_lower(text);
        const std::size_t end = lower.rfind(" points grade");
        if (end == std::string::npos) return {};
        HeaderParts parts{text.substr(0, end)};
        if (const std::size_t at = lower.find(maximum, end); at != std::string::npos) {
            const std::string rest = lower.substr(at + maximum.size());
            parts.maximum = rest.substr(0, rest.find_first_of(" >"));
        }
        parts.holds_points = lower.find("<passfail", end) == std::string::npos;
        return parts;
    }

    bool is_writable(const Sheet& sheet, const StudentTable& table,
                     std::size_t column) const override {
        return !header_parts(sheet.rows[table.header], column).name.empty();
    }

    bool is_imported(const Sheet& sheet, const StudentTable& table,
                     std::size_t column) const override {
        const std::string header = to_lower(sheet.rows[table.header].text(column));
        return is_writable(sheet, table, column) || contains(header, " text grade") ||
               contains(header, " scheme symbol") || contains(header, " grade symbol");
    }

    UploadForm upload_form() const override { return {.wants_commas = true}; }
};

class Brightspace final : public Lms {
public:
    Brightspace() : Lms("brightspace", "Brightspace") {}

    const GradebookFormat* gradebook_format() const override {
        static const BrightspaceGradebook format;
        return &format;
    }

    bool fits(const intake::FileNode& node,
              const std::vector<intake::FileNode>& all) const override {
        if (node.name != "index.html") return parse_brightspace_name(node).has_value();
        return std::ranges::any_of(all, [](const intake::FileNode& other) {
            return parse_brightspace_name(other).has_value();
        });
    }

    SubmitterList read(const std::vector<intake::FileNode>& nodes,
                       const DownloadSettings& settings) const override {
        using ByDate = std::map<std::string, SubmissionAttempt>;
        std::map<std::string, std::map<std::string, ByDate>> by_number_and_label;
        for (const intake::FileNode& node : nodes) {
            const std::optional<BrightspaceName> name = parse_brightspace_name(node);
            if (!name) continue;  // The index.
            SubmissionAttempt& attempt = by_number_and_label[name->number][name->label][name->date];
            attempt.timing.recorded = parse_spelled_time(name->date);
            attempt.place = name->label + " - " + name->date;
            attempt.uploads.push_back({with_name(node, name->file)});
        }
        SubmitterList list;
        for (const auto& [number, labels] : by_number_and_label) {
            for (const auto& [label, attempts] : labels) {
                Submitter submitter{labels.size() == 1 ? number : number + " " + label, label};
                for (const auto& entry : attempts) submitter.attempts.push_back(entry.second);
                list.submitters.push_back(std::move(submitter));
            }
        }
        match_brightspace_names(list.submitters, settings.roster);
        return list;
    }
};

}  // namespace

const Lms& brightspace() {
    static const Brightspace system;
    return system;
}

}  // namespace grader::lms
