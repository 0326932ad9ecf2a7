#include "languages/cpp/harness/solution_builds.hpp"
