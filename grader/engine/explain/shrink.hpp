// Simpler neighbours of a generated input, made by editing its draws and not its text, so that
// the generator keeps them well-formed.
#pragma once

#include "engine/judge/author_tools.hpp"

namespace grader::explain {

/// A shorter input, or else lower draws. Every chain of simpler samples ends.
bool is_simpler(const judge::Sample& a, const judge::Sample& b);

/// Draws with some dropped or lowered, each list once.
std::vector<judge::Draws> smaller_draws(const judge::Draws& draws);

}  // namespace grader::explain
