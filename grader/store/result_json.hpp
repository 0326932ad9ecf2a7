// Results as JSON; docs/reference/results.md lists the fields.
#pragma once

#include <map>

#include "model/result.hpp"
#include "store/json.hpp"

namespace grader::store {

Json to_json(const Result& result);

/// Throws a std::exception if the JSON is no result.
Result result_from_json(const ParsedJson& json);

/// Throws InputError for a file that is lost, damaged or newer than we are.
Result read_result(const fs::path& file);

/// For the cache.
std::string cases_as_text(const std::map<std::string, CaseResult>& cases);
std::map<std::string, CaseResult> cases_from_text(const std::string& text);
std::string counterexample_as_text(const std::optional<Counterexample>& example);
std::optional<Counterexample> counterexample_from_text(const std::string& text);

}  // namespace grader::store
