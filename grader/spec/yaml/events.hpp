// What yaml-cpp's parser meets, in order. Its own nodes would accept duplicate keys, ignore `<<`
// and a second document, let aliases form cycles, and hold all of a large file in memory.
#pragma once

#include <functional>
#include <string>

namespace grader::spec::yaml {

struct Event {
    /// `end` closes a list or a map. Nothing follows an `error`.
    enum class Kind { document, null, scalar, alias, list, map, end, error };

    Kind kind = Kind::end;
    std::size_t offset = 0;
    int line = 0;
    std::size_t anchor = 0;  // The one that it sets, or that an alias names; 0 for none.
    std::string text;        // Of a scalar or an error.
    bool plain = false;
};

void for_each_event(const std::string& text, const std::function<void(Event)>& visit);

}  // namespace grader::spec::yaml
