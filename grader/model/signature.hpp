// The function that a function-style exercise asks for.
//
// Values travel as literals: 42, 1.5, true, "text", "c" for a char, and [[1, 2], []] for vectors.
// In quotes, `"` and `\` follow a backslash, a newline is \n, a tab \t, a carriage return \r and
// any other byte below 0x20 is \u00XX. Other bytes stand for themselves. Doubles are finite.
#pragma once

#include <string>
#include <vector>

namespace grader {

enum class Scalar { integer, long_integer, real, boolean, character, text };

/// `depth` vectors around a scalar.
struct ValueType {
    Scalar scalar = Scalar::integer;
    int depth = 0;

    bool operator==(const ValueType&) const = default;
};

struct Parameter {
    ValueType type;
    std::string name;  // Made up ("arg1") where the author gave none.
};

struct Signature {
    std::string written;  // The author's own spelling, for messages.
    std::string name;
    ValueType result;
    std::vector<Parameter> parameters;
    std::string class_name;  // Of a method.
};

}  // namespace grader
