// Grading the attempts that have a receipt. What is left to do follows from the ledger and the
// assignment alone, so a kill loses no work, and an edit needs no list of what it outdates.
#pragma once

#include "apps/site/site.hpp"

namespace grader::site {

/// Safe to use from many threads.
class Graders : public Worker {
public:
    explicit Graders(const Site& site) : site_(site) {}

    /// Queues the attempt's next step, if it has one. It comes sooner if somebody waits for it.
    void attend(const Edition& edition, const desk::Receipt& receipt, bool is_awaited);
    /// Attends to every attempt of each edition that is new since the last call, and to those that
    /// have rested after a fault. Only one thread may call it.
    void look_over();

    void work(const Job& job) override;
    void follow_up(const Job& job) override;

private:
    struct Step {
        Scope scope = Scope::full;
        Urgency urgency = Urgency::score;
        desk::SeenAttempt attempt;
    };
    /// After a fault an attempt waits, twice as long each time.
    struct Rest {
        Job job;
        std::chrono::seconds length{2};
        std::optional<std::chrono::steady_clock::time_point> until;
    };

    std::optional<Step> next_step(const Edition& edition, const desk::Receipt& receipt,
                                  bool is_awaited) const;
    desk::Outcome take_step(const Edition& edition, const Job& job, const Step& step) const;
    void rest(const Job& job);

    const Site& site_;
    std::map<std::string, std::weak_ptr<const Edition>> looked_over_;  // By name.
    std::mutex mutex_;
    std::map<std::string, Rest> rests_;  // By the attempt's id.
};

}  // namespace grader::site
