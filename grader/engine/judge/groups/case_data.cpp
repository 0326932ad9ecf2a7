#include "engine/judge/groups/case_data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/public_data.hpp"
#include "model/submission.hpp"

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
    Message encoding_doubt;
};

LoadedData load_data(const TestData& data, const AuthorTools& tools, const Group* group) {
    if (const auto* text = std::get_if<std::string>(&data)) return {store::Blob(*text)};
    const auto& path = std::get<fs::path>(data);
    store::Blob saved = store::Blob::of_file(path);
    if (is_clean_ascii(saved.open())) return {saved};
    const store::Cache& cache = tools.workshop().cache();
    const std::string& encoding = tools.exercise().encoding;
    const Digest key = store::cache_key("clean data", {saved.digest(), encoding});
    if (const auto known = cache.find_file(key)) return {*known};
    const DecodedText decoded = decode(saved.read(), encoding);
    // Students see this too, and a file is usually named after its case.
    const Message doubt =
        group != nullptr && group->hidden
            ? encoding_doubt_about(
                  Message("files.of_hidden_group", {{"group", printable_line(group->name)}}),
                  decoded)
            : encoding_doubt_of(path, decoded);
    // A doubtful one is kept where it is never looked for, so that the doubt is not forgotten.
    return {cache.keep_file(doubt.empty() ? key : hash_of(key),
                            Descriptor::in_memory(clean_test_data(decoded.text))),
            doubt};
}

LoadedData load_input(const AuthorTools& tools, const Case& item, const Group* group) {
    if (const auto* generated = std::get_if<Generated>(&item.input))
        return {tools.generate(generated->kind, generated->label, item.where)};
    return load_data(std::get<TestData>(item.input), tools, group);
}

}  // namespace

Message encoding_doubt_of(const fs::path& file, const DecodedText& decoded) {
    return encoding_doubt_about(
        Message("files.of_exercise", {{"file", printable_line(file.filename().native())}}),
        decoded);
}

NamedFiles read_files(const std::vector<DataFile>& files) {
    NamedFiles read;
    for (const DataFile& file : files) read[file.name] = store::Blob::of_file(file.path);
    return read;
}

bool is_text(const store::Blob& content) {
    const std::string bytes = content.read();
    const auto is_control = [](unsigned char c) {
        return c < ' ' && !is_space(static_cast<char>(c));
    };
    const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    const DecodedText decoded = decode(bytes);
    const bool is_utf8 = decoded.is_sure() && decoded.text.size() + 3 >= bytes.size() &&
                         bytes.ends_with(decoded.text);
    return (is_utf16 || is_utf8) && std::ranges::none_of(decoded.text, is_control);
}

Digest PreparedCase::hash_of_command() const {
    std::vector<std::string> parts = {
        hash_of_parts(command.arguments), hash_of_files(files),
        fmt::format("{} {}", command.exit_code, command.judges_output)};
    for (const ExpectedFile& file : expected_files)
        parts.insert(parts.end(), {file.name, file.content.digest()});
    return hash_of_parts(parts);
}

PreparedCase prepare_case(const AuthorTools& tools, const Group& group, const Case& item,
                          const AnswerSource& answer) {
    const auto [input, input_doubt] = load_input(tools, item, &group);
    // Written inputs are proved by `verify`; generated ones change with the seed.
    if (std::holds_alternative<Generated>(item.input)) {
        if (const auto objection = tools.objection(input, item.where)) {
            throw InputError(item.where, "the generated input is not valid: " + *objection,
                             fmt::format("Mend {}.", tools.generator().source().native()));
        }
    }
    PreparedCase prepared{input,
                          {},
                          input_doubt,
                          item.command,
                          read_files(data_files_for(tools.exercise(), group, item.command.files))};
    prepared.terms = {item.checker_args, item.out_of, group.points > Points{}};
    const auto load = [&](const TestData& data) {
        const LoadedData loaded = load_data(data, tools, &group);
        if (prepared.encoding_doubt.empty()) prepared.encoding_doubt = loaded.encoding_doubt;
        return loaded.text;
    };
    for (const DataFile& file : item.command.expected_files) {
        const store::Blob saved = store::Blob::of_file(file.path);
        const bool is_compared_as_text =
            tools.exercise().comparison.mode != CompareMode::exact && is_text(saved);
        prepared.expected_files.push_back(
            {file.name, is_compared_as_text ? load(file.path) : saved, is_compared_as_text});
        if (saved.size() > tools.exercise().limits.output) {
            throw InputError(
                item.where,
                fmt::format("{} is {}, so no program can write it within the output limit",
                            file.name, to_string(saved.size())),
                "Raise limits.output in exercise.yaml.");
        }
    }
    prepared.expected = item.expected ? load(*item.expected) : answer(prepared);
    const Comparison& rule = tools.exercise().comparison;
    if (const auto* file = item.expected ? std::get_if<fs::path>(&*item.expected) : nullptr;
        file != nullptr && (rule.mode == CompareMode::exact || rule.space_sensitive)) {
        const store::Blob saved = store::Blob::of_file(*file);
        // `pack` has written a handout's answers as they are meant.
        if (tools.exercise().suite.scope == Scope::public_only) prepared.expected = saved;
        if (saved.digest() != prepared.expected.digest()) prepared.as_saved = saved;
    }
    if (!item.expected_as_typed.empty() && !rule.is_by_program())
        prepared.as_saved = store::Blob(item.expected_as_typed);
    // A checker's answer need not be anyone's output.
    if (!tools.exercise().comparison.is_by_program() &&
        prepared.expected.size() > tools.exercise().limits.output) {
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
