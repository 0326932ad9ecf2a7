#include "engine/language/build.hpp"

#include "engine/language/language.hpp"

namespace grader {

Flags followed_by(Flags first, const Flags& rest) {
    first.insert(first.end(), rest.begin(), rest.end());
    return first;
}

Digest hash_of_files(const NamedFiles& files) {
    std::vector<std::string> parts;
    for (const auto& [name, content] : files) parts.insert(parts.end(), {name, content.digest()});
    return hash_of_parts(parts);
}

Origin origin_of(std::string_view name) {
    return name.starts_with(tests_prefix)      ? Origin::tests
           : name.starts_with(provided_prefix) ? Origin::provided
                                               : Origin::student;
}

std::vector<SourceFile> with_prefix(std::string_view prefix, std::vector<SourceFile> files) {
    for (SourceFile& file : files) file.name.insert(0, prefix);
    return files;
}

std::vector<SourceFile> BuildRequest::all_files() const {
    std::vector<SourceFile> files = sources;
    files.insert(files.end(), provided.begin(), provided.end());
    return files;
}

Digest Runnable::digest() const {
    return hash_of_parts({entry.digest(), hash_of_parts(arguments), hash_of_files(files)});
}

Digest Harness::identity() const {
    return hash_of_parts({hash_of_sources(files), hash_of_parts(required), hash_of_parts(helpers),
                          hash_of_parts(spares)});
}

}  // namespace grader
