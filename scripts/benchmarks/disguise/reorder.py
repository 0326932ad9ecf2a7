"""Changes the order of includes, functions and independent declarations."""

from random import Random

from declarations import declared, is_declaration, type_end
from lexer import TAGS, Tokens, cut, is_name, words
from preprocessor import Macros, expand, simple_macros
from syntax import Node, blocks, flatten, parse, plain, prototype

HARMLESS = {"front", "top", "back", "size", "length", "make_pair"}


def separate(node: Node) -> list[Node]:
    """`int a, b;` as two declarations."""
    if node.kind != "plain" or not is_declaration(node.head):
        return [node]
    end = type_end(node.head, 0)
    parts = cut(node.head[end:-1], ",")
    if (
        node.head[-1] != ";" or "<" in node.head[end:]
    ):  # The comma might be a template's.
        return [node]
    return [plain([*node.head[:end], *part, ";"]) for part in parts]


def is_movable(code: Tokens, constructors: set[str]) -> bool:
    """Whether it is a declaration without side effects."""
    if not is_declaration(code) or code[-1] != ";" or code.count("=") > 1:
        return False
    calls = {a for a, b in zip(code, code[1:]) if b == "(" and is_name(a)}
    effects = {
        "++",
        "--",
        "+=",
        "-=",
        "*=",
        "/=",
        "|=",
        "cin",
        "cout",
        "new",
    } | constructors
    return not effects & set(code) and calls <= HARMLESS | set(declared(code))


def shuffle(
    nodes: list[Node], macros: Macros, constructors: set[str], random: Random
) -> None:
    def facts(node: Node) -> tuple[str, set[str], set[str]]:
        code = expand(flatten([node]), macros)
        if code and code[0].startswith("#include <" if " " in code[0] else "#include<"):
            return "include", set(), set()
        group = "declaration" if is_movable(code, constructors) else ""
        return group, set(declared(code)), words(code)

    rows = [(node, *facts(node)) for node in nodes]
    for _ in range(len(rows) ** 2 * 3 + random.randrange(2) if len(rows) > 1 else 0):
        index = random.randrange(len(rows) - 1)
        (_, group, gives, uses), (_, other, other_gives, other_uses) = (
            rows[index],
            rows[index + 1],
        )
        if group and group == other and not (gives & other_uses or other_gives & uses):
            rows.insert(index, rows.pop(index + 1))
    nodes[:] = [row[0] for row in rows]


def reorder(tokens: Tokens, random: Random) -> Tokens:
    macros, items = simple_macros(tokens), parse(tokens)
    constructors = {b for a, b in zip(tokens, tokens[1:]) if a in TAGS}
    constructors &= {a for a, b in zip(tokens, tokens[1:]) if b == "("}
    # A function that moved past a directive might change its meaning.
    start = max(
        (i for i, item in enumerate(items) if item.head[0][0] == "#"), default=0
    )
    kept, moved = items[:start], []
    for item in items[start:]:
        if header := prototype(item):
            kept += [] if header in kept else [header]
        (
            moved if header or item.kind == "function" and "main" in item.head else kept
        ).append(item)
    original = list(moved)
    while len(moved) > 1 and flatten(moved) == flatten(original):
        random.shuffle(moved)
    for nodes in [*blocks(items), kept]:
        before = list(nodes)
        parts = nodes[:] = [part for node in nodes for part in separate(node)]
        shuffle(nodes, macros, constructors, random)
        if nodes == parts:
            nodes[:] = before
    return flatten(kept + moved)
