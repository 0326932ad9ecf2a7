// `grader term` joins the results of several assignments.
#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "classroom/join_term.hpp"
#include "cli/common.hpp"
#include "report/html/pages.hpp"
#include "report/text/class_tables.hpp"
#include "store/own_files.hpp"

namespace grader::cli {
namespace {

Points threshold_option(const Arguments& arguments) {
    const std::string text = arguments.find("--below").value_or("60");
    const std::optional<Points> percent =
        parse_points(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
    if (percent && *percent <= whole_percent) return *percent;
    throw InputError({}, fmt::format("--below cannot be \"{}\"", text),
                     "Give a percentage from 0 to 100.");
}

// Release 2 kept no record of what it wrote, so its two files are known by their heads.
bool is_release_2_term(const fs::path& file) {
    if (!fs::is_regular_file(file)) return false;
    const std::string text = clean_text(read_file(file));
    const std::string_view header = std::string_view(text).substr(0, text.find('\n'));
    return header.ends_with(",total,max_total,percent,falling_behind") ||
           contains(text, "<title>The term at a glance</title>");
}

void require_own_term(const store::OwnFiles& own, const fs::path& file) {
    using Owner = store::OwnFiles::Owner;
    const Owner owner = own.owner_of(file.filename());
    if (owner == Owner::nobody || owner == Owner::grader ||
        (!own.has_record() && is_release_2_term(file)))
        return;
    throw InputError(
        {file},
        owner == Owner::user
            ? "this would be replaced, but `grader term` did not write it"
            : "this would be replaced, but it was changed since `grader term` wrote it",
        "Move it away, or choose another folder for --out.");
}

Exit run_term(const Arguments& arguments) {
    const std::vector<std::string> folders = arguments.all("DIR");
    if (folders.empty())
        throw InputError({}, "no results were given", "Name each assignment's output folder.");
    const fs::path out = arguments.at("--out");
    if (fs::exists(out) && !fs::is_directory(out))
        throw InputError({out}, "--out takes a folder, but this is a file");
    store::OwnFiles own(out / ".grader-term.json");
    for (const char* name : {"term.csv", "term.html"}) require_own_term(own, out / name);
    const grades::Term term =
        classroom::join_term({folders.begin(), folders.end()}, threshold_option(arguments), print);
    own.write({{"term.csv", report::term_csv(term)},
               {"term.html", report::render_term(term, fs::absolute(out))}});
    print(report::term_text(term));
    tell(fmt::format("wrote {}: term.csv and term.html", out.native()));
    return Exit::success;
}

}  // namespace

Subcommand term_command() {
    return {"term",
            "Join several assignments' results into one table",
            {{"DIR", "", "The folders that `grade` wrote, oldest first", Presence::repeated},
             {"--out", "DIR", "Where to write term.csv and term.html", Presence::required},
             {"--below", "PERCENT", "Under this, a student is falling behind (default: 60)"}},
            run_term};
}

}  // namespace grader::cli
