#include "course/totals/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::totals {
namespace {

using KeyParts = std::vector<std::string>;

struct Failure {
    const GroupResult* group = nullptr;
    const CaseResult* item = nullptr;

    std::string name() const { return group->name + "/" + item->name; }
};

Mistake mistake(const KeyParts& key, const std::string& title) {
    return {hash_of_parts(key).substr(0, 16), shorten(printable_line(title), 300)};
}

std::string sentence(const Message& message) {
    std::string text = english(message);
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 32);
    return text;
}

// Nothing shows that another program has it, unless that is the same program.
KeyParts own_key(const Result& result, const std::string& what) {
    return {what, result.record ? result.record->source_hash : result.student};
}

// A hint that says what to mend is the mistake. The compiler's words also name what is near it.
Mistake compile_mistake(const Result& result, const Finding* error) {
    if (error == nullptr) {
        const std::string said =
            result.message.empty() ? "" : ": " + split_lines(english(result.message))[0];
        return mistake(own_key(result, "CE"), "Does not compile" + said);
    }
    const Message& hint = error->hint;
    if (hint.id == "hint.semicolon_at_end")
        return mistake({"CE", "semicolon"}, "Does not compile: a semicolon is missing");
    constexpr std::array remedies = {"hint.write_std", "hint.void_main", "hint.define_as",
                                     "hint.invisible_character"};
    const MessageValue* include = hint.find("include");
    if (include != nullptr || std::ranges::count(remedies, hint.id) > 0) {
        const Message remedy =
            include != nullptr ? Message("hint.add_include", {{"include", *include}}) : hint;
        return mistake({"CE", remedy.key()}, "Does not compile. " + english(remedy));
    }
    // "expected primary-expression before ')'" has many causes, unless the line is the same too.
    const std::string said = english(error->message);  // Without a hint, it is the compiler's.
    const bool is_vague = hint.empty() && said.starts_with("expected ");
    return mistake(
        {"CE", error->message.key(), is_vague ? join(split_words(error->source_line), "") : ""},
        "Does not compile: " + said);
}

std::string where_it_fails(const std::vector<Failure>& failures) {
    return failures.size() == 1 ? "at " + failures[0].name()
                                : fmt::format("at {} and {}", failures[0].name(),
                                              counted(failures.size() - 1, "other case"));
}

KeyParts names_of_failures(const std::vector<Failure>& failures) {
    KeyParts names;
    for (const Failure& failure : failures) names.push_back(failure.name());
    return names;
}

// Students choose their own names, and their lines have other numbers.
Message without_own_names(Message message) {
    for (auto& [name, value] : message.args) {
        if (name == "name") value = "…";
        if (name == "line") value = "N";
        if (auto* inner = std::get_if<Message>(&value.held)) *inner = without_own_names(*inner);
    }
    return message;
}

// These say what to mend. The other kinds say only where things went wrong.
bool names_the_slip(FindingKind kind) {
    constexpr std::array kinds = {FindingKind::signed_overflow, FindingKind::missing_return,
                                  FindingKind::file_redirect,   FindingKind::system_call,
                                  FindingKind::warning,         FindingKind::slow_streams,
                                  FindingKind::end_of_input,    FindingKind::uninitialised};
    return std::ranges::count(kinds, kind) > 0;
}

// Counts differ with the way that a method is written. How fast they grow, and how small an input
// shows the waste, differ with the method.
std::string shape_of_waste(const Finding& finding) {
    return fmt::format("{} {}", std::bit_width(finding.input.size()),
                       finding.detail.has("detail.grows_faster"));
}

// The text around a right answer, if every failing case has some.
std::optional<std::set<std::string>> extra_texts(const std::vector<Failure>& failures) {
    std::set<std::string> texts;
    for (const Failure& failure : failures) {
        const CaseResult& item = *failure.item;
        const bool is_before = item.message.has("output.text_before");
        if (!item.evidence || (!is_before && !item.message.has("output.text_after")))
            return std::nullopt;
        std::string text = join(split_words(item.evidence->actual.text), " ");
        const std::string answer = join(split_words(item.evidence->expected.text), " ");
        const std::size_t at = is_before ? text.rfind(answer) : text.find(answer);
        texts.insert(at == std::string::npos ? text : text.erase(at, answer.size()));
    }
    return texts;
}

std::optional<Mistake> output_slip(const std::vector<Failure>& failures, bool passes_a_case) {
    if (const auto texts = extra_texts(failures); texts && !passes_a_case) {
        const bool is_fixed =
            texts->size() == 1 &&
            (failures.size() > 1 || std::ranges::none_of(*texts->begin(), is_digit));
        return is_fixed
                   ? mistake({"prompt"}, "Prints a prompt or a label beside the right answer")
                   : mistake({"debug"},
                             "Prints other values, such as debug lines, beside the right answer");
    }
    const Message& message = failures[0].item->message;
    const bool all_say_it = std::ranges::all_of(
        failures, [&](const Failure& failure) { return failure.item->message == message; });
    constexpr std::array<std::pair<std::string_view, const char*>, 3> titles = {
        {{"output.only_spacing",
          "The output differs only in spaces or line breaks, which count here"},
         {"output.only_case", "The output differs only in letter case"},
         {"output.only_minus_zero", "The output differs only in the minus sign of a zero"}}};
    for (const auto& [id, title] : titles) {
        if (all_say_it && message.has(id)) return mistake({message.key()}, title);
    }
    return std::nullopt;
}

std::set<std::string> outputs_of(const std::vector<Failure>& failures) {
    std::set<std::string> outputs;
    for (const Failure& failure : failures) {
        const std::optional<Evidence>& evidence = failure.item->evidence;
        outputs.insert(evidence ? std::string(trim(evidence->actual.text)) : "");
    }
    return outputs;
}

bool is_stock_answer(const std::string& text) {
    return text == "0" || text == "1" || text == "-1" ||
           (text.size() <= 5 && std::ranges::none_of(text, is_digit));
}

bool passes_many_cases(const Result& result) {
    std::size_t passed = 0;
    std::size_t all = 0;
    for (const GroupResult& group : result.groups) {
        passed += passed_cases(group);
        all += group.cases.size();
    }
    return 3 * passed >= all;
}

// Many mistakes end in the same 0, -1 or NO, or agree on one case. Then it also takes the pattern
// of the failures, or the same smallest failing input.
bool is_telling(const Result& result, const std::vector<Failure>& failures) {
    const std::set<std::string> outputs = outputs_of(failures);
    if (failures.size() > 1 && outputs == std::set<std::string>{""}) return true;
    if (!std::ranges::all_of(outputs, is_stock_answer))
        return failures.size() > 1 || result.counterexample;
    return passes_many_cases(result) && (result.counterexample || failures.size() >= 3);
}

KeyParts behaviour_of(const Result& result, const std::vector<Failure>& failures) {
    KeyParts key;
    for (const Failure& failure : failures) {
        const CaseResult& item = *failure.item;
        key.insert(key.end(),
                   {failure.name(), name_of(item.verdict),
                    item.evidence ? join(split_words(item.evidence->actual.text), " ") : ""});
    }
    if (const std::optional<Counterexample>& small = result.counterexample)
        key.insert(key.end(), {small->input, join(split_words(small->actual), " ")});
    return key;
}

std::string example_of(const std::vector<Failure>& failures) {
    const auto brief = [](const Excerpt& excerpt) {
        const std::string text = join(split_words(excerpt.text), " ");
        return text.empty() ? "nothing" : "`" + shorten(replace_all(text, "`", "'"), 24) + "`";
    };
    std::vector<std::string> printed;
    std::vector<std::string> wanted;
    for (const Failure& failure : failures) {
        if (!failure.item->evidence || printed.size() == 2) continue;
        printed.push_back(brief(failure.item->evidence->actual));
        wanted.push_back(brief(failure.item->evidence->expected));
    }
    if (printed.empty()) return "Gives a wrong answer";
    return fmt::format("Prints {} in place of {}", join(printed, " and "), join(wanted, " and "));
}

Mistake mistake_in_cases(const Result& result, const std::vector<Failure>& failures, bool is_slow) {
    const auto cause = std::ranges::find_if(result.findings, [&](const Finding& finding) {
        const Verdict verdict = finding.verdict.value_or(failures[0].item->verdict);
        return !finding.also_seen && finding.group.empty() &&
               finding.kind != FindingKind::compile_error &&
               (verdict == Verdict::tle || verdict == Verdict::mle) == is_slow;
    });
    const std::string where = where_it_fails(failures);
    if (cause != result.findings.end()) {
        const Message message = without_own_names(cause->message);
        const std::string title = fmt::format("{}, and it fails {}", sentence(message), where);
        KeyParts key = names_of_failures(failures);
        key.insert(key.end(), {name_of(cause->kind), message.key()});
        if (names_the_slip(cause->kind)) return mistake(key, title);
        // Any scan inside a loop makes the work grow as the square, or at no steady rate.
        if (cause->detail.empty() || (is_slow && cause->input.empty()) ||
            cause->detail.has("detail.grows_as_square") || cause->detail.has("detail.grows"))
            return mistake(own_key(result, message.key()), title);
        key.push_back(is_slow ? shape_of_waste(*cause) : without_own_names(cause->detail).key());
        return mistake(key, title);
    }
    if (std::ranges::any_of(failures,
                            [](const Failure& one) { return one.item->verdict != Verdict::wa; })) {
        const Verdict verdict = failures[0].item->verdict;
        return mistake(own_key(result, name_of(verdict)),
                       sentence(in_words(verdict)) + " " + where);
    }
    const bool passes_a_case = std::ranges::any_of(result.groups, [](const GroupResult& group) {
        return group.style == CaseStyle::outputs && passed_cases(group) > 0;
    });
    if (const std::optional<Mistake> slip = output_slip(failures, passes_a_case)) return *slip;
    return mistake(
        is_telling(result, failures) ? behaviour_of(result, failures) : own_key(result, "WA"),
        fmt::format("{}, and fails {}", example_of(failures), where));
}

// Unit tests, rules, warnings and the memory checker say what they found, case by case.
std::optional<Mistake> mistake_in_group(const Result& result, const GroupResult& group) {
    std::vector<Failure> failures;
    KeyParts key;
    for (const CaseResult& item : group.cases) {
        // A case that did not run under the memory checker only repeats its own group's failure.
        if (!is_failure(item.verdict) || (group.style == CaseStyle::reruns && !item.cpu)) continue;
        failures.push_back({&group, &item});
        key.insert(key.end(), {failures.back().name(), name_of(item.verdict)});
        if (group.style == CaseStyle::tests && item.verdict == Verdict::wa)
            key.push_back(item.report.key());
    }
    if (failures.empty()) return std::nullopt;
    std::map<std::string, Message> said;
    for (const Finding& finding : result.findings) {
        if (finding.group == group.name && !finding.also_seen)
            said[finding.message.key()] = finding.message;
    }
    for (const auto& one : said) key.push_back(one.first);
    const Verdict verdict = failures[0].item->verdict;
    if (said.empty() && verdict != Verdict::wa) key = own_key(result, group.name);
    const Message title = said.empty() ? in_words(verdict, group) : said.begin()->second;
    return mistake(key, sentence(title) + ", " + where_it_fails(failures));
}

}  // namespace

std::vector<Mistake> mistakes_in(const Result& result) {
    if (!result.score) return {};
    const auto error =
        std::ranges::find(result.findings, FindingKind::compile_error, &Finding::kind);
    const Finding* compile_error = error == result.findings.end() ? nullptr : &*error;
    std::vector<Mistake> mistakes;
    std::vector<Failure> wrong;
    std::vector<Failure> slow;
    bool lacks_build = failed_to_build(result);
    for (const GroupResult& group : result.groups) {
        if (verdict_of(group) == Verdict::ce) {
            lacks_build = true;
        } else if (group.style != CaseStyle::outputs) {
            if (auto found = mistake_in_group(result, group)) mistakes.push_back(std::move(*found));
        } else {
            for (const CaseResult& item : group.cases) {
                const bool is_slow = item.verdict == Verdict::tle || item.verdict == Verdict::mle;
                if (is_failure(item.verdict)) (is_slow ? slow : wrong).push_back({&group, &item});
            }
        }
    }
    if (lacks_build) mistakes.push_back(compile_mistake(result, compile_error));
    if (!wrong.empty()) mistakes.push_back(mistake_in_cases(result, wrong, false));
    if (!slow.empty()) mistakes.push_back(mistake_in_cases(result, slow, true));
    const auto harmless = std::ranges::find_if(result.findings, &Finding::is_of_passing_case);
    if (harmless != result.findings.end())
        mistakes.push_back(mistake({"passes", name_of(harmless->kind)},
                                   sentence(harmless->message) + ", in a case that passes"));
    return mistakes;
}

}  // namespace grader::totals
