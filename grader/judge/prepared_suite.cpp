#include "judge/prepared_suite.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::judge {
namespace {

// Nearly every large file is, and can then be used where it lies.
bool is_clean_ascii(const Descriptor& file) {
    constexpr Bytes block = kib(64);
    const Bytes size = file.size();
    for (std::uint64_t at = 0; at < size.count; at += block.count) {
        const auto needs_care = [](char c) {
            return c == '\r' || static_cast<signed char>(c) <= 0;
        };
        if (std::ranges::any_of(file.read_at(at, block), needs_care)) return false;
    }
    return size.count == 0 || file.read_at(size.count - 1, Bytes{1}) == "\n";
}

struct LoadedData {
    store::Blob text;
    std::string encoding_doubt;
};

std::string encoding_doubt_of(const fs::path& file, const DecodedText& decoded) {
    return decoded.is_sure()
               ? ""
               : describe_encoding_doubt("the exercise's " + file.filename().native(), decoded);
}

LoadedData load_data(const TestData& data, const store::Cache& cache) {
    if (const auto* text = std::get_if<std::string>(&data)) return {store::Blob(*text)};
    const auto& path = std::get<fs::path>(data);
    store::Blob saved = store::Blob::of_file(path);
    if (is_clean_ascii(saved.open())) return {saved};
    const Digest key = store::cache_key("clean data", {saved.digest(), legacy_encoding()});
    if (const auto known = cache.find_file(key)) return {*known};
    const DecodedText decoded = decode(saved.read());
    const std::string doubt = encoding_doubt_of(path, decoded);
    // A doubtful one is kept where it is never looked for, so that the doubt is not forgotten.
    return {cache.keep_file(doubt.empty() ? key : hash_of(key),
                            Descriptor::in_memory(clean_test_data(decoded.text))),
            doubt};
}

LoadedData load_input(const AuthorTools& tools, const Case& item) {
    if (const auto* generated = std::get_if<Generated>(&item.input))
        return {tools.generate(generated->kind, generated->label, item.where)};
    return load_data(std::get<TestData>(item.input), tools.toolchain().cache());
}

// Of the files whose text can end up in an input or an answer.
std::string first_encoding_doubt(const AuthorTools& tools, const PreparedSuite& prepared) {
    for (const CaseIndex index : case_indexes(tools.exercise().suite)) {
        if (!prepared.at(index).encoding_doubt.empty()) return prepared.at(index).encoding_doubt;
    }
    for (const fs::path& file :
         {tools.exercise().testcase_folder / "cases.yaml", tools.reference().source(),
          tools.generator().source(), tools.checker().source()}) {
        std::string doubt =
            fs::exists(file) ? encoding_doubt_of(file, decode(read_file(file))) : "";
        if (!doubt.empty()) return doubt;
    }
    return {};
}

PreparedCase prepare_case(const AuthorTools& tools, const Case& item) {
    const auto [input, input_doubt] = load_input(tools, item);
    // Written inputs are proved by `verify`; generated ones change with the seed.
    if (std::holds_alternative<Generated>(item.input)) {
        if (const auto objection = tools.objection(input, item.where)) {
            throw InputError(item.where, "the generated input is not valid: " + *objection,
                             fmt::format("Mend {}.", tools.generator().source().native()));
        }
    }
    const LoadedData expected = item.expected ? load_data(*item.expected, tools.toolchain().cache())
                                              : LoadedData{tools.answer(input, item.where)};
    PreparedCase prepared{input, expected.text,
                          input_doubt.empty() ? expected.encoding_doubt : input_doubt};
    if (prepared.expected.size() > tools.exercise().limits.output) {
        throw InputError(
            item.where,
            fmt::format("the answer is {}, so no program can print it within the output limit",
                        to_string(prepared.expected.size())),
            "Raise limits.output in exercise.yaml.");
    }
    return prepared;
}

Digest hash_comparison(const AuthorTools& tools) {
    const Exercise& exercise = tools.exercise();
    const Comparison& rule = exercise.comparison;
    return hash_of_parts({exercise.function ? exercise.function->written : "",
                          fmt::format("{} {} {} {} {} {}", name_of(rule.mode), rule.case_sensitive,
                                      rule.space_sensitive, rule.absolute_tolerance.value_or(-1),
                                      rule.relative_tolerance.value_or(-1), name_of(rule.protocol)),
                          hash_of_parts(rule.checker_args),
                          rule.mode == CompareMode::checker ? tools.checker().identity() : ""});
}

Digest hash_suite(const AuthorTools& tools, const PreparedSuite& prepared) {
    const Exercise& exercise = tools.exercise();
    std::vector<std::string> parts = {prepared.comparison_hash};
    for (const CaseIndex index : case_indexes(exercise.suite)) {
        const Group& group = exercise.suite.groups[index.group];
        parts.insert(
            parts.end(),
            {group.name, to_string(group.points), name_of(group.scoring), join(group.needs, "\n"),
             group.hint, group.hidden ? "hidden" : "public", group.cases[index.item].name,
             prepared.at(index).input.digest(), prepared.at(index).expected.digest()});
    }
    return hash_of_parts(parts);
}

}  // namespace

std::vector<CaseIndex> case_indexes(const Suite& suite) {
    std::vector<CaseIndex> indexes;
    for (std::size_t group = 0; group < suite.groups.size(); ++group) {
        for (std::size_t item = 0; item < suite.groups[group].cases.size(); ++item)
            indexes.push_back({group, item});
    }
    return indexes;
}

store::Blob input_of(const AuthorTools& tools, const Case& item) {
    return load_input(tools, item).text;
}

PreparedSuite prepare_suite(const AuthorTools& tools) {
    const Suite& suite = tools.exercise().suite;
    PreparedSuite prepared;
    for (const Group& group : suite.groups) prepared.groups.emplace_back(group.cases.size());
    const std::vector<CaseIndex> indexes = case_indexes(suite);
    parallel_for(indexes.size(), tools.toolchain().jobs(), [&](std::size_t i) {
        const CaseIndex at = indexes[i];
        prepared.groups[at.group][at.item] =
            prepare_case(tools, suite.groups[at.group].cases[at.item]);
    });
    prepared.encoding_doubt = first_encoding_doubt(tools, prepared);
    prepared.comparison_hash = hash_comparison(tools);
    prepared.hash = hash_suite(tools, prepared);
    return prepared;
}

}  // namespace grader::judge
