"""Removes a program's type aliases, and brings in others."""

from random import Random

from declarations import declared, type_end
from lexer import BUILT_IN, CONTAINERS, TAGS, Tokens, at, directives, fresh, words
from preprocessor import macro_names
from syntax import flatten, parse


def remove_alias(tokens: Tokens, start: int) -> Tokens:
    end = tokens.index(";", start) + 1
    line, rest = tokens[start:end], tokens[end:]
    name, meaning = (
        (line[-2], line[1:-2]) if line[0] == "typedef" else (line[1], line[3:-1])
    )
    unsafe = (
        type_end(meaning, 0) != len(meaning)
        or (TAGS | {"const"}) & set(meaning)
        or name in words(directives(tokens))
        or ({name} | words(meaning)) & set(declared(rest))
        or any(a in (".", "->", "::") and b == name for a, b in zip(rest, rest[1:]))
        # `long long(x)` is not a cast.
        or meaning[0] in BUILT_IN
        and any(a == name and b in ("(", "{") for a, b in zip(rest, rest[1:]))
    )
    if unsafe:
        return tokens
    return tokens[:start] + [
        part for t in rest for part in (meaning if t == name else [t])
    ]


def add_aliases(tokens: Tokens, word: str, random: Random) -> Tokens:
    """Gives a name to each type that starts with `word`, just before the first item to use it."""
    unknown = set(declared(tokens)) | set(macro_names(tokens))
    if word in unknown:
        return tokens
    result: Tokens = []
    aliases: dict[tuple[str, ...], str] = {}
    for item in parse(tokens):
        code, changed, index = flatten([item]), [], 0
        while index < len(code):
            first = (
                code[index + 2] if code[index:][:2] == ["std", "::"] else code[index]
            )
            end = type_end(code, index) if first == word and "using" not in code else 0
            meaning = tuple(code[index:end])
            whole = (
                at(code, index - 1) not in BUILT_IN | {"::", "."}
                and at(code, end) != "main"
            )
            bare_template = (
                meaning[-1:] == (word,) and word in CONTAINERS and word != "string"
            )
            if (
                not meaning
                or not whole
                or bare_template
                or (unknown | {"const"}) & set(meaning)
            ):
                changed.append(code[index])
                index += 1
                continue
            if meaning not in aliases:
                name = aliases[meaning] = fresh(random)
                forms = [
                    ["typedef", *meaning, name, ";"],
                    ["using", name, "=", *meaning, ";"],
                ]
                result += random.choice(forms)
            changed.append(aliases[meaning])
            index = end
        result += changed
        if code[0] in ("struct", "class", "using", "typedef"):
            unknown -= {code[1], code[-2]} - set(macro_names(tokens))
    return result


def change_aliases(tokens: Tokens, random: Random) -> Tokens:
    before = tokens = flatten(parse(tokens))
    items = parse(tokens)
    for index, item in reversed(list(enumerate(items))):
        if (
            item.head[0] == "typedef"
            or item.head[0] == "using"
            and at(item.head, 2) == "="
        ):
            tokens = remove_alias(tokens, len(flatten(items[:index])))
    if tokens != before and random.random() < 0.5:
        return tokens
    for word in CONTAINERS + ["int", "bool", "char", "long"]:
        if word == "int" or random.random() < 0.8:
            tokens = add_aliases(tokens, word, random)
    return tokens
