// A running `grader serve`, asked through curl as a student's script would.
//
//     Workspace space;
//     space.add_sum();
//     write_class(space, "due: 2099-01-01 00:00Z\n");
//     ServedSite site(space);
//     EXPECT_EQ(site.graded("kim", site.hand_in("kim", right_sum))["score"], 100);
#pragma once

#include "base/time.hpp"
#include "tests/harness.hpp"

namespace grader::e2e {

/// As an assignment file takes it.
inline std::string hours_from_now(int hours) {
    const auto now = time_now();
    return format_time(now + std::chrono::hours(hours), {});
}

/// hw.yaml, for the exercise `sum` unless the terms list others, and a roster of four.
inline void write_class(const Workspace& space, const std::string& terms = {}) {
    const char* exercises = contains(terms, "exercises:") ? "" : "exercises: [sum]\n";
    write_atomically(space.path("hw.yaml"), fmt::format("format: 1\n{}{}", exercises, terms));
    if (!fs::exists(space.path("roster.csv")))
        space.write("roster.csv", "id,name\nkim,Kim A\nlee,Lee B\nmo,Mo C\nnat,Nat D\n");
}

struct Reply {
    int status = 0;
    std::string body;

    Json json() const { return Json::parse(body); }
    /// "429 site.no_attempts", or the status alone for a success.
    std::string outcome() const {
        return std::to_string(status) + (status < 300 ? "" : " " + text_of(json(), "error_id"));
    }
};

class ServedSite {
public:
    using Files = std::map<std::string, std::string>;

    /// For a class, it invites the students who have no token yet.
    explicit ServedSite(const Workspace& space,
                        Args arguments = {"hw.yaml", "--roster", "roster.csv", "--data", "data"},
                        Launch launch = {})
        : space_(space), arguments_(std::move(arguments)), launch_(std::move(launch)) {
        arguments_.insert(arguments_.begin(), {"serve", "--port", "0"});
        start();
        if (!tokens.contains("")) invite({});
    }
    ServedSite(const ServedSite&) = delete;
    ServedSite& operator=(const ServedSite&) = delete;
    ~ServedSite() {
        if (!process_) return;
        EXPECT_EQ(stop().exit_code, 0);
    }

    /// With a final `/`.
    const std::string& address() const { return address_; }
    pid_t id() const { return process_->id(); }

    void start() {
        // NOLINTNEXTLINE(modernize-make-unique): a Process cannot be moved.
        process_.reset(new Process(space_.start(arguments_, launch_)));
        eventually([&] { return contains(process_->printed(), "\n") || process_->has_ended(); });
        if (process_->has_ended()) throw std::runtime_error(process_->wait().err);
        const std::string line = split_lines(process_->printed()).at(0);
        address_ = line.substr(0, line.find('#'));
        if (line != address_) tokens[""] = line.substr(line.find('=') + 1);
    }
    Outcome stop(int signal = SIGTERM) {
        process_->signal(signal);
        return std::exchange(process_, nullptr)->wait();
    }

    void invite(Args names) {
        const auto data = std::ranges::find(arguments_, "--data") + 1;
        names.insert(names.begin(), {"invite", *data});
        const Outcome invited = space_.run(names);
        EXPECT_EQ(invited.exit_code, 0) << invited;
        for (const std::string& line : split_lines(clean_text(invited.out))) {
            const Args cells = split(line, ',');
            tokens[cells.front()] = cells.back();
        }
    }

    /// `options` are curl's. Whoever has no token asks without one.
    Reply ask(const std::string& who, const std::string& path, Args options = {}) const {
        options.insert(options.begin(), {"curl", "--silent", "--noproxy", "*", "--write-out",
                                         "%{http_code}", address_ + "api/" + path});
        if (tokens.contains(who))
            options.insert(options.end(), {"--header", "Authorization: Bearer " + tokens.at(who)});
        const std::string out = space_.start_program(options).wait().out;
        return {std::stoi(out.substr(out.size() - 3)), out.substr(0, out.size() - 3)};
    }
    Json get(const std::string& who, const std::string& path) const {
        return ask(who, path).json();
    }

    /// `fields` are like confirm=yes.
    Reply send(const std::string& who, const std::string& path, const Files& files,
               const Args& fields = {}) const {
        const ScratchFolder folder;
        Args options;
        for (const auto& [name, bytes] : files) {
            const fs::path file = folder.path() / std::to_string(options.size());
            write_file(file, bytes);
            options.insert(options.end(),
                           {"--form", fmt::format("file=@{};filename={}", file.native(), name)});
        }
        for (const std::string& field : fields)
            options.insert(options.end(), {"--form-string", field});
        return ask(who, path, options);
    }
    Reply hand_in(const std::string& who, std::string_view source, const Args& fields = {}) const {
        return send(who, "assignments/hw/attempts", {{"sum.cpp", std::string(source)}}, fields);
    }

    /// What `path` answers once `holds` is true of that.
    Json once(const std::string& who, const std::string& path,
              const std::function<bool(const Json&)>& holds) const {
        Json last;
        EXPECT_TRUE(eventually([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(last.is_null() ? 0 : 40));
            return holds(last = get(who, path));
        })) << path
            << " stays " << last;
        return last;
    }
    /// The attempt, or with "runs" the run, that this reply accepted, once it is done.
    Json graded(const std::string& who, const Reply& accepted,
                const std::string& kind = "attempts") const {
        if (accepted.status != 202) throw std::runtime_error("not accepted: " + accepted.body);
        return once(who, kind + "/" + text_of(accepted.json(), "id"),
                    [](const Json& json) { return json.at("state") == "done"; });
    }

    /// By student. That of a site for one person is under "".
    std::map<std::string, std::string> tokens;

private:
    const Workspace& space_;
    Args arguments_;
    Launch launch_;
    std::unique_ptr<Process> process_;
    std::string address_;
};

}  // namespace grader::e2e
