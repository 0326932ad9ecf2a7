#include "engine/judge/yaml_writing.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "store/json.hpp"

namespace grader::judge {

// JSON is YAML too.
std::string yaml_text(const std::string& text) {
    return std::string(trim(store::dump(text)));
}

std::string yaml_list(std::vector<std::string> texts) {
    std::ranges::transform(texts, texts.begin(), yaml_text);
    return "[" + join(texts, ", ") + "]";
}

std::string yaml_data_files(const std::vector<std::pair<std::string, store::Blob>>& files,
                            HandoutGroup& handout) {
    std::vector<std::string> entries;
    for (const auto& [name, content] : files) {
        const std::string stored =
            "data/" + content.digest().substr(0, 12) + "-" + fs::path(name).filename().native();
        handout.files[stored] = content;
        entries.push_back(yaml_text(name) + ": " + yaml_text(stored));
    }
    return "{" + join(entries, ", ") + "}";
}

void add_suite_files(const std::vector<SourceFile>& files, HandoutGroup& handout) {
    for (const SourceFile& file : files)
        handout.files[file.name.substr(tests_prefix.size())] = store::Blob(file.text);
}

}  // namespace grader::judge
