// One result, for a person at a terminal.
#pragma once

#include <string>

#include "model/view.hpp"
#include "render/text/terminal.hpp"

namespace grader::render {

/// `rerun` is the shell-quoted command that gave this result, without --case; it may be empty.
std::string render_text(const View& view, const TextStyle& style, std::string_view rerun = {});

constexpr std::size_t usual_name_width = 13;
/// One row of the table of groups. It shows nothing of a hidden case but its verdict.
std::string group_line(const GroupResult& group, std::size_t name_width, const TextStyle& style);

/// "70 / 100", or the status where there is no score.
std::string score_in_words(Status status, std::optional<Points> score, Points max_score);

}  // namespace grader::render
