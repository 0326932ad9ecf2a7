// Walking over a YAML file that another program wrote, which may be too large to hold as a tree.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace grader::spec::yaml {

/// `path` has the keys that lead to the value. An item of a list has its position, from "0".
using ScalarVisitor =
    std::function<void(const std::vector<std::string>& path, const std::string& value, int line)>;

/// Visits the scalars of every document in order. An alias of a list or a map is passed over.
/// Throws InputError, naming `file`, for text that is not YAML.
void for_each_scalar(const std::string& text, const std::string& file, const ScalarVisitor& visit);

}  // namespace grader::spec::yaml
