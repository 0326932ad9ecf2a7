#include "course/desk/site_class.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "course/desk/hand_in.hpp"
#include "course/desk/people.hpp"
#include "course/desk/rules.hpp"
#include "engine/language/language.hpp"
#include "spec/yaml/yaml.hpp"
#include "store/json.hpp"

namespace grader::desk {
namespace {

/// Of all in a submission that its score can depend on.
Digest hash_of_all(const Submission& submission) {
    return hash_of_parts({hash_of_code(submission, names_of(submission.spare_files)),
                          hash_of_parts(submission.missing),
                          submission.problem ? submission.problem->message.key() : ""});
}

/// What a download keeps of its site.
struct AttemptReader {
    AttemptReader(const fs::path& root, const std::string& source, Assignment shared)
        : site(root), name(name_served_as(source)), terms(std::move(shared)) {}

    // A whole class's receipts would take much of the memory.
    Receipt receipt_of(const lms::HandIn& hand_in, std::size_t attempt) const {
        const lms::Upload& upload = hand_in.attempts.at(attempt);
        for (Receipt& receipt : receipts_of(site, name, upload.uploaders)) {
            if (receipt.id == upload.place) return std::move(receipt);
        }
        throw Fault(FaultKind::system, "the site no longer has the attempt " + upload.place);
    }

    intake::MatchedFiles read(const lms::HandIn& hand_in, std::size_t attempt) const {
        return files_to_grade({site, name, terms}, receipt_of(hand_in, attempt)).matched;
    }

    std::optional<Result> result(const lms::HandIn& hand_in, std::size_t attempt,
                                 const std::string& exercise, const Submission& submission) const {
        const Receipt receipt = receipt_of(hand_in, attempt);
        const std::optional<Outcome> outcome = outcome_of(site, receipt, Scope::full);
        if (!outcome) return std::nullopt;
        const ledger::AttemptFiles graded = stored_files(site, receipt, outcome->files);
        for (std::size_t part = 0; part < graded.exercises.size(); ++part) {
            if (graded.exercises[part] == exercise &&
                hash_of_all(graded.matched.submissions.at(part)) == hash_of_all(submission))
                return stored_result(site, receipt, outcome->results.at(part));
        }
        return std::nullopt;
    }

    SiteFolder site;
    std::string name;
    Assignment terms;
};

}  // namespace

bool names_assignment(const std::string& operand) {
    const std::string lower = to_lower(operand);
    return lower.ends_with(".yaml") || lower.ends_with(".yml");
}

std::string name_served_as(const std::string& source) {
    return names_assignment(source) ? to_nfc(fs::path(source).stem().native()) : source;
}

std::string source_of(const SiteFolder& site, const std::string& name) {
    std::map<std::string, std::string> sources;
    for (const SiteSetup& setup : site.setups()) {
        for (const std::string& source : setup.assignments)
            sources[name_served_as(source)] = source;
    }
    if (sources.contains(name)) return sources[name];
    std::vector<std::string> names;
    names.reserve(sources.size());
    for (const auto& [known, source] : sources) names.push_back(known);
    throw InputError({site.root()},
                     "this site has never served an assignment called " + printable_line(name),
                     "An assignment's name is its file's, without the ending." +
                         (names.empty() ? "" : " The site has " + listed(names) + "."));
}

std::vector<std::string> attempted_assignments(const SiteFolder& site) {
    std::map<std::string, ledger::EntryId> firsts;
    site.ledger().each_latest(ledger::Kind::receipt, [&](const ledger::Entry& entry) {
        ledger::EntryId& first =
            firsts.try_emplace(store::ParsedJson::parse(entry.body).at("assignment"), entry.id)
                .first->second;
        first = std::min(first, entry.id);
    });
    std::vector<std::string> names;
    names.reserve(firsts.size());
    for (const auto& [name, first] : firsts) names.push_back(name);
    std::ranges::sort(names, {}, [&](const std::string& name) { return firsts[name]; });
    return names;
}

std::vector<Diagnostic> strangers_in(const Assignment& terms, const SiteFolder& site) {
    std::vector<Diagnostic> strangers;
    if (terms.teams.empty() && terms.extensions.empty() && terms.overrides.empty())
        return strangers;
    std::set<std::string> students;
    for (const Member& student : students_of(site)) students.insert(student.key);
    const auto check = [&](std::string_view key, const std::string& name, const Location& where) {
        if (!students.insert(name).second) return;  // So nobody is told of twice.
        strangers.push_back(
            {where,
             fmt::format("`{}` names {}, who is not on the site's roster", key,
                         spec::yaml::cite(name)),
             "If that is a slip, someone lacks what you meant them to have. Name a student as the "
             "`student` column of `grader invite` does."});
    };
    for (const Team& team : terms.teams) {
        for (const std::string& member : team.members) check("teams", member, team.where);
    }
    for (const auto& [name, given] : terms.extensions) check("extensions", name, given.where);
    for (const auto& [name, given] : terms.overrides) check("overrides", name, given.where);
    return strangers;
}

fs::path results_place(const fs::path& root) {
    return root / "results";
}

fs::path results_of(const fs::path& root, const std::string& name) {
    return results_place(root) / file_name_for(name);
}

std::unique_ptr<lms::Download> download_of(const fs::path& root, const std::string& source,
                                           const Assignment& terms) {
    const auto reader = std::make_shared<const AttemptReader>(root, source, terms);
    const SiteFolder& site = reader->site;
    source_of(site, reader->name);
    lms::SiteClass whole{.read = std::bind_front(&AttemptReader::read, reader),
                         .result = std::bind_front(&AttemptReader::result, reader)};
    const std::vector<Member> students = students_of(site);
    std::vector<lms::HandIn> hand_ins;
    // At one moment, so that the members of a team have the same attempts.
    site.ledger().read_at_once([&] {
        for (const Member& student : students) {
            throw_if_interrupted();
            if (student.is_dropped) {
                whole.dropped.insert(student.key);
                continue;
            }
            const Team team = team_of(terms, student.key);
            lms::HandIn hand_in{student.key, student.name,
                                team.members.size() > 1 ? team.name : ""};
            for (const Receipt& receipt : receipts_of(site, reader->name, team.members)) {
                hand_in.attempts.push_back({.timing = {.stamped = receipt.time},
                                            .place = receipt.id,
                                            .uploaders = {receipt.student}});
            }
            (hand_in.attempts.empty() ? whole.idle : hand_ins).push_back(std::move(hand_in));
        }
    });
    std::vector<std::string> attention;
    for (const Diagnostic& stranger : strangers_in(terms, site))
        attention.push_back(stranger.cause + ". " + stranger.remedy);
    return std::make_unique<lms::Download>(site.root(), std::move(hand_ins), std::move(whole),
                                           std::move(attention));
}

}  // namespace grader::desk
