#include <cstdio>

#include "stack.h"

int main() {
    Stack stack;
    for (int value; scanf("%d", &value) == 1;) stack.push(value);
    printf("%d\n", stack.pop());
}
