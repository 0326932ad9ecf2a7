"""Sprinkles code that has no effect on the answer."""

from random import Random

from lexer import Tokens, at, fresh, is_name, lex
from syntax import Node, blocks, flatten, parse, plain

# A and B stand for new names, K and L for numbers, and V for one of the program's integers.
STATEMENTS = [
    "int A = K;",
    "double A = K.5; A *= L;",
    "bool A = K > L;",
    "long long A = K, B = L; A += B;",
    "char A[K]; A[0] = 0;",
    "if (false) { int A = K; A--; }",
    "if (K < 0) { int A[L] = {0}; A[1] = A[0] + K; }",
    "while (0) { }",
    "for (int A = 0; A < 0; A++) { int B = A * K; B++; }",
    "int A = K; if (A == K + L) A = 0;",
]
USES = ["V += 0;", "V = V * 1;", "int A = V; A ^= K;", "if (V != V) V = K;", "(void)V;"]
GLOBALS = [
    "int A = K;",
    "long long A[K];",
    "const double A = K.25;",
    "int A(int B) { return B * K + L; }",
    "bool A(int B) { if (B < K) return false; return B % L == 0; }",
    "int A(int B) { int C = 0; while (B > 0) { C += B % K; B /= L; } return C; }",
    "void A(int* B) { for (int C = 0; C < K; C++) B[C] = L; }",
]


def filler(choices: list[str], random: Random, variable: str = "") -> Node:
    values = {name: fresh(random) for name in "ABC"} | {"V": variable}
    values |= {name: str(random.randrange(2, 60)) for name in "KL"}
    return plain(
        lex("".join(values.get(letter, letter) for letter in random.choice(choices)))
    )


def add_dead_code(tokens: Tokens, random: Random) -> Tokens:
    items, rate = parse(tokens), random.uniform(0.3, 0.7)
    for nodes in blocks([item for item in items if "constexpr" not in flatten([item])]):
        result, integers = [], []
        for node in nodes:
            if node.kind != "else" and random.random() < rate:
                variable = random.choice(integers) if integers else ""
                result.append(
                    filler(STATEMENTS + USES * 2 * bool(variable), random, variable)
                )
            result.append(node)
            if (
                at(node.head, 0) == "int"
                and at(node.head, 2) == "="
                and is_name(node.head[1])
            ):
                integers.append(node.head[1])
        nodes[:] = result
    for index in reversed(range(len(items))):
        is_code = items[index].head[0][0] != "#" and items[index].head[0] != "using"
        if is_code and (items[index].kind == "function" or random.random() < rate):
            items.insert(index, filler(GLOBALS, random))
    return flatten(items)
