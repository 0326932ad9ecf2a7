#include "apps/site/review_server.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <cerrno>
#include <iostream>

#include "apps/review/routes.hpp"
#include "apps/site/http_server.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "course/classroom/follow_marks.hpp"
#include "course/classroom/output_folder.hpp"

namespace grader::site {
namespace {

// Not on the standard output, whose first line scripts take for the address.
void report(std::string_view news) {
    if (!news.empty()) std::cerr << printable(trim(news)) << '\n';
}

bool is_interrupted_within(std::chrono::milliseconds time) {
    pollfd signal{.fd = interrupt_descriptor(), .events = POLLIN};
    int ready = 0;
    while ((ready = poll(&signal, 1, static_cast<int>(time.count()))) < 0 && errno == EINTR) {
    }
    return ready > 0;
}

// It works from the files alone, so a save never waits for the pages of a large class, and a
// spreadsheet's changes are followed like the page's.
class TotalsFollower {
public:
    TotalsFollower(fs::path root, review::MarkingSession& session, fs::path copy_of_marks)
        : root_(std::move(root)), session_(session), copy_of_marks_(std::move(copy_of_marks)) {}

    /// Waits for a pause in the marking, but not for long.
    void tick() {
        constexpr int most_ticks_behind = 10;
        const std::string now = stamps();
        const bool is_paused = std::exchange(last_seen_, now) == now;
        if (now == followed_ || (!is_paused && ++ticks_behind_ < most_ticks_behind)) return;
        ticks_behind_ = 0;
        try {
            follow();
            session_.set_totals_problem("");
        } catch (const std::exception& error) {
            followed_ = now;
            session_.set_totals_problem(std::string("The totals are not up to date.\n") +
                                        error.what());
        }
    }

    void follow() {
        const std::string before = stamps();
        std::optional<classroom::StoredClass> graded =
            classroom::follow_marks(root_, classroom::Pages::changed);
        if (!graded) return;
        followed_ = before;
        const fs::path earlier = std::exchange(copy_of_marks_, graded->copy_of_marks);
        if (!earlier.empty() && earlier != copy_of_marks_) report(graded->news);
        session_.follow_grading(std::move(*graded));
    }

private:
    // Our own writing of the summary costs one more round, which writes nothing.
    std::string stamps() const {
        const fs::path marks_file = session_.marks_file();
        return fmt::format(
            "{} {} {} {}", file_stamp(marks_file), file_stamp(marks::log_beside(marks_file)),
            file_stamp(root_ / classroom::summary_file), file_stamp(root_ / ledger::ledger_file));
    }

    fs::path root_;
    review::MarkingSession& session_;
    fs::path copy_of_marks_;
    std::string followed_;
    std::string last_seen_;
    int ticks_behind_ = 0;
};

}  // namespace

void serve_marking(const fs::path& root, int port) {
    std::optional<review::MarkingSession> session;  // It outlives the server's threads.
    std::optional<HttpServer> server(port);
    const review::ServerAccess access{server->port(), random_name() + random_name()};
    classroom::StoredClass graded = classroom::open_up_to_date(root);
    const fs::path copy_of_marks = graded.copy_of_marks;
    report(graded.news);
    session.emplace(std::move(graded));
    server->start([&session, access](const http::HttpRequest& request) {
        return review::answer(*session, access, request);
    });
    std::cout << access.address() << '\n' << std::flush;
    report(
        fmt::format("Open that address in a browser. The marks go into {}. Ctrl-C stops the page.",
                    printable_line(fs::proximate(session->marks_file()).native())));

    TotalsFollower follower(root, *session, copy_of_marks);
    while (!is_interrupted_within(std::chrono::milliseconds(250))) follower.tick();
    server.reset();
    follower.follow();
}

}  // namespace grader::site
