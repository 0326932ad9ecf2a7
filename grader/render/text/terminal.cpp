#include "render/text/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "base/text.hpp"

namespace grader::render {

bool is_capable_terminal(int descriptor) {
    const char* term = std::getenv("TERM");
    return isatty(descriptor) == 1 && (term == nullptr || std::string_view(term) != "dumb");
}

std::string TextStyle::paint(Tone tone, std::string_view text) const {
    if (!colour || tone == Tone::plain) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(tone), text);
}

TextStyle style_for(int descriptor) {
    const char* no_colour = std::getenv("NO_COLOR");
    TextStyle style{.colour = is_capable_terminal(descriptor) &&
                              (no_colour == nullptr || *no_colour == '\0')};
    winsize size{};
    if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        style.width = std::clamp<std::size_t>(size.ws_col, 60, 100);
    }
    return style;
}

std::string paragraph(std::string_view text, std::string_view indent, const TextStyle& style) {
    std::string out;
    for (const std::string& line : wrap(printable(text), style.width - display_width(indent))) {
        out += fmt::format("{}{}\n", indent, line);
    }
    return out;
}

Progress::Progress(std::size_t total)
    : total_(total), in_place_(is_capable_terminal(STDERR_FILENO)) {}

Progress::~Progress() {
    if (in_place_) std::fputs("\r\x1b[K", stderr);
}

void Progress::advance(std::string_view what) {
    const std::lock_guard lock(mutex_);
    const std::string line = fmt::format("[{}/{}] {}", ++done_, total_, printable_line(what));
    std::fputs(
        (in_place_ ? "\r\x1b[K" + shorten(line, style_for(STDERR_FILENO).width - 1) : line + "\n")
            .c_str(),
        stderr);
}

}  // namespace grader::render
