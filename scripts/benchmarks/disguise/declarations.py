"""Finds declarations by their shape, since only a compiler would know the types."""

from lexer import BUILT_IN, QUALIFIERS, TAGS, Tokens, at, find, is_name, skip


def type_end(tokens: Tokens, index: int) -> int:
    """The index after the type that starts here, or 0."""
    while at(tokens, index) in QUALIFIERS | TAGS:
        index += 1
    if at(tokens, index) in BUILT_IN:
        while at(tokens, index) in BUILT_IN | QUALIFIERS:
            index += 1
        return index
    if not is_name(at(tokens, index)):
        return 0
    index += 1
    depth = 0
    while depth > 0 or at(tokens, index) == "<":
        if at(tokens, index) in ("", ";", "&&", "||", ")", "?", "and", "or"):
            return 0
        depth += {"<": 1, ">": -1, ">>": -2}.get(tokens[index], 0)
        index = skip(tokens, index)
    if depth < 0:
        return 0
    return type_end(tokens, index + 1) if at(tokens, index) == "::" else index


def declarators(tokens: Tokens, index: int) -> Tokens:
    """The names in a list such as `a[3], *b = 0`."""
    while at(tokens, index) in ("*", "&", "&&", "const"):
        index += 1
    if not is_name(at(tokens, index)) or at(tokens, index + 1) not in list(",;=[({):>"):
        return []
    end = find(tokens, index, ",", ";")
    rest = declarators(tokens, end + 1) if at(tokens, end) == "," else []
    return [tokens[index], *rest]


def is_declaration(tokens: Tokens) -> bool:
    end = type_end(tokens, 0)
    return end > 0 and bool(declarators(tokens, end))


def declared(tokens: Tokens) -> Tokens:
    """Every name declared, at any depth, with repeats."""
    names: Tokens = []
    types = {b for a, b in zip(tokens, tokens[1:]) if a in TAGS | {"using"}} - {"std"}
    for index, token in enumerate(tokens):
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        if token in types and is_name(token) and before in TAGS | {"using"}:
            names += [token] if after in ("{", ":", "=", ",", ">") else []
        if (
            token in TAGS
            and at(tokens, brace := find(tokens, index, "{", ";", "(")) == "{"
        ):
            names += (
                declarators(tokens, skip(tokens, brace)) if token != "namespace" else []
            )
            if token == "enum":
                inner = tokens[slice(brace, skip(tokens, brace))]
                names += [
                    b for a, b in zip(inner, inner[1:]) if a in "{," and is_name(b)
                ]
        if (
            before
            and before[0] not in ";{}(),:#"
            or not (end := type_end(tokens, index))
        ):
            continue
        if tokens[end - 1] == "auto" and "[" in (at(tokens, end), at(tokens, end + 1)):
            bound = tokens[slice(end, tokens.index("]", end))]
            names += filter(is_name, bound)
        # `a * b(c)` and `a && b` declare nothing unless `a` is a type.
        is_type = (
            not is_name(tokens[end - 1])
            or token in types | QUALIFIERS
            or before in ";{}"
        )
        called = at(tokens, end + 2) == "(" and before in ("(", ",")
        if (
            is_name(at(tokens, end))
            or is_type
            or not called
            and tokens[end - 1] not in names
        ):
            found = declarators(tokens, end)
            names += found
            types.update(found if token == "typedef" else [])
    return names
