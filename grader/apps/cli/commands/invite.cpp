// `grader invite` makes the personal links of a site.
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <set>

#include "apps/cli/streams.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "course/desk/people.hpp"
#include "course/lms/gradebook/sheet.hpp"
#include "course/lms/roster.hpp"
#include "render/text/table.hpp"

namespace grader::cli {
namespace {

/// A roster that is broken just now must not keep a lost link from being replaced.
void follow_roster_or_warn(const desk::SiteFolder& site, const fs::path& roster) {
    try {
        const std::string news = desk::follow_roster(site, roster);
        if (!news.empty()) tell(news);
    } catch (const InputError& error) {
        for (const Diagnostic& mistake : error.diagnostics()) tell(to_string(mistake, "warning"));
        tell("note: the class stays as it was when the roster was last read");
    }
}

/// Each once. A key may be as a spreadsheet shows it: behind an apostrophe, or without its zeros.
std::vector<desk::Member> named_students(const desk::SiteFolder& site,
                                         const std::vector<std::string>& keys) {
    std::map<std::string, desk::Member> by_loose_key;
    for (const desk::Member& student : desk::students_of(site)) {
        if (!student.is_dropped) by_loose_key[lms::loose_id(lms::bare_key(student.key))] = student;
    }
    std::vector<desk::Member> students;
    std::set<std::string> seen;
    std::vector<Diagnostic> mistakes;
    for (const std::string& key : keys) {
        const auto found = by_loose_key.find(lms::loose_id(lms::bare_key(to_nfc(key))));
        if (found == by_loose_key.end()) {
            mistakes.push_back(
                {{},
                 fmt::format("'{}' is {} on the roster, so nobody was invited", printable_line(key),
                             desk::find_student(site, to_nfc(key)) ? "no longer" : "not"),
                 "Name each student by their id in the roster. For staff, use --staff or "
                 "--marker."});
        } else if (seen.insert(found->first).second) {
            students.push_back(found->second);
        }
    }
    if (!mistakes.empty()) throw InputError(std::move(mistakes));
    return students;
}

std::vector<desk::Member> uninvited_students(const desk::SiteFolder& site) {
    // A stdout that was closed is this too.
    struct stat output {};
    struct stat null {};
    if (fstat(STDOUT_FILENO, &output) == 0 && stat("/dev/null", &null) == 0 &&
        S_ISCHR(output.st_mode) && output.st_rdev == null.st_rdev) {
        throw InputError({}, "the links would go nowhere, and cannot be shown again",
                         "Send them to a file, as in `grader invite DATA > links.csv`.");
    }
    std::vector<desk::Member> students = desk::students_of(site);
    std::erase_if(students, [&](const desk::Member& student) {
        return student.is_dropped || desk::has_token(site, student);
    });
    if (students.empty()) tell("note: every student has a link. Name one to give them a new link");
    return students;
}

desk::Member staff_member(const Arguments& arguments, const std::string& option, desk::Role role) {
    const std::string name = to_nfc(trim(arguments.at(option)));
    if (name.empty() || name != printable_line(name))
        arguments.refuse(option, "Give their name or login, like \"Ada Byron\".");
    return {name, name, role};
}

void revoke_staff(const desk::SiteFolder& site, const desk::Member& member) {
    const std::vector<std::string> staff = desk::staff_of(site);
    if (std::ranges::count(staff, member.key) == 0) {
        throw InputError({},
                         fmt::format("no instructor or marker called '{}' has a link", member.key),
                         (staff.empty() ? "" : "These have one: " + join(staff, ", ") + ". ") +
                             "To end a student's access, take them off the roster.");
    }
    desk::end_token(site, member);
    tell(fmt::format("The link of {} no longer works.", member.key));
}

/// The tokens hold only once they have been written out. Unlike `print`, this takes a reader who
/// has left for a failure.
void hand_out_links(const desk::SiteFolder& site, const std::string& address,
                    const std::vector<desk::Member>& members) {
    std::vector<desk::Invitation> invitations;
    std::vector<render::Row> rows{{"student", "name", "link", "token"}};
    for (const desk::Member& member : members) {
        const std::string& token = invitations.emplace_back(desk::invitation_for(member)).token;
        rows.push_back({member.key, member.name, desk::link_for(address, token), token});
    }
    const std::string text = render::render_csv(rows);
    if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0 ||
        (fsync(STDOUT_FILENO) != 0 && errno != EINVAL))
        throw_errno("write the links, so none of them works and nothing has changed");
    desk::keep_invitations(site, invitations);
}

Exit run_invite(const Arguments& arguments) {
    const auto is_given = [&](const char* name) { return !arguments.all(name).empty(); };
    if (std::ranges::count_if(std::array{"STUDENT", "--staff", "--marker", "--revoke"}, is_given) >
        1)
        throw InputError({}, "give only one of STUDENT, --staff, --marker and --revoke");
    const desk::SiteFolder site(arguments.at("DATA"));
    const std::optional<desk::SiteSetup> setup = site.setup();
    if (!setup || setup->roster.empty()) {
        throw InputError(
            {arguments.at("DATA")}, "no class has been served from this folder yet",
            "Run `grader serve` on it with --roster, and wait until it prints its address.");
    }
    if (is_given("--revoke")) {
        revoke_staff(site, staff_member(arguments, "--revoke", desk::Role::marker));
    } else if (is_given("--staff")) {
        hand_out_links(site, setup->address,
                       {staff_member(arguments, "--staff", desk::Role::instructor)});
    } else if (is_given("--marker")) {
        hand_out_links(site, setup->address,
                       {staff_member(arguments, "--marker", desk::Role::marker)});
    } else {
        follow_roster_or_warn(site, setup->roster);
        hand_out_links(site, setup->address,
                       is_given("STUDENT") ? named_students(site, arguments.all("STUDENT"))
                                           : uninvited_students(site));
    }
    return Exit::success;
}

}  // namespace

Subcommand invite_command() {
    return {"invite",
            "Print personal links to a site, as CSV",
            {{"DATA", "", "The site's folder", Presence::required},
             {"STUDENT", "", "Ids whose link is replaced (default: invite all who have none)",
              Presence::repeated},
             {"--staff", "NAME", "Invite one instructor"},
             {"--marker", "NAME", "Invite one marker"},
             {"--revoke", "NAME", "End the access of an instructor or a marker"}},
            run_invite};
}

}  // namespace grader::cli
