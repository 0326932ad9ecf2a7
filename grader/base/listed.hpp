// For lists whose entries each have a file of their own, such as the commands.
#pragma once

/// Declares `Type function()` in the enclosing namespace and calls it, so that an entry needs no
/// header. A function that nothing defines is an error when the program is linked.
#define GRADER_LISTED(Type, function) \
    []() -> Type {                    \
        extern Type function();       \
        return function();            \
    }()
