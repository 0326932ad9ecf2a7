"""Renames a program's own identifiers, and keeps the rest of its text."""

import re
from random import Random

from declarations import declared
from lexer import (
    CONTAINERS,
    PIECE,
    TAGS,
    Tokens,
    at,
    directives,
    find,
    is_name,
    lex,
    skip,
    words,
)
from preprocessor import expand, macro_names, simple_macros

MEMBERS = """first second front back top push pop size empty length clear insert erase count find
    at data resize assign fill swap emplace push_back pop_back push_front pop_front reserve"""
FIXED = "main std begin end what tie get read write ignore getline peek define".split()
FUNCTIONS = (
    "min max abs swap count find fill sort move next prev distance copy reverse".split()
)
STEMS = (
    "my cur tmp the walk path room step base grid spot way route area zone work".split()
)
ENDS = "val idx pos num item info data cell mark len rec box tab key cnt unit".split()


def own_names(tokens: Tokens) -> tuple[set[str], set[str], set[str]]:
    """All that are safe to rename, those that may follow a dot, and those of wider scope."""
    macros = simple_macros(tokens)
    code = expand(tokens, macros)
    found = declared(code)
    members, in_directives = set(macro_names(tokens)), words(directives(tokens))
    for index, token in enumerate(code):
        if token in TAGS and at(code, brace := find(code, index, "{", ";", "(")) == "{":
            members.update(declared(code[slice(index, skip(code, brace))]))
    own = set(found) | members
    own.update(name for parameters, _ in macros.values() for name in parameters or [])
    if (set(CONTAINERS) - own) & set(code) or "make_pair" in code:
        own -= set(MEMBERS.split()) & (members | in_directives)
    pairs = list(zip(["", *code], code, code[1:]))
    for name in FUNCTIONS + CONTAINERS:
        # One word may stand both for a variable here and for something of the library there.
        uses = sum(
            b == name and a not in (".", "::") and c in "(<" for a, b, c in pairs
        )
        if uses and name not in macros and name not in members:
            defines = any(
                b == name and c == "(" and a.isidentifier() for a, b, c in pairs
            )
            if not defines or name in CONTAINERS or ("return", name, "(") in pairs:
                own.discard(name)
    outer, index = [], 0
    while index < len(code):
        outer.append(code[index])
        index = skip(code, index)
    own = {
        name for name in own if is_name(name) and not re.match("_[A-Z_]|NDEBUG", name)
    }
    return own - set(FIXED), members, members | in_directives | set(outer)


def new_name(random: Random, style: int, is_macro: bool) -> str:
    stem, end = random.choice(STEMS), random.choice(ENDS)
    if is_macro:
        return f"{stem}_{end}{random.choice(['', '', 2, 3])}".upper()
    digit = random.choice(["", "", "", random.randrange(2, 100)])
    short = f"{random.choice('abcdefghkpqrstuvwz')}{random.randrange(100)}"
    return [f"{stem}_{end}{digit}", f"{stem}{end.title()}{digit}", short][style]


def rename(source: str, random: Random) -> str:
    tokens = lex(source)
    own, members, shared = own_names(tokens)
    macros, taken, style = macro_names(tokens), words(tokens), random.randrange(3)
    chosen: dict[tuple[str, int], str] = {}
    seen = ["", ""]
    depth = function = 0

    def replace(match: re.Match[str]) -> str:
        nonlocal depth, function
        name = match[0]
        is_member = seen[-1] in (".", "->") or seen[-2:] in ([">", "::"], ["ios", "::"])
        foreign = seen[-2:] == ["std", "::"] or is_member and name not in members
        seen.extend([] if name[:2] in ("//", "/*") else [name])
        depth += (name == "{") - (name == "}")
        function += name == "}" and depth == 0
        if name not in own or foreign and name not in macros:
            return name
        # Each function gets its own names, so that no one table undoes the change.
        key = (name, -1 if name in shared else function)
        while key not in chosen:
            if (candidate := new_name(random, style, name in macros)) not in taken:
                taken.add(candidate)
                chosen[key] = candidate
        return chosen[key]

    return PIECE.sub(replace, source)
