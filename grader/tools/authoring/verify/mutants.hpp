// Measuring a suite by how many small edits of the reference it catches.
#pragma once

#include "engine/pipeline/pipeline.hpp"

namespace grader::authoring {

struct Survivor {
    std::string kind;
    std::string diff;
    std::string case_to_add;  // An entry for cases.yaml that kills it; empty if none was found.
};

struct MutationReport {
    std::size_t killed = 0;
    std::size_t discarded = 0;  // They do not compile, or compile to the reference's own code.
    std::vector<Survivor> survivors;
};

MutationReport try_mutants(const pipeline::Pipeline& pipeline);

}  // namespace grader::authoring
