#include "spec/yaml/scalars.hpp"

#include <map>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "spec/yaml/events.hpp"

namespace grader::spec::yaml {

void for_each_scalar(const std::string& text, const std::string& file, const ScalarVisitor& visit) {
    using Kind = Event::Kind;
    std::vector<std::pair<Kind, std::size_t>> open;  // Lists and maps, with their children so far.
    std::vector<std::string> path;
    std::map<std::size_t, std::string> anchored;
    for_each_event(text, [&](Event event) {
        if (event.kind == Kind::error) {
            throw InputError({file, event.line},
                             "this is not valid YAML: " + printable_line(event.text),
                             "Give the file as it was downloaded.");
        }
        if (event.kind == Kind::document) return anchored.clear();
        if (event.kind == Kind::list || event.kind == Kind::map) {
            open.emplace_back(event.kind, 0);
            return path.push_back("0");
        }
        if (event.kind == Kind::end) {
            open.pop_back();
            path.pop_back();
        }
        if (event.kind == Kind::alias && anchored.contains(event.anchor))
            event = {.kind = Kind::scalar, .line = event.line, .text = anchored[event.anchor]};
        if (event.kind == Kind::scalar && event.anchor != 0) anchored[event.anchor] = event.text;
        const bool is_key =
            !open.empty() && open.back().first == Kind::map && open.back().second % 2 == 0;
        if (event.kind == Kind::scalar && !is_key) visit(path, event.text, event.line);
        if (open.empty()) return;
        const std::size_t children = ++open.back().second;
        if (is_key) path.back() = event.text;
        if (open.back().first == Kind::list) path.back() = std::to_string(children);
    });
}

}  // namespace grader::spec::yaml
