// For the tests of this folder.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "base/errors.hpp"

namespace grader::spec {

/// The message of the InputError that `work` throws.
template <class Work>
std::string error_from(Work work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

/// A mistake in a file: the exact "line:column" that is blamed, and words of the message.
struct Mistake {
    std::string text;
    std::string place;
    std::string words;
};

inline void expect_reported(const std::string& message, const std::string& file,
                            const Mistake& mistake) {
    using testing::HasSubstr;
    EXPECT_THAT(message, testing::AllOf(HasSubstr(file + ":" + mistake.place + ": error: "),
                                        HasSubstr(mistake.words), HasSubstr("\n  ")))
        << mistake.text.substr(0, 200);
}

}  // namespace grader::spec
