// The CPUs and memory that this process can really use, inside a container or out.
#pragma once

#include <cstddef>
#include <filesystem>

#include "base/units.hpp"

namespace grader::sandbox {

struct Machine {
    std::size_t cpus = 1;
    Bytes memory;  // Available now.
};

/// Reads /proc and /sys under `root`.
Machine inspect_machine(const std::filesystem::path& root = "/");

/// The hard limits that we inherited, and that no run can exceed.
Bytes inherited_address_space();
Bytes inherited_stack();
Bytes inherited_file_size();

/// Whether two CPUs can be halves of one core, which then slow each other by up to a half.
bool cpus_share_cores();

/// How long all CPUs together have been busy since the machine started; zero if it does not say.
Duration busy_time_of_machine();

/// How many runs of `memory_each`, or compiles, fit at once; at least one.
std::size_t jobs_for(const Machine& machine, Bytes memory_each);

}  // namespace grader::sandbox
