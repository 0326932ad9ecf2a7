#include "engine/judge/instrumentation.hpp"

namespace grader::judge {

cpp::BuildRequest with_exact_lines(cpp::BuildRequest request) {
    std::erase_if(request.flags, [](const std::string& flag) {
        return flag.starts_with("-fsanitize") || flag.starts_with("-static") ||
               flag.starts_with("-flto") || flag == "-s";
    });
    request.check_flags = {"-O0", "-gdwarf-4", "-g1", "-w", "-no-pie", "-fno-omit-frame-pointer"};
    request.fills_memory = false;
    return request;
}

}  // namespace grader::judge
