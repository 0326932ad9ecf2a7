#include "render/text/live_groups.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "render/messages/catalogue.hpp"
#include "render/text/text_report.hpp"

namespace grader::render {

void LiveGroups::show(const GroupResult& group) {
    show_line(group_line(group, usual_name_width, style_for(STDERR_FILENO)));
}

void LiveGroups::show_score(const Result& result) {
    const std::string score = score_in_words(result.status, result.score, result.max_score);
    show_line("  " + say("live.explaining", {{"score", score}}) + "\n");
}

void LiveGroups::show_line(const std::string& line) {
    if (!is_capable_terminal(STDERR_FILENO)) return;
    const std::lock_guard lock(mutex_);
    // Wrapping is off meanwhile, so that it takes one row of any terminal.
    std::fputs(fmt::format("\x1b[?7l{}\x1b[?7h", line).c_str(), stderr);
    ++lines_;
}

void LiveGroups::erase() {
    const std::lock_guard lock(mutex_);
    if (lines_ > 0)
        std::fputs(fmt::format("\r\x1b[{}A\x1b[J", std::exchange(lines_, 0)).c_str(), stderr);
}

}  // namespace grader::render
