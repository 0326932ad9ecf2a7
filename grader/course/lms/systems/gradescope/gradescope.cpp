// Gradescope's exports: a folder for each submission, and one file that says whose each is.
//
//     submission_101:
//       :submitters:
//       - :name: Jane Doe
//         :sid: '4021'
//         :email: jdoe@example.edu
//       :created_at: 2026-10-05 14:58:01.123456000 Z
#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "course/lms/lms.hpp"
#include "spec/yaml/scalars.hpp"

namespace grader::lms {
namespace {

constexpr std::string_view gradescope_index = "submission_metadata.yml";

struct GradescopeUser {
    std::string name;
    std::string sid;
    std::string email;

    /// Students may type their own sid, so two can have the same.
    const std::string& account() const {
        return !email.empty() ? email : !sid.empty() ? sid : name;
    }
};

struct GradescopeRecord {
    std::map<std::string, GradescopeUser> submitters;  // By their place in the list.
    std::optional<Instant> created;
};

std::string text_of_gradescope_index(const FileNode& file) {
    try {
        return clean_text(intake::read_node(file, file.size), file.encoding);
    } catch (const InputError&) {
        throw InputError({file.name}, "this file says whose each submission is, but cannot be read",
                         "Unpack the export, and give the folder.");
    }
}

/// By the name of the submission's folder.
std::map<std::string, GradescopeRecord> read_gradescope_index(const FileNode& file) {
    std::map<std::string, GradescopeRecord> records;
    const auto visit = [&](const std::vector<std::string>& path, const std::string& value,
                           int line) {
        const auto key_is = [&](std::size_t depth, const std::string& key) {
            return path[depth] == key || path[depth] == ":" + key;
        };
        if (path.size() == 2 && key_is(1, "created_at")) {
            const std::optional<WrittenTime> time = parse_time(value);
            if (!time) {
                throw InputError({file.name, line}, "`created_at` is not a time",
                                 "Give the file as Gradescope wrote it.");
            }
            // In YAML, a time without a zone is in UTC.
            records[path[0]].created =
                instant_at(time->wall, time->utc_offset.value_or(std::chrono::minutes{}));
        } else if (path.size() == 4 && key_is(1, "submitters")) {
            GradescopeUser& user = records[path[0]].submitters[path[2]];
            if (key_is(3, "name")) user.name = to_nfc(trim(value));
            if (key_is(3, "sid")) user.sid = trim(value);
            if (key_is(3, "email")) user.email = trim(value);
        }
    };
    spec::yaml::for_each_scalar(text_of_gradescope_index(file), file.name, visit);
    return records;
}

std::string gradescope_key(const GradescopeUser& user, const Roster& roster) {
    const Person* by_sid = roster.with_id(user.sid);
    const Person* by_email = roster.with_id(user.email);
    const Person* by_login = roster.with_id(user.email.substr(0, user.email.find('@')));
    // At another domain, the same login may be somebody else's.
    if (by_email == nullptr && by_login != nullptr &&
        (by_login->name.empty() || may_be_one_name(by_login->name, user.name)))
        by_email = by_login;
    if (by_sid != nullptr && by_email != nullptr && by_sid != by_email) return user.account();
    if (by_sid != nullptr) return by_sid->key;
    if (by_email != nullptr) return by_email->key;
    return user.sid.empty() || roster.mentions(user.sid) ? user.account() : user.sid;
}

bool fits_gradescope(const FileNode& node, const FileNodes& all) {
    const auto is_index = [](const FileNode& one) { return one.name == gradescope_index; };
    const auto is_submission = [](const FileNode& one) {
        return one.is_folder() && one.name.starts_with("submission_");
    };
    if (is_index(node)) return std::ranges::any_of(all, is_submission);
    // The index sorts after the folders.
    return is_submission(node) && std::any_of(all.rbegin(), all.rend(), is_index);
}

SubmitterList read_gradescope(const FileNodes& nodes, const Roster& roster) {
    auto records =
        read_gradescope_index(*std::ranges::find(nodes, gradescope_index, &FileNode::name));
    std::map<std::string, std::set<std::string>> accounts_of_key;
    for (const auto& record : records) {
        for (const auto& [place, user] : record.second.submitters)
            accounts_of_key[gradescope_key(user, roster)].insert(user.account());
    }
    SubmitterList list;
    for (const FileNode& folder : nodes) {
        if (!folder.is_folder()) continue;
        const GradescopeRecord& record = records[folder.name];
        std::vector<KeyAndName> members;
        for (const auto& [place, user] : record.submitters) {
            const std::string key = gradescope_key(user, roster);
            if (!key.empty())
                members.push_back(
                    {accounts_of_key[key].size() == 1 ? key : user.account(), user.name});
        }
        const KeyAndName who =
            members.size() == 1 ? members[0] : KeyAndName{folder.name, folder.name};
        Submitter submitter{who.key, who.name, {Upload{{.stamped = record.created}, {folder}}}};
        if (members.size() > 1) submitter.members = members;
        if (members.empty()) {
            submitter.doubt = fmt::format("{} names no student for this folder", gradescope_index);
        } else {
            submitter.reason = fmt::format("{} names them for {}", gradescope_index, folder.name);
        }
        list.submitters.push_back(std::move(submitter));
    }
    return list;
}

}  // namespace

const Lms& gradescope() {
    static const Lms system{"gradescope", "Gradescope", fits_gradescope, read_gradescope};
    return system;
}

}  // namespace grader::lms
