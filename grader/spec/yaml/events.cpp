#include "spec/yaml/events.hpp"

#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <utility>

namespace grader::spec::yaml {
namespace {

class EventSource final : public YAML::EventHandler {
public:
    using Kind = Event::Kind;
    using Mark = YAML::Mark;
    using Anchor = YAML::anchor_t;

    explicit EventSource(const std::function<void(Event)>& visit) : visit_(visit) {}

    void send(Kind kind, const Mark& mark = {}, Anchor anchor = 0, const std::string& text = {},
              bool plain = false) const {
        const auto offset = static_cast<std::size_t>(std::max(mark.pos, 0));
        visit_({kind, offset, mark.line + 1, anchor, text, plain});
    }

    // The library starts one empty document after another at some stray characters.
    void OnDocumentStart(const Mark& mark) override {
        if (std::exchange(document_start_, mark.pos) == mark.pos)
            throw YAML::ParserException(mark, "a stray character");
        send(Kind::document, mark);
    }
    void OnDocumentEnd() override {}
    void OnNull(const Mark& mark, Anchor anchor) override { send(Kind::null, mark, anchor); }
    void OnAlias(const Mark& mark, Anchor anchor) override { send(Kind::alias, mark, anchor); }
    void OnScalar(const Mark& mark, const std::string& tag, Anchor anchor,
                  const std::string& value) override {
        send(Kind::scalar, mark, anchor, value, tag == "?");
    }
    void OnSequenceStart(const Mark& mark, const std::string& /*tag*/, Anchor anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        send(Kind::list, mark, anchor);
    }
    void OnMapStart(const Mark& mark, const std::string& /*tag*/, Anchor anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        send(Kind::map, mark, anchor);
    }
    void OnSequenceEnd() override { send(Kind::end); }
    void OnMapEnd() override { send(Kind::end); }

private:
    const std::function<void(Event)>& visit_;
    int document_start_ = -1;
};

}  // namespace

void for_each_event(const std::string& text, const std::function<void(Event)>& visit) {
    std::istringstream stream(text);
    EventSource source(visit);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(source)) continue;
    } catch (const YAML::Exception& error) {
        source.send(Event::Kind::error, error.mark, 0, error.msg);
    }
}

}  // namespace grader::spec::yaml
