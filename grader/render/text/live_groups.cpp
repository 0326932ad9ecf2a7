#include "render/text/live_groups.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "render/text/text_report.hpp"

namespace grader::render {

void LiveGroups::show(const GroupResult& group) {
    if (!is_capable_terminal(STDERR_FILENO)) return;
    const std::lock_guard lock(mutex_);
    // Wrapping is off meanwhile, so that each group takes one row of any terminal.
    const std::string line = group_line(group, usual_name_width, style_for(STDERR_FILENO));
    std::fputs(fmt::format("\x1b[?7l{}\x1b[?7h", line).c_str(), stderr);
    ++lines_;
}

void LiveGroups::erase() {
    const std::lock_guard lock(mutex_);
    if (lines_ > 0)
        std::fputs(fmt::format("\r\x1b[{}A\x1b[J", std::exchange(lines_, 0)).c_str(), stderr);
}

}  // namespace grader::render
