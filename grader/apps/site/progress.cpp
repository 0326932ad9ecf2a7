#include "apps/site/progress.hpp"

#include "model/scoring.hpp"

namespace grader::site {

void Progress::add(const std::string& id, Scope scope, Clock::time_point began,
                   const std::string& exercise, const GroupResult& group) {
    const Clock::time_point shown_from = began + std::chrono::milliseconds(500);
    std::unique_lock lock(mutex_);
    Finished& finished = groups_[{id, scope}];
    finished.shown_from = shown_from;
    finished.groups.push_back({{"exercise", exercise},
                               {"name", group.name},
                               {"hidden", group.hidden},
                               {"verdict", name_of(verdict_of(group))},
                               {"score", store::JsonWriter::write(group.score)},
                               {"max_score", store::JsonWriter::write(group.max_score)}});
    lock.unlock();
    if (Clock::now() >= shown_from) wake_(id);  // Otherwise the server looks within a second.
}

void Progress::reset(const std::string& id) {
    std::unique_lock lock(mutex_);
    for (const Scope scope : {Scope::full, Scope::public_only}) groups_.erase({id, scope});
    lock.unlock();
    wake_(id);
}

store::Json Progress::groups_of(const std::string& id, Scope scope) const {
    const std::scoped_lock lock(mutex_);
    const auto found = groups_.find({id, scope});
    return found == groups_.end() || Clock::now() < found->second.shown_from
               ? store::Json::array()
               : store::Json(found->second.groups);
}

}  // namespace grader::site
