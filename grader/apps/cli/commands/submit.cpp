// `grader submit` hands a folder in to a site, and prints what the site found. It is what a packed
// job runs. It runs nothing of the student's, so their program never meets their token.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "apps/cli/streams.hpp"
#include "apps/cli/watch.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "course/desk/people.hpp"
#include "course/desk/settings.hpp"
#include "course/intake/collect/student_files.hpp"
#include "render/ci/github.hpp"
#include "render/html/html.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/text_report.hpp"
#include "sandbox/tool.hpp"
#include "store/file_tree.hpp"
#include "store/result_json.hpp"

namespace grader::cli {
namespace {

using render::say;
using store::ParsedJson;

struct SiteAnswer {
    int status = 0;     // 0 if none came.
    ParsedJson json;    // Empty if it is not the site's own, but such as a proxy's page.
    std::string cause;  // Why none came.
    std::string etag;

    bool is_passing_failure() const { return status == 0 || (status >= 502 && status <= 504); }
};

std::string etag_in(std::string_view headers) {
    for (const std::string& line : split_lines(headers)) {
        if (to_lower(line).starts_with("etag:")) return std::string(trim(line.substr(5)));
    }
    return {};
}

/// Asks a site's API through curl, so that a handout needs no library for TLS.
class SiteClient {
public:
    SiteClient(std::string address, const std::string& token) : address_(std::move(address)) {
        const std::optional<fs::path> curl = sandbox::find_tool("curl");
        if (!curl) throw InputError({}, say("submit.no_curl"));
        curl_ = *curl;
        // Other users can read a command line.
        write_file(scratch_.path() / "header", "Authorization: Bearer " + token + "\n");
        // A handout's libraries are for the grader alone.
        if (started_through_loader()) {
            for (const char* name : {"LD_LIBRARY_PATH", "GCONV_PATH"}) unsetenv(name);
        }
    }

    SiteAnswer ask(const std::string& route, std::vector<std::string> options = {}) const {
        const fs::path heard = scratch_.path() / "heard";
        write_file(heard, "");
        options.insert(options.end(), {"--dump-header", heard.native()});
        // --disable leaves .curlrc unread, which might have the header printed.
        options.insert(options.begin(),
                       {"--disable", "--silent", "--show-error", "--globoff", "--connect-timeout",
                        "20", "--max-time", "120", "--write-out", "%{http_code}", "--header",
                        "@" + (scratch_.path() / "header").native(), address_ + "api/" + route});
        const sandbox::ToolRun run = sandbox::run_tool(curl_, options);
        throw_if_interrupted();
        // A site that refuses an upload may hang up on it, which curl takes for a failure.
        const std::size_t body = run.output.size() - std::min<std::size_t>(run.output.size(), 3);
        const auto status = static_cast<int>(parse_integer(run.output.substr(body)).value_or(0));
        const ParsedJson json = ParsedJson::parse(run.output.substr(0, body), nullptr, false);
        return {run.succeeded || status >= 400 ? status : 0,
                json.is_object() ? json : ParsedJson::object(), std::string(trim(run.errors)),
                etag_in(read_file(heard))};
    }

private:
    std::string address_;
    fs::path curl_;
    ScratchFolder scratch_;
};

/// The whole link will do too. No error quotes it.
std::string token_from_environment() {
    const char* value = std::getenv("GRADER_TOKEN");
    std::string token(trim(split(value != nullptr ? value : "", '=').back()));
    if (token.empty()) throw InputError({}, say("submit.no_token"));
    if (!desk::claim_of(token) || printable_line(token) != token)
        throw InputError({}, say("submit.bad_token"));
    return token;
}

/// All but what the site would skip. A link may lead to a secret, and so is not followed.
void add_own_files(store::FileTree& tree, const intake::FileNode& folder, const fs::path& place) {
    for (const intake::FileNode& node : intake::nodes_in(folder)) {
        if (!intake::reason_to_skip(node, folder).empty()) continue;
        if (node.is_folder()) {
            add_own_files(tree, node, place / node.name);
        } else if (node.kind == intake::FileNode::Kind::file) {
            tree[place / node.name] = {store::Blob::of_file(node.path)};
        } else {
            tell_note(intake::link_problem(place / node.name).message);
        }
    }
}

SiteAnswer send_attempt(const SiteClient& site, const std::string& assignment,
                        const store::FileTree& files, bool is_confirmed) {
    const ScratchFolder scratch;
    const fs::path zip = scratch.path() / "attempt.zip";
    store::write_zip(files, zip);
    std::vector<std::string> form = {"--form", fmt::format("file=@\"{}\"", zip.native())};
    if (is_confirmed) form.insert(form.end(), {"--form", "confirm=yes"});
    // The same files make the same zip, for which the site gives its first receipt again.
    for (std::chrono::seconds pause{1};; pause *= 2) {
        SiteAnswer answer =
            site.ask("assignments/" + render::url_segment(assignment) + "/attempts", form);
        if (!answer.is_passing_failure() || pause > std::chrono::seconds{8}) return answer;
        pause_for(pause);
    }
}

/// Tells why there is no receipt.
Exit tell_refusal(const SiteAnswer& answer, const store::FileTree& files) {
    const std::string why = answer.json.value("error", "");
    if (why.empty() && answer.is_passing_failure()) {
        tell(say("submit.unreachable",
                 {{"cause",
                   answer.status == 0 ? answer.cause : fmt::format("HTTP {}", answer.status)}}));
        return Exit::not_graded;
    }
    tell(say("submit.refused", {{"status", answer.status}}));
    if (answer.status == 409) {  // The site's own words are for whoever writes the request.
        tell(say("submit.could_lower"));
    } else if (!why.empty()) {
        tell(why);
    }
    if (answer.status == 401) tell(say("submit.bad_token"));
    if (answer.status == 413 && !files.empty()) {
        const auto& [name, file] = *std::ranges::max_element(
            files, {}, [](const auto& entry) { return entry.second.content.size(); });
        tell(say("submit.largest",
                 {{"file", printable_line(name.native())}, {"bytes", file.content.size().count}}));
    }
    return answer.status >= 500 ? Exit::not_graded : Exit::failure;
}

/// The attempt once it is done, or else as it was last seen.
ParsedJson await_attempt(const SiteClient& site, const std::string& id) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{10};
    ParsedJson attempt = ParsedJson::object();
    std::string etag;
    while (attempt.value("state", "") != "done" && std::chrono::steady_clock::now() < deadline) {
        const SiteAnswer answer =
            site.ask("attempts/" + render::url_segment(id),
                     {"--header", "Prefer: wait=20", "--header", "If-None-Match: " + etag});
        if (answer.status != 200 && answer.status != 304 && !answer.is_passing_failure()) break;
        if (answer.status == 200) attempt = answer.json;
        // The site is down, or a proxy has kept the request from waiting.
        if (answer.etag.empty() || answer.etag == etag) pause_for(std::chrono::seconds{1});
        etag = answer.etag;
    }
    return attempt;
}

/// Throws a std::exception if the attempt has no results that we can read.
std::string report_on(const ParsedJson& attempt) {
    render::Scorecard card{.title = attempt.at("assignment")};
    std::string text;
    for (const ParsedJson& result : attempt.at("results")) {
        // The site has left out what is hidden.
        card.exercises.push_back({View::revealed(store::result_from_json(result))});
        text += render::render_text(card.exercises.back().view, {}) + "\n";
    }
    if (text.empty()) throw std::runtime_error("it is not graded yet");
    for (const std::string note : attempt.at("notes")) text += say("note", {{"text", note}}) + "\n";
    StudentGrade& total = card.total;
    store::JsonReader::read(attempt.at("score"), total.score);
    store::JsonReader::read(attempt.at("raw_score"), total.raw_score);
    store::JsonReader::read(attempt.at("max_score"), total.max_score);
    store::JsonReader::read(attempt.at("penalty"), total.penalty);
    total.days_late = attempt.at("days_late");
    total.submitted = attempt.at("time");
    total.status = total.score ? Status::graded : Status::not_graded;
    return text + join(render::total_in_words(card), "\n") + "\n";
}

Exit run_submit(const Arguments& arguments) {
    const std::optional<std::string> address = desk::site_address(arguments.at("--site"));
    if (!address) arguments.refuse("--site", desk::address_remedy);
    const std::string token = token_from_environment();
    if (!fs::is_directory(arguments.at("DIR")))
        throw InputError({arguments.at("DIR")}, say("submit.no_folder"));
    store::FileTree files;
    add_own_files(files, intake::node_at(fs::canonical(arguments.at("DIR"))), "");

    const SiteClient site(*address, token);
    const SiteAnswer receipt =
        send_attempt(site, arguments.at("NAME"), files, arguments.has("--confirm"));
    if (receipt.status != 202) return tell_refusal(receipt, files);
    const auto show = [](const std::string& text) { print(render::without_commands(text)); };
    const std::string id = receipt.json.at("id");
    if (receipt.json.value("repeated", false)) show(say("submit.repeated") + "\n");
    show(say("submit.receipt", {{"number", receipt.json.value("number", 0)},
                                {"time", receipt.json.value("time", "")},
                                {"id", id}}) +
         "\n\n");
    // From here on it is handed in, and a failure must not suggest otherwise.
    try {
        show(report_on(await_attempt(site, id)));
    } catch (const std::exception&) {
        show(say("submit.see_site", {{"address", *address}}) + "\n");
    }
    return Exit::success;
}

}  // namespace

Subcommand submit_command() {
    return {"submit",
            "Hand a folder in to a site, with the token in GRADER_TOKEN",
            {{"NAME", "", "The assignment's name on the site, such as hw3", Presence::required},
             {"DIR", "", "The folder with your work", Presence::required},
             {"--site", "ADDRESS", "The site's address", Presence::required},
             {"--confirm", "", "Hand in even if it is late and could lower your grade"}},
            run_submit};
}

}  // namespace grader::cli
