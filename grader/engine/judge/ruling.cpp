#include "engine/judge/ruling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "engine/judge/author_programs.hpp"

namespace grader::judge {
namespace {

constexpr int kattis_accepted = 42;
constexpr int kattis_rejected = 43;
constexpr int testlib_points = 7;
constexpr int testlib_last_verdict = 8;

// A score as it was written, with what a perfect one is.
struct WrittenScore {
    std::string text;
    double out_of = 1;
};

// A score may have been a float, and 100/3 may be written as 33.333, by the checker or in
// `out_of`. But 0.999995 of 1 is less than perfect.
bool is_perfect(double score, const WrittenScore& written) {
    const double out_of = written.out_of;
    // A stream prints only six digits of a large score.
    if (trim(written.text) == fmt::format("{:g}", out_of)) return true;
    const bool is_round = std::abs(std::remainder(out_of, 0.01)) < 1e-9 * out_of;
    const double rounding =
        is_round ? std::min(2e-7 * out_of, 0.5) : 5e-5 * out_of + std::min(5e-7, 1e-3 * out_of);
    return score >= out_of - rounding && score <= out_of + std::max(rounding, 1e-5 * out_of);
}

class RulingReader {
public:
    RulingReader(const sandbox::Run& run, const Limits& limits, const Comparison& rule,
                 const CheckerTerms& terms, const std::string& name)
        : run_(run),
          limits_(limits),
          protocol_(rule.protocol),
          needs_score_(rule.needs_score && !terms.may_lack_score),
          terms_(terms),
          name_(name) {}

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
        if (!score && needs_score_ && terms_.has_points)
            fail("accepted an output, but gave it no score");
        ruling.has_score = score.has_value();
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
        if (protocol_ == CheckerProtocol::kattis && !terms_.has_points) return std::nullopt;
        if (has_score && has_multiplier) fail("wrote both score.txt and score_multiplier.txt");
        if (has_multiplier) return WrittenScore{file("score_multiplier.txt")};
        if (!has_score) return std::nullopt;
        if (protocol_ == CheckerProtocol::kattis && !terms_.out_of)
            fail(
                "wrote score.txt, but the group has no `out_of` to say what a perfect case scores");
        return WrittenScore{file("score.txt"), terms_.out_of.value_or(1)};
    }

    // The log may quote the student's output, so a score counts only if the exit code agrees.
    std::optional<int> testlib_partial_for_exit_code() const {
        const auto says_partial = [&](int score) {
            return contains(run_.log, fmt::format("{}{}) ", testlib_partial_words, score));
        };
        // An exit code is one byte, so a large score wraps round.
        for (int score = (run_.code + 256 - testlib_partial_base) % 256; score <= 100'000;
             score += 256) {
            if (says_partial(score)) return score;
        }
        // A checker may set the base back to 0, and an old testlib.h has none.
        return says_partial(run_.code) ? std::optional(run_.code) : std::nullopt;
    }

    std::optional<int> testlib_partial() const {
        if (!contains(run_.log, testlib_partial_words)) return std::nullopt;
        const std::optional<int> score = testlib_partial_for_exit_code();
        const bool may_be_verdict =
            run_.code > 0 && run_.code <= testlib_last_verdict &&
            (run_.log.starts_with("points ") ||
             std::ranges::any_of(std::array{"wrong answer ", "wrong output format ",
                                            "unexpected eof ", "FAIL ", "\npoints "},
                                 [&](const char* words) { return contains(run_.log, words); }));
        if (score && may_be_verdict &&
            contains("\n" + run_.log, fmt::format("\n{}", testlib_partial_words)))
            fail(
                "printed both a partial result and another verdict, and its exit code fits either");
        return may_be_verdict ? std::nullopt : score;
    }

    std::optional<WrittenScore> testlib_score() const {
        if (const std::optional<int> score = testlib_partial())
            return WrittenScore{std::to_string(*score), terms_.out_of.value_or(100)};
        if (run_.code != testlib_points) return std::nullopt;
        std::set<std::string> scores;
        for (const std::string& line : split_lines(run_.log)) {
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
        const double number = parse_number(trim(score.text)).value_or(-1);
        const double credit = number / score.out_of;
        if (is_perfect(number, score)) return 1;
        if (credit >= 0 && credit < 1) return credit;
        fail(
            fmt::format("gave the score `{}`, which is no number from 0 to {}. If a perfect case "
                        "scores more, say so with `out_of` in its group.",
                        shorten(printable_line(trim(score.text)), 40), score.out_of));
    }

    const sandbox::Run& run_;
    const Limits& limits_;
    CheckerProtocol protocol_;
    bool needs_score_;
    const CheckerTerms& terms_;
    const std::string& name_;
};

}  // namespace

Invocation invocation_of(JudgeRole role, const Comparison& rule, const CheckerTerms& terms,
                         double time_scale) {
    Invocation invocation{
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

Ruling read_ruling(const sandbox::Run& run, const Limits& limits, const Comparison& rule,
                   const CheckerTerms& terms, const std::string& name) {
    return RulingReader(run, limits, rule, terms, name).read();
}

Message describe_ruling(const Ruling& ruling, JudgeRole role) {
    if (ruling.credit == 1) return {};
    const bool is_checker = role == JudgeRole::checker;
    const std::string& said = ruling.message;
    if (ruling.is_rejection() && said.empty())
        return Message(is_checker ? "checker.rejects" : "interactor.rejects");
    if (ruling.is_rejection())
        return Message(is_checker ? "checker.says" : "interactor.says", {{"said", said}});
    const std::string percent = fmt::format("{}", std::floor(ruling.credit * 1e4 + 1e-6) / 100);
    if (said.empty())
        return Message(is_checker ? "checker.gives" : "interactor.gives", {{"percent", percent}});
    return Message(is_checker ? "checker.gives_and_says" : "interactor.gives_and_says",
                   {{"percent", percent}, {"said", said}});
}

}  // namespace grader::judge
