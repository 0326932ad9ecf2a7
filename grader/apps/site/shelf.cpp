#include "apps/site/shelf.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "apps/site/shelf_slot.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "course/desk/rules.hpp"
#include "spec/yaml/yaml.hpp"

namespace grader::site {
namespace {

constexpr std::size_t most_idle_pipelines = 4;

// Whether it is open for anyone, or soon will be.
bool is_in_season(const Assignment& terms, Instant now) {
    const auto is_open_for = [&](const std::string& student) {
        const desk::Window window = desk::window_of(terms, student);
        return window.has_opened(now + std::chrono::minutes(10)) && !window.has_closed(now);
    };
    return is_open_for("") || std::ranges::any_of(terms.extensions, [&](const auto& entry) {
               return is_open_for(entry.first);
           });
}

void warm_up(const std::shared_ptr<const Stock>& stock) {
    try {
        const Stock::Pipelines pipelines = stock->pipelines();
        for (const pipeline::AssignedPipeline& part : *pipelines) part.pipeline.warm_up();
    } catch (const std::exception&) {  // So that the first submission tries for itself.
        stock->release_pipelines();
    }
}

}  // namespace

Shelf::Shelf(const cli::Arguments& arguments, const desk::SiteFolder& site,
             const Workshop& workshop)
    : site_(site),
      workshop_(workshop),
      options_(cli::pipeline_options(arguments)),
      is_for_class_(arguments.has("--roster")),
      has_operands_(!arguments.all("ASSIGNMENT").empty()) {
    std::set<std::string> names;
    for (const std::string& operand : arguments.all("ASSIGNMENT")) {
        slots_.push_back(
            std::make_unique<Slot>(*this, operand, cli::course_for(arguments, operand)));
        if (names.insert(slots_.back()->name()).second) continue;
        throw InputError(
            {operand}, "two assignments are named " + spec::yaml::cite(slots_.back()->name()),
            "An assignment's name is its file's, without the ending. Rename one, or leave it out.");
    }
    if (!has_operands_) {
        const spec::Course course = cli::open_course(arguments);
        for (const std::string& id : spec::exercise_ids(course))
            slots_.push_back(std::make_unique<Slot>(*this, id, course));
    }
    const std::vector<fs::path> earlier = list_folder(site.root() / editions_folder);
    for (const auto& slot : slots_) slot->start();
    // The others are of assignments that are no longer served, or were left by a kill.
    for (const fs::path& path : earlier) {
        if (std::ranges::none_of(slots_, [&](const auto& slot) { return slot->uses(path); }))
            remove_tree(path);
    }
}

Shelf::~Shelf() = default;

std::vector<std::shared_ptr<const Edition>> Shelf::all() const {
    std::vector<std::shared_ptr<const Edition>> editions;
    for (const auto& slot : slots_) {
        if (auto edition = slot->edition()) editions.push_back(std::move(edition));
    }
    return editions;
}

std::shared_ptr<const Edition> Shelf::find(const std::string& name) const {
    const auto slot = std::ranges::find(slots_, name, &Slot::name);
    return slot == slots_.end() ? nullptr : (*slot)->edition();
}

std::string Shelf::problem_of(const std::string& name) const {
    const auto slot = std::ranges::find(slots_, name, &Slot::name);
    if (slot == slots_.end()) return {};
    std::vector<std::string> lines = (*slot)->strangers();
    if (std::string problem = (*slot)->problem(); !problem.empty())
        lines.insert(lines.begin(), std::move(problem));
    return join(lines, "\n");
}

bool Shelf::follow_edits() {
    bool is_any_taken_in = false;
    try {
        for (const auto& slot : slots_) is_any_taken_in |= slot->follow_edits();
    } catch (const Interrupted&) {  // It ended a trial, and the site is about to stop.
        return is_any_taken_in;
    }
    tend_pipelines();
    chores_.remove_if([](const std::future<void>& chore) { return has_ended(chore); });
    return is_any_taken_in;
}

void Shelf::tend_pipelines() {
    const Instant now = time_now();
    std::multimap<std::chrono::steady_clock::time_point, std::shared_ptr<const Stock>> idle;
    for (const auto& slot : slots_) {
        const std::shared_ptr<const Edition> edition = slot->edition();
        if (!edition) continue;
        if (is_for_class_ && has_operands_ && is_in_season(edition->terms(), now)) {
            if (std::exchange(slot->warmed, edition->stock).lock() != edition->stock)
                chores_.push_back(std::async(std::launch::async, warm_up, edition->stock));
        } else if (const auto used = edition->stock->last_use_of_pipelines()) {
            slot->warmed.reset();
            idle.emplace(*used, edition->stock);
        }
    }
    for (; idle.size() > most_idle_pipelines; idle.erase(idle.begin()))
        let_go_of(idle.begin()->second->release_pipelines());
}

void Shelf::let_go_of(std::shared_ptr<const void> slow_to_end) {
    if (!slow_to_end) return;
    chores_.push_back(std::async(std::launch::async,
                                 [held = std::move(slow_to_end)]() mutable { held.reset(); }));
}

}  // namespace grader::site
