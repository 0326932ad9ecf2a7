// Blackboard's gradebook and downloads. Each attempt has a receipt, and `attempt` is in the
// course's language:
//
//     HW 1_jdoe_attempt_2026-10-05-23-58-01_main.cpp
//     HW 1_jdoe_attempt_2026-10-05-23-58-01.txt
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "course/lms/lms.hpp"

namespace grader::lms {
namespace {

struct BlackboardName {
    std::string title_and_user;  // Both may hold `_`.
    std::string word;            // For "attempt".
    WallTime time;
    std::string file;  // Empty for a receipt.
    FileNode node;
};

std::optional<BlackboardName> parse_blackboard_name(const FileNode& node) {
    static const std::regex pattern(
        R"((.+?_.+?)_([^_\d]+)_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt))");
    std::smatch parts;
    if (std::ranges::count(node.name, '-') < 5 || !name_fits(node.name, parts, pattern))
        return std::nullopt;
    const auto time = parse_time(parts.str(3) + " " + replace_all(parts.str(4), "-", ":"));
    if (!time) return std::nullopt;
    return BlackboardName{parts[1], parts[2], time->wall, parts[5], node};
}

/// Their labels are translated, so lines are known by their values.
struct BlackboardReceipts {
    std::map<std::string, KeyAndName> people;      // By title and user.
    std::map<std::string, std::string> originals;  // By the name in the download.
    std::string title;                             // With its `_`.

    void read(const BlackboardName& receipt) {
        static const std::regex person(R"([^:]+: *(.*?) *\(([^()]+)\))");
        const std::string& key = receipt.title_and_user;
        std::string value_above;
        for (const std::string& raw : split_lines(to_nfc(text_or_nothing(receipt.node)))) {
            const std::string line(trim(raw));
            const std::string value(trim(std::string_view(line).substr(line.find(':') + 1)));
            std::smatch parts;
            if (!people.contains(key) && name_fits(line, parts, person) &&
                key.ends_with("_" + parts.str(2))) {
                people[key] = {parts[2], parts[1]};
                title = key.substr(0, key.size() - parts.str(2).size());
            } else if (value.starts_with(key + "_" + receipt.word + "_")) {
                originals[value] = intake::base_of(value_above);
            }
            value_above = contains(line, ":") ? value : "";
        }
    }
};

// All of a class share the title. If their user names start alike too, the roster tells.
std::string blackboard_title(const std::set<std::string>& keys, const Roster& roster) {
    std::string shared = *keys.begin();
    for (const std::string& key : keys)
        shared.erase(std::ranges::mismatch(shared, key).in1, shared.end());
    std::string best = shared.substr(0, shared.rfind('_') + 1);
    std::ptrdiff_t most = 0;
    for (std::size_t length = 1; length <= shared.size(); ++length) {
        if (shared[length - 1] != '_') continue;
        const auto known = std::ranges::count_if(keys, [&](const std::string& key) {
            return roster.with_id(key.substr(length)) != nullptr;
        });
        if (known <= most) continue;
        most = known;
        best = shared.substr(0, length);
    }
    return best;
}

KeyAndName blackboard_user(const std::string& key, const BlackboardReceipts& receipts) {
    if (receipts.people.contains(key)) return receipts.people.at(key);
    if (!receipts.title.empty() && key.starts_with(receipts.title))
        return {key.substr(receipts.title.size())};
    // Cutting at the wrong `_` could make a_doe and j_doe one student.
    return {std::ranges::count(key, '_') == 1 ? key.substr(key.find('_') + 1) : key};
}

SubmitterList read_blackboard(const FileNodes& nodes, const Roster& roster) {
    std::vector<BlackboardName> files;
    std::set<std::string> keys;
    std::set<std::string> words;
    for (const FileNode& node : nodes) {
        const BlackboardName& file = files.emplace_back(parse_blackboard_name(node).value());
        keys.insert(file.title_and_user);
        if (file.word != "attempt") words.insert(file.word);
    }
    BlackboardReceipts receipts{.title = blackboard_title(keys, roster)};
    for (const BlackboardName& file : files) {
        if (file.file.empty()) receipts.read(file);
    }

    std::map<std::string, Submitter> by_user;
    for (const BlackboardName& file : files) {
        const KeyAndName user = blackboard_user(file.title_and_user, receipts);
        Submitter& submitter = by_user.try_emplace(user.key, Submitter{user.key}).first->second;
        if (!user.name.empty()) submitter.name = user.name;
        std::vector<Upload>& uploads = submitter.uploads;
        auto upload = std::ranges::find_if(
            uploads, [&](const Upload& one) { return one.timing.recorded == file.time; });
        if (upload == uploads.end())
            upload = uploads.insert(upload, Upload{{.recorded = file.time}});
        if (file.file.empty()) continue;
        const std::string& original = receipts.originals[file.node.name];
        upload->files.push_back(with_name(file.node, original.empty() ? file.file : original));
    }
    SubmitterList list;
    for (auto& entry : by_user) list.submitters.push_back(std::move(entry.second));
    // In cs1_hw1_jdoe_2026-10-05-23-58-01_main.cpp, the word is the student.
    if (words.size() > 1)
        list.doubt = listed({words.begin(), words.end()}) +
                     " stand where Blackboard writes `attempt`, but they may be students";
    return list;
}

std::optional<std::size_t> blackboard_key_column(const Sheet& sheet, std::size_t header,
                                                 const KeyTest& /*handed_in*/) {
    const SheetRow& row = sheet.rows[header];
    const std::optional<std::size_t> username = column_named(row, {"username"});
    const auto has_id = [](const std::string& cell) {
        return !number_after('|', trim(cell)).empty();
    };
    // In every language, the user name follows the last and the first name.
    if (std::ranges::any_of(row.cells, has_id) ||
        (username && column_named(row, {"lastaccess"}) && column_named(row, {"availability"})))
        return username.value_or(2);
    return std::nullopt;
}

// "HW 1 [Total Pts: 100 Score] |12". A calculated total is "up to" a maximum.
Column describe_blackboard_column(const StudentTable& table, std::size_t at) {
    const std::string text = table.headers().text(at);
    const std::string id = number_after('|', text);
    const bool is_writable = !id.empty() && !contains(folded_header(text), "pts:upto");
    const std::size_t open = text.rfind('[');
    if (open == std::string::npos) return {text.substr(0, text.rfind('|')), id, is_writable};
    const BracketedNumber total = bracketed_number(text, open);
    Column column{text.substr(0, open), id, is_writable, total.number};
    column.holds_points =
        !is_one_of(total.after, {"percentage", "letter", "text", "complete/incomplete"});
    return column;
}

}  // namespace

const Lms& blackboard() {
    static const Lms system{"blackboard", "Blackboard",
                            [](const FileNode& node, const FileNodes&) {
                                return parse_blackboard_name(node).has_value();
                            },
                            read_blackboard,
                            GradebookFormat{.recognise = blackboard_key_column,
                                            .describe = describe_blackboard_column,
                                            .quotes_all = true,
                                            .reads_utf16 = true}};
    return system;
}

}  // namespace grader::lms
