"""Spreads a program over several files."""

from random import Random

from declarations import is_declaration, type_end
from lexer import at, find, lex, words
from reorder import separate
from syntax import Node, flatten, plain, prototype

FILE_NAMES = (
    "common util core helper solver logic search_part data_part tools base".split()
)
Files = dict[str, list[Node]]


def include(name: str) -> Node:
    return plain([f'#include "{name}"'])


def as_headers(items: list[Node], names: list[str], random: Random) -> Files:
    """Always safe, since the compiler sees the same text in the same order."""
    end = max(i for i, item in enumerate(items) if "main" in flatten([item]) or i == 0)
    cuts = sorted({0, end, *random.choices(range(end + 1), k=2)})
    files = {f"{name}.h": items[a:b] for name, a, b in zip(names, cuts, cuts[1:])}
    return files | {"main.cpp": [include(name) for name in files] + items[end:]}


def as_units(items: list[Node], names: list[str], random: Random) -> Files | None:
    """None, if some item cannot be shared between translation units."""
    header, variables, functions, main = [], [], [], []
    for item in (part for whole in items for part in separate(whole)):
        head, end = item.head, type_end(item.head, 0)
        shared = (
            head[0] in ("using", "typedef", "const", "constexpr") and "*" not in head
        )
        if {"static", "namespace", "auto"} & set(
            flatten([item])
        ) and item.kind == "type":
            return None
        if head[0][0] == "#" and not (
            functions or main or "{" in head[0] or ";\n" in head[0]
        ):
            header.append(item)
        elif item.kind == "function" and "main" in head:
            main.append(item)
        elif (declaration := prototype(item)) and "static" not in head:
            header.append(declaration)
            functions.append(item)
        elif item.kind == "plain" and shared and "(" not in head or item.tail == [";"]:
            header.append(item)
        elif (
            item.kind != "plain"
            or not is_declaration(head)
            or {"(", "static"} & set(head)
        ):
            return None
        else:
            stop = find(head, end, "=", "{", ";", ",")
            if find(head, end, ",") < len(head) or {"auto", "const"} & set(head):
                return None
            header.append(plain(["extern", *head[:stop], ";"]))
            variables.append(item)
    # An array without its size could not be walked over or measured from another file.
    code = flatten(functions + main)
    measured = {b for a, b in zip(code, code[1:]) if a == ":"}
    measured |= {
        at(code, i + n) for i, t in enumerate(code) if t == "sizeof" for n in (1, 2)
    }
    if any("[]" in "".join(v.head) and words(v.head) & measured for v in variables):
        return None
    shared_file = f"{names[0]}.h"
    files = {shared_file: header, "main.cpp": [include(shared_file), *main]}
    for group in [variables] * bool(variables) + [[function] for function in functions]:
        files.setdefault(
            f"{random.choice(names[1:3])}.cpp", [include(shared_file)]
        ).extend(group)
    return files


def split(items: list[Node], random: Random) -> Files:
    names = random.sample(FILE_NAMES, 3)
    only_main = sum(item.kind == "function" for item in items) == 1
    for item in list(items):
        if item.kind == "function" and item.head[1:] in (
            lex("main()"),
            lex("main(void)"),
        ):
            if only_main or random.random() < 0.5:
                name = f"run_{names[0]}"
                returns = item.body and item.body[-1].head[:1] == ["return"]
                ending = [] if returns else [plain(lex("return 0;"))]
                moved = Node("function", lex(f"int {name}()"), item.body + ending)
                items.insert(items.index(item), moved)
                item.body = [plain(lex(f"return {name}();"))]
    files = random.random() < 0.7 and as_units(items, names, random)
    return files or as_headers(items, names, random)
