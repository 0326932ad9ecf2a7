#include "engine/judge/driver_end.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::judge {

// It differs each time that the grader starts, so no print can pass for an end.
static const std::string& end_token() {
    static const std::string token = random_name() + random_name();
    return token;
}

std::string driver_end_setting() {
    return "GRADER_END_TOKEN=" + end_token();
}

bool has_driver_ended(const sandbox::Run& run) {
    return run.ending == sandbox::Ending::exited &&
           contains(run.log, fmt::format("{} {}\n", end_token(), run.code));
}

std::string without_driver_end(std::string log) {
    for (std::size_t at = 0; (at = log.find(end_token(), at)) != std::string::npos;)
        log.erase(at, std::min(log.find('\n', at), log.size()) + 1 - at);
    return log;
}

}  // namespace grader::judge
