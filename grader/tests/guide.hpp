// Running a page of docs/ as its reader would.
#pragma once

#include "tests/process.hpp"

namespace grader::e2e {

/// The fenced blocks of the guide, as a shell script: commands run, a block that follows
/// "`path`:" becomes that file, and sample output must be part of the last command's.
inline std::string guide_as_script(const std::string& guide) {
    std::string script = R"(set -e
grader() { status=0; "$GRADER" "$@" >"$HOME/said" || status=$?; cat "$HOME/said"; return $status; }
)";
    const Args parts = split(replace_all(guide, "```", "\f"), '\f');
    for (std::size_t i = 1; i < parts.size(); i += 2) {
        const std::string language = parts[i].substr(0, parts[i].find('\n'));
        const std::string body = parts[i].substr(language.size() + 1);
        const std::string here_document = "<<'BLOCK'\n" + body + "BLOCK\n";
        if (language == "sh") {
            script += replace_all(body, "# exits 1", "|| true; test $status = 1");
        } else if (language == "text") {
            script +=
                "block=$(cat " + here_document + ")\n[[ $(<\"$HOME/said\") == *\"$block\"* ]]\n";
        } else if (parts[i - 1].ends_with("`:\n\n")) {
            const Args quoted = split(parts[i - 1], '`');
            script += "cat >" + quoted[quoted.size() - 2] + " " + here_document;
        }
    }
    return script;
}

}  // namespace grader::e2e
