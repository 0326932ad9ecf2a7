// What all the parts of a running site share.
#pragma once

#include "apps/site/progress.hpp"
#include "apps/site/shelf.hpp"
#include "apps/site/work_queue.hpp"
#include "base/time.hpp"
#include "course/desk/standing.hpp"

namespace grader::site {

struct Site {
    const desk::SiteFolder& folder;
    const Shelf& shelf;
    WorkQueue& queue;
    Progress& progress;
    bool is_for_one = false;  // It has no roster.

    /// The edition must outlive it.
    desk::Served served(const Edition& edition) const {
        return {folder, edition.name, edition.terms(), edition.tests};
    }
};

}  // namespace grader::site
