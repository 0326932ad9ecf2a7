#include "judge/groups/case_data.hpp"

#include <fmt/core.h>

#include <algorithm>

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

LoadedData load_data(const TestData& data, const store::Cache& cache, const Group* group) {
    if (const auto* text = std::get_if<std::string>(&data)) return {store::Blob(*text)};
    const auto& path = std::get<fs::path>(data);
    store::Blob saved = store::Blob::of_file(path);
    if (is_clean_ascii(saved.open())) return {saved};
    const Digest key = store::cache_key("clean data", {saved.digest(), legacy_encoding()});
    if (const auto known = cache.find_file(key)) return {*known};
    const DecodedText decoded = decode(saved.read());
    // Students see this too, and a file is usually named after its case.
    const std::string doubt =
        group != nullptr && group->hidden && !decoded.is_sure()
            ? describe_encoding_doubt("a file of the hidden group " + group->name, decoded)
            : encoding_doubt_of(path, decoded);
    // A doubtful one is kept where it is never looked for, so that the doubt is not forgotten.
    return {cache.keep_file(doubt.empty() ? key : hash_of(key),
                            Descriptor::in_memory(clean_test_data(decoded.text))),
            doubt};
}

LoadedData load_input(const AuthorTools& tools, const Case& item, const Group* group) {
    if (const auto* generated = std::get_if<Generated>(&item.input))
        return {tools.generate(generated->kind, generated->label, item.where)};
    return load_data(std::get<TestData>(item.input), tools.toolchain().cache(), group);
}

}  // namespace

std::string encoding_doubt_of(const fs::path& file, const DecodedText& decoded) {
    return decoded.is_sure()
               ? ""
               : describe_encoding_doubt("the exercise's " + file.filename().native(), decoded);
}

PreparedCase prepare_case(const AuthorTools& tools, const Group& group, const Case& item) {
    const auto [input, input_doubt] = load_input(tools, item, &group);
    // Written inputs are proved by `verify`; generated ones change with the seed.
    if (std::holds_alternative<Generated>(item.input)) {
        if (const auto objection = tools.objection(input, item.where)) {
            throw InputError(item.where, "the generated input is not valid: " + *objection,
                             fmt::format("Mend {}.", tools.generator().source().native()));
        }
    }
    const LoadedData expected = item.expected
                                    ? load_data(*item.expected, tools.toolchain().cache(), &group)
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

store::Blob input_of(const AuthorTools& tools, const Case& item) {
    return load_input(tools, item, nullptr).text;
}

}  // namespace grader::judge
