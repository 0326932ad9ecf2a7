#include "languages/cpp/toolchain.hpp"
