// Results as JSON; docs/commands.md lists the fields.
#pragma once

#include "model/result.hpp"
#include "store/json.hpp"

namespace grader::store {

Json to_json(const Result& result);

/// Throws a std::exception if the JSON is no result.
Result result_from_json(const Json& json);

}  // namespace grader::store
