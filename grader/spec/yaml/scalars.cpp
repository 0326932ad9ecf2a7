#include "spec/yaml/scalars.hpp"

#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <sstream>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace grader::spec::yaml {
namespace {

class ScalarWalker final : public YAML::EventHandler {
public:
    explicit ScalarWalker(const ScalarVisitor& visit) : visit_(visit) {}

    // The library starts one empty document after another at some stray characters.
    void OnDocumentStart(const YAML::Mark& mark) override {
        if (std::exchange(document_start_, mark.pos) == mark.pos)
            throw YAML::ParserException(mark, "a stray character");
        anchored_.clear();
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { step(""); }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchored_.find(anchor);
        if (found == anchored_.end()) return step("");
        OnScalar(mark, "", YAML::NullAnchor, found->second);
    }
    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        if (anchor != YAML::NullAnchor) anchored_[anchor] = value;
        if (!step_is_key()) visit_(path_, value, mark.line + 1);
        step(value);
    }

    void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/,
                         YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {
        enter(false);
    }
    void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/,
                    YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {
        enter(true);
    }
    void OnSequenceEnd() override { leave(); }
    void OnMapEnd() override { leave(); }

private:
    struct Container {
        bool is_map = false;
        std::size_t children = 0;  // Keys count too.
    };

    bool step_is_key() const {
        return !open_.empty() && open_.back().is_map && open_.back().children % 2 == 0;
    }

    /// Moves past one child of the innermost list or map.
    void step(const std::string& text) {
        if (open_.empty()) return;
        if (step_is_key()) path_.back() = text;
        ++open_.back().children;
        if (!open_.back().is_map) path_.back() = std::to_string(open_.back().children);
    }

    void enter(bool is_map) {
        open_.push_back({is_map});
        path_.emplace_back("0");
    }

    void leave() {
        open_.pop_back();
        path_.pop_back();
        step("");
    }

    const ScalarVisitor& visit_;
    std::vector<Container> open_;
    std::vector<std::string> path_;
    std::map<YAML::anchor_t, std::string> anchored_;
    int document_start_ = -1;
};

}  // namespace

void for_each_scalar(const std::string& text, const std::string& file, const ScalarVisitor& visit) {
    std::istringstream stream(text);
    ScalarWalker walker(visit);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(walker)) continue;
    } catch (const YAML::Exception& error) {
        throw InputError({file, error.mark.line + 1, error.mark.column + 1},
                         "this is not valid YAML: " + printable_line(error.msg),
                         "Give the file as it was downloaded.");
    }
}

}  // namespace grader::spec::yaml
