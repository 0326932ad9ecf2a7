#include "apps/cli/streams.hpp"

#include <cstdio>

#include "base/parallel.hpp"
#include "render/ci/github.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::cli {

void print(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    if (std::fflush(stdout) != 0 && errno != EPIPE) throw_errno("write the output");
}

void tell(std::string_view line) {
    std::fputs((render::without_commands(line) + "\n").c_str(), stderr);
}

void tell_once(const std::string& line) {
    static Memo<bool> told;
    told.get(line, [&] {
        tell(line);
        return true;
    });
}

void tell_note(const Message& note) {
    tell(render::say("note", {{"text", note}}));
}

void tell_note_once(const Message& note) {
    tell_once(render::say("note", {{"text", note}}));
}

Exit telling_errors(const std::function<Exit()>& work) {
    try {
        return work();
    } catch (const InputError& error) {
        tell(error.what());
        return Exit::bad_input;
    } catch (const std::exception& error) {
        tell(to_string(Diagnostic{{}, error.what()}));
        return Exit::not_graded;
    }
}

}  // namespace grader::cli
