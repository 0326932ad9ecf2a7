#include "stack.h"

// Define the destructor, push, pop and size here.
