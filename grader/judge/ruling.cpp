#include "judge/ruling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "judge/author_programs.hpp"

namespace grader::judge {
namespace {

constexpr int kattis_accepted = 42;
constexpr int kattis_rejected = 43;
constexpr int testlib_points = 7;

// A score as it was written, with what a perfect one is.
struct WrittenScore {
    std::string text;
    double out_of = 1;
};

class RulingReader {
public:
    RulingReader(const sandbox::Run& run, const Limits& limits, CheckerProtocol protocol,
                 const CheckerTerms& terms, const std::string& name)
        : run_(run), limits_(limits), protocol_(protocol), terms_(terms), name_(name) {}

    Ruling read() const {
        if (run_.ending != sandbox::Ending::exited) fail_without_verdict();
        const bool is_kattis = protocol_ == CheckerProtocol::kattis;
        const bool is_testlib = protocol_ == CheckerProtocol::testlib;
        Ruling ruling{.message = as_message(is_kattis ? file("teammessage.txt") : run_.log),
                      .judge_message =
                          is_kattis ? as_message(file("judgemessage.txt") + " " + run_.log) : ""};
        std::optional<WrittenScore> score = is_testlib ? testlib_score() : std::nullopt;
        if (!score) {
            if (std::ranges::count(rejections_in(protocol_), run_.code) > 0) return ruling;
            if (run_.code != (is_testlib ? 0 : kattis_accepted)) fail_without_verdict();
            if (!is_testlib) score = score_in_files();
        }
        ruling.credit = score ? credit_for(*score) : 1;
        // Only Kattis tells an output that is accepted for 0 points from a wrong one.
        ruling.is_partial = ruling.credit < 1 && (ruling.credit > 0 || is_kattis);
        return ruling;
    }

private:
    static std::string as_message(std::string_view text) {
        return shorten(printable_line(trim(text)), 300);
    }

    [[noreturn]] void fail(const std::string& what) const {
        throw Fault(FaultKind::checker, name_ + " " + what);
    }

    [[noreturn]] void fail_without_verdict() const {
        const std::string said = as_message(file("judgemessage.txt"));
        fail(fmt::format("gave no verdict in the {} protocol: it {}{}", name_of(protocol_),
                         describe_failure(run_, limits_), said.empty() ? "" : " (" + said + ")"));
    }

    std::string file(const std::string& name) const {
        const auto found = run_.files.find(name);
        return found == run_.files.end() ? "" : found->second.read_at(0, kib(4));
    }

    std::optional<WrittenScore> score_in_files() const {
        const bool has_score = run_.files.contains("score.txt");
        const bool has_multiplier = run_.files.contains("score_multiplier.txt");
        // Kattis gives samples no score, so there an accepted output has passed.
        if (protocol_ == CheckerProtocol::kattis && terms_.points == 0) return std::nullopt;
        if (has_score && has_multiplier) fail("wrote both score.txt and score_multiplier.txt");
        if (has_multiplier) return WrittenScore{file("score_multiplier.txt")};
        if (!has_score) return std::nullopt;
        return WrittenScore{
            file("score.txt"),
            terms_.out_of.value_or(protocol_ == CheckerProtocol::kattis ? terms_.points : 1)};
    }

    // _pc(n) exits with n, which for a small n is another verdict's code, so the message decides.
    // A verdict's message may quote the student's output, but only after its own opening words.
    std::optional<WrittenScore> testlib_score() const {
        const std::string& log = run_.log;
        constexpr std::string_view opening = "partially correct (";
        const std::size_t at = log.find(opening);
        const auto comes_before = [&](std::string_view words) { return log.find(words) < at; };
        const bool is_quoted =
            std::ranges::any_of(
                std::array{"wrong answer ", "wrong output format ", "unexpected eof ", "FAIL "},
                comes_before) ||
            (run_.code == testlib_points && comes_before("points "));
        if (at != std::string::npos) {
            const std::string_view rest = std::string_view(log).substr(at + opening.size());
            const std::string number(rest.substr(0, rest.find(')')));
            // With another PC_BASE_EXIT_CODE, the exit code is none that a verdict has.
            if (run_.code > 8 ||
                (parse_integer(number) == run_.code && (run_.code == 0 || !is_quoted)))
                return WrittenScore{number, terms_.out_of.value_or(100)};
        }
        if (run_.code != testlib_points) return std::nullopt;
        std::set<std::string> scores;
        for (const std::string& line : split_lines(log)) {
            const std::vector<std::string> words = split_words(line);
            if (words.size() > 1 && words[0] == "points") scores.insert(words[1]);
        }
        if (scores.size() != 1)
            fail(
                "exited with the code for points, but did not print one line that starts with "
                "`points`");
        return WrittenScore{*scores.begin(), terms_.out_of.value_or(1)};
    }

    double credit_for(const WrittenScore& score) const {
        // A score is often printed with six digits.
        constexpr double rounding = 1e-5;
        const double credit = parse_number(trim(score.text)).value_or(-1) / score.out_of;
        if (credit >= 0 && credit <= 1 + rounding) return credit < 1 - rounding ? credit : 1;
        fail(
            fmt::format("gave the score `{}`, which is no number from 0 to {}. If a perfect case "
                        "scores more, say so with `out_of` in its group.",
                        shorten(printable_line(trim(score.text)), 40), score.out_of));
    }

    const sandbox::Run& run_;
    const Limits& limits_;
    CheckerProtocol protocol_;
    const CheckerTerms& terms_;
    const std::string& name_;
};

}  // namespace

toolchain::Invocation invocation_of(JudgeRole role, const Comparison& rule,
                                    const CheckerTerms& terms, double time_scale) {
    toolchain::Invocation invocation{
        .limits = {scaled(rule.checker_time, time_scale), rule.checker_memory, mib(256), mib(256)},
        .arguments = {"input", "answer"},
        .output_files = {"score.txt", "score_multiplier.txt"}};
    std::vector<std::string>& arguments = invocation.arguments;
    if (rule.protocol == CheckerProtocol::testlib) {
        arguments = {"input", "output", "answer"};
        invocation.output_files.assign(role == JudgeRole::interactor ? 1 : 0, "output");
    } else if (rule.protocol == CheckerProtocol::kattis) {
        arguments.emplace_back("./");
        invocation.output_files.insert(invocation.output_files.end(),
                                       {"teammessage.txt", "judgemessage.txt"});
    } else if (role == JudgeRole::checker) {
        arguments.emplace_back("output");
    }
    for (const auto* more : {&rule.checker_args, &terms.args})
        arguments.insert(arguments.end(), more->begin(), more->end());
    return invocation;
}

std::vector<int> rejections_in(CheckerProtocol protocol) {
    return protocol == CheckerProtocol::testlib ? std::vector{1, 2, 4, 8}
                                                : std::vector{kattis_rejected};
}

Ruling read_ruling(const sandbox::Run& run, const Limits& limits, CheckerProtocol protocol,
                   const CheckerTerms& terms, const std::string& name) {
    return RulingReader(run, limits, protocol, terms, name).read();
}

std::string describe_ruling(const Ruling& ruling, JudgeRole role) {
    if (ruling.credit == 1) return {};
    const std::string who = "The " + name_of(role);
    if (ruling.is_rejection())
        return who +
               (ruling.message.empty() ? " rejected the output." : " says: " + ruling.message);
    return fmt::format("{} gives this case {}%{}", who,
                       std::floor(ruling.credit * 1e4 + 1e-6) / 100,
                       ruling.message.empty() ? "." : ", and says: " + ruling.message);
}

}  // namespace grader::judge
