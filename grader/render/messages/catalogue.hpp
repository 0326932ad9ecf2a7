// Making sentences from messages. This folder is a library of its own, just above model/, so that
// a stored file or an author's error can quote a message without the rest of render/.
#pragma once

#include "model/message.hpp"

namespace grader {

/// For what is English whoever reads it: JSON, authors' errors and instructors' reports.
std::string english(const Message& message);

/// Whether there are words for it and for each message in it. A stored id may have been dropped.
bool is_in_catalogue(const Message& message);

namespace render {

/// Each id's patterns: one, or the singular and the plural.
using Catalogue = std::vector<std::pair<std::string_view, std::vector<std::string>>>;
const Catalogue& english_catalogue();

/// For a student to read. It is not yet printable, since its values may not be.
std::string say(const Message& message);
std::string say(std::string id, std::vector<MessageArg> args = {});

}  // namespace render
}  // namespace grader
