// Looking for the smallest input on which a program fails.
#pragma once

#include <set>

#include "judge/prepared_exercise.hpp"

namespace grader::explain {

/// For one exercise; safe to use from many threads.
class Search {
public:
    /// The exercise must outlive it.
    explicit Search(const judge::PreparedExercise& prepared);
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;

    /// Tries a fixed list of small generated inputs, simplest first, and shrinks the first that
    /// fails. The input is valid and is no hidden case's. Nullopt if none fails, or if the
    /// exercise lacks a reference or a generator.
    std::optional<Counterexample> find(const store::Blob& program) const;

private:
    const judge::PreparedExercise& prepared_;
    Lazy<std::vector<judge::Sample>> corpus_;
    Lazy<std::set<std::string>> hidden_inputs_;
};

/// Whether the generator offers this kind for searching.
bool is_small_kind(const std::string& kind);

}  // namespace grader::explain
