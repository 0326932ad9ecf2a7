"""Reads a program's macros, and expands those that are simple enough to be sure of."""

import re

from lexer import Tokens, at, cut, directives, lex, skip, words

DEFINE = re.compile(r"#\s*define\s+(\w+)(?:\(([^)]*)\))?(.*)")
Macros = dict[str, tuple[Tokens | None, Tokens]]


def macro_names(tokens: Tokens) -> Tokens:
    return re.findall(r"#\s*(?:define|undef)\s+(\w+)", "\n".join(directives(tokens)))


def simple_macros(tokens: Tokens) -> Macros:
    """Those with one meaning in the whole program, and without #, ## or `...`."""
    macros: Macros = {}
    names = macro_names(tokens)
    for index, token in enumerate(tokens):
        if (match := DEFINE.match(token)) and not re.search(r".#|\.\.\.", token):
            name, parameters, body = match.groups()
            if names.count(name) == 1 and name not in tokens[:index] and name[0] != "_":
                macros[name] = (
                    None if parameters is None else lex(parameters)[::2],
                    lex(body),
                )
    return macros


def expand(tokens: Tokens, macros: Macros) -> Tokens:
    result: Tokens = []
    index = 0
    while index < len(tokens):
        name = tokens[index]
        index += 1
        parameters, body = macros.get(name, (None, []))
        if name not in macros or (parameters is not None and at(tokens, index) != "("):
            result.append(name)
            continue
        if parameters is not None:
            start, index = index, skip(tokens, index)
            values = dict(zip(parameters, cut(tokens[start:index][1:-1], ",")))
            body = [
                part for t in body for part in expand(values.get(t, []), macros) or [t]
            ]
        result += expand(body, {key: macros[key] for key in macros if key != name})
    return result


def remove_macros(tokens: Tokens, macros: Macros) -> Tokens:
    """Expands them, and drops each definition that no remaining directive needs."""
    tokens = expand(tokens, macros)
    for name in reversed(macros):
        users = [line for line in directives(tokens) if name in words([line])]
        if len(users) == 1 and name not in tokens:
            tokens.remove(users[0])
    return tokens


def loop_macros(macros: Macros) -> Macros:
    """Those that are just the head of a loop."""
    return {
        name: (parameters, body)
        for name, (parameters, body) in macros.items()
        if at(body, 0) in ("for", "while") and skip(body, 1) == len(body)
    }
