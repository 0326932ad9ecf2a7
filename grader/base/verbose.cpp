#include "base/verbose.hpp"

#include "base/text.hpp"

namespace grader {
namespace {

std::function<void(const std::string&)> print_log_line;
thread_local std::string log_prefix;
thread_local int log_pauses = 0;

}  // namespace

void start_verbose_log(std::function<void(const std::string&)> print) {
    print_log_line = std::move(print);
}

bool is_verbose() {
    return print_log_line && log_pauses == 0;
}

void log_choice(const std::string& sentence) {
    if (is_verbose()) print_log_line("verbose: " + printable_line(log_prefix + sentence));
}

LogSubject::LogSubject(const std::string& subject) : outer_prefix_(log_prefix) {
    if (!subject.empty()) log_prefix += subject + ": ";
}

LogSubject::~LogSubject() {
    log_prefix = std::move(outer_prefix_);
}

LogPause::LogPause() {
    ++log_pauses;
}

LogPause::~LogPause() {
    --log_pauses;
}

}  // namespace grader
