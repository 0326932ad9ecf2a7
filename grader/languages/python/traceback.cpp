#include "languages/python/traceback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "languages/python/interpreter.hpp"
#include "model/finding_at.hpp"

namespace grader::python {
namespace {

constexpr std::string_view frame_start = "  File \"";
constexpr std::string_view known_exceptions =
    "AssertionError AttributeError EOFError FileNotFoundError ImportError IndexError KeyError "
    "ModuleNotFoundError NameError OverflowError PermissionError RecursionError RuntimeError "
    "StopIteration SyntaxError TypeError UnboundLocalError ValueError ZeroDivisionError";

struct Traceback {
    std::vector<Location> frames;  // The innermost last.
    std::string said;              // The line after them.
};

Traceback last_traceback(std::string_view log) {
    Traceback found;
    for (const std::string& line : split_lines(log)) {
        const std::size_t name_end = line.rfind("\", line ");
        if (line.starts_with(frame_start) && name_end != std::string::npos &&
            name_end >= frame_start.size()) {
            if (!found.said.empty()) found = {};
            const std::string number =
                line.substr(name_end + 8, line.find(',', name_end + 8) - name_end - 8);
            found.frames.push_back({line.substr(frame_start.size(), name_end - frame_start.size()),
                                    static_cast<int>(parse_integer(number).value_or(0))});
        } else if (!found.frames.empty() && found.said.empty() && !line.starts_with(' ')) {
            found.said = line;
        }
    }
    return found;
}

}  // namespace

std::string with_real_names(std::string_view log) {
    std::vector<std::string> lines = split(log, '\n');
    for (std::string& line : lines) {
        if (!line.starts_with(frame_start)) continue;
        if (const std::size_t at = line.find(source_prefix); at != std::string::npos)
            line = std::string(frame_start) + line.substr(at + source_prefix.size());
        else if (const std::size_t given = line.find(provided_prefix); given != std::string::npos)
            line = fmt::format("{}provided/{}", frame_start,
                               line.substr(given + provided_prefix.size()));
    }
    return join(lines, "\n");
}

std::string exception_in(std::string_view log) {
    const std::string said = last_traceback(log).said;
    return said.substr(0, said.find(':'));
}

std::optional<Finding> finding_in(std::string_view log, const std::vector<SourceFile>& sources) {
    const Traceback traceback = last_traceback(log);
    const std::string name = exception_in(log);
    const bool is_known = std::ranges::count(split_words(known_exceptions), name) > 0;
    for (auto frame = traceback.frames.rbegin(); frame != traceback.frames.rend(); ++frame) {
        Finding finding = finding_at(FindingKind::uncaught_exception, *frame, sources);
        if (finding.where.line == 0) continue;
        finding.message = is_known ? Message("python.raises", {{"exception", name}})
                                   : Message("python.raises_other");
        finding.detail = verbatim(shorten(printable_line(traceback.said), 200));
        return finding;
    }
    return std::nullopt;
}

}  // namespace grader::python
