// The small generated inputs that explanations search among.
#pragma once

#include <set>

#include "engine/judge/prepared_exercise.hpp"

namespace grader::explain {

enum class InputSize { small, medium };

/// For one exercise; safe to use from many threads.
class SmallInputs {
public:
    /// The exercise must outlive it.
    explicit SmallInputs(const judge::PreparedExercise& prepared);
    SmallInputs(const SmallInputs&) = delete;
    SmallInputs& operator=(const SmallInputs&) = delete;

    /// Not without a reference and a generator.
    bool exist() const;
    /// Always the same ones, simplest first. Medium ones are of the generator's other kinds.
    const std::vector<judge::Sample>& corpus(InputSize size = InputSize::small) const {
        return size == InputSize::small ? *small_ : *medium_;
    }
    /// The inputs that these draws give, simplest first.
    std::vector<judge::Sample> from_draws(const std::string& kind,
                                          std::vector<judge::Draws> draws) const;

    /// Those of hidden cases, without_spacing. They must never be shown.
    const std::set<std::string>& hidden() const { return *hidden_; }
    bool is_valid(const store::Blob& input) const;
    /// With the reference's answer.
    judge::PreparedCase as_case(const std::string& input) const;

    /// Of all that they depend on, for the cache.
    Digest identity() const;

private:
    const judge::AuthorTools& tools_;
    Lazy<std::vector<judge::Sample>> small_;
    Lazy<std::vector<judge::Sample>> medium_;
    Lazy<std::set<std::string>> hidden_;
};

std::string without_spacing(std::string_view input);

/// Whether the generator offers this kind for searching.
bool is_small_kind(const std::string& kind);

/// From a run that failed.
Counterexample counterexample_of(const std::string& input, const CaseResult& result);

}  // namespace grader::explain
