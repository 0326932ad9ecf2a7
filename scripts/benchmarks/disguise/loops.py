"""Writes each loop in another form."""

from random import Random

from declarations import declared
from lexer import Tokens, cut, directives, fresh, lex, words
from preprocessor import expand, loop_macros, remove_macros, simple_macros
from syntax import Node, blocks, flatten, parse, plain


def step_before_continue(nodes: list[Node], step: list[Node]) -> list[Node]:
    result = []
    for node in nodes:
        body = (
            node.body
            if node.kind in ("loop", "do")
            else step_before_continue(node.body, step)
        )
        result += step if node.head[:1] == ["continue"] else []
        result.append(Node(node.kind, node.head, body, node.tail))
    return result


def rename(nodes: list[Node], new: dict[str, str]) -> None:
    for node in nodes:
        for part in (node.head, node.tail):
            pairs = zip(["", *part], part)
            part[:] = [b if a in (".", "->", "::") else new.get(b, b) for a, b in pairs]
        rename(node.body, new)


def leave_unless(test: Tokens) -> Node:
    return Node("if", ["if", "(", "!", "(", *test, ")", ")"], [plain(["break", ";"])])


def rewrite(node: Node, program: Tokens, random: Random) -> list[Node]:
    if node.kind not in ("loop", "do"):
        return [node]
    macros = simple_macros(program)
    body = expand(flatten(node.body), macros)
    forever = lex(random.choice(["while (true)", "while (1)", "for (;;)"]))
    if node.kind == "do":
        if "continue" in body or words(expand(node.tail, macros)) & set(declared(body)):
            return [node]
        return [Node("loop", forever, node.body + [leave_unless(node.tail[2:-2])])]
    was_for = node.head[0] == "for"
    parts = cut(node.head[2:-1], ";") if was_for else [[], node.head[2:-1], []]
    if len(parts) != 3 or node.head[0] not in ("for", "while") or "=" in parts[1][1:3]:
        return [node]
    start, test, step = parts
    # The step moves into the body, where it must mean the same and never be jumped over.
    hidden = directives(body) or "switch" in body and "continue" in body
    if step and (hidden or words(expand(step, macros)) & set(declared(body))):
        return [node]
    steps = [plain([*step, ";"])] if step else []
    inner, test = step_before_continue(node.body, steps) + steps, test or ["true"]
    opposite = (
        ["while", "(", *test, ")"] if was_for else ["for", "(", ";", *test, ";", ")"]
    )
    repeat = Node("do", ["do"], inner, ["while", "(", *test, ")", ";"])
    forms = [
        Node("loop", opposite, inner),
        Node("loop", forever, [leave_unless(test), *inner]),
        Node("if", ["if", "(", *test, ")"], [repeat]),
    ]
    result = [plain([*start, ";"])] * bool(start) + random.choices(forms, [3, 1, 1])
    counters = declared([*start, ";"])
    if set(counters) & words(directives(program)):
        return [Node("block", [], result)]
    # The counter now outlives its loop, so it needs a name of its own.
    rename(result, {name: fresh(random) for name in counters})
    return result


def change_loops(tokens: Tokens, random: Random) -> Tokens:
    tokens = flatten(parse(tokens))
    tokens = remove_macros(tokens, loop_macros(simple_macros(tokens)))
    items = parse(tokens)
    for nodes in blocks(items):
        nodes[:] = [new for node in nodes for new in rewrite(node, tokens, random)]
    return flatten(items)
