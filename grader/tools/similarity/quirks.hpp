// Evidence beside the code: comments, strings, misspellings and wrong answers that few programs
// have.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/names.hpp"
#include "model/result.hpp"

namespace grader::similarity {

enum class QuirkKind { comment, string, misspelling, wrong_answer };
inline EnumNames enum_names(QuirkKind) {
    return {"comment", "string", "misspelling", "wrong answer"};
}

struct Quirk {
    QuirkKind kind = QuirkKind::comment;
    std::string text;

    friend auto operator<=>(const Quirk&, const Quirk&) = default;
};

/// What may turn out to be rare.
std::vector<Quirk> quirks_in(const std::vector<SourceFile>& files);
std::vector<Quirk> wrong_answers_in(const Result& result);

class RareQuirks {
public:
    /// `handed_out` is all the text that everyone had, such as the starter and the statement.
    RareQuirks(const std::vector<std::vector<Quirk>>& programs,
               const std::vector<SourceFile>& handed_out);

    std::vector<Quirk> shared_by(std::size_t a, std::size_t b) const;
    /// Those who share any with this program.
    std::vector<std::size_t> partners_of(std::size_t program) const;

private:
    struct Held {
        Quirk quirk;
        std::vector<std::size_t> holders;
    };

    std::vector<Held> rare_;
    std::vector<std::vector<std::size_t>> by_program_;  // Places in `rare_`.
};

}  // namespace grader::similarity
