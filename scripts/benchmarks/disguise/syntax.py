"""Turns tokens into a tree of statements and back. What it cannot follow stays as tokens."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from declarations import is_declaration
from lexer import CONTROL, TAGS, Tokens, at, find, skip
from preprocessor import expand, loop_macros, macro_names, remove_macros, simple_macros


@dataclass
class Node:
    kind: str  # plain, block, if, else, loop, do, function or type
    head: Tokens
    body: list["Node"] = field(default_factory=list)
    tail: Tokens = field(default_factory=list)


def plain(tokens: Tokens) -> Node:
    return Node("plain", tokens)


class Parser:
    def __init__(self, tokens: Tokens) -> None:
        macros = simple_macros(tokens)
        self.loops = {"for", "while", *loop_macros(macros)}
        self.unsafe = {"goto", "try", *macro_names(tokens)} - set(macros)
        # A macro that hides statements would put braces in the wrong place.
        hiding = {
            name: macro
            for name, macro in macros.items()
            if name not in self.loops
            and set(expand(macro[1], macros)) & (CONTROL | set(";{}"))
        }
        self.tokens, self.index = remove_macros(tokens, hiding), 0

    def peek(self, ahead: int = 0) -> str:
        return at(self.tokens, self.index + ahead)

    def take(self, end: int) -> Tokens:
        start, self.index = self.index, end
        return self.tokens[start:end]

    def take_plain(self) -> Tokens:
        end = (
            self.index if self.peek()[:1] == "#" else find(self.tokens, self.index, ";")
        )
        if at(self.tokens, end)[:1] not in (";", "#") or self.peek() == "else":
            raise ValueError("cannot find the end of a statement")
        return self.take(end + 1)

    def body(self) -> list[Node]:
        if self.peek()[:1] == "#":
            raise ValueError("a directive stands in place of a statement")
        if self.peek() != "{":
            return self.statement()
        self.index += 1
        nodes = []
        while self.peek() != "}":
            nodes += self.statement()
        self.index += 1
        return nodes

    def statement(self) -> list[Node]:
        """An `else` is the node after its `if`."""
        first = self.peek()
        if first == "{":
            return [Node("block", [], self.body())]
        if first == "do":
            return [
                Node("do", self.take(self.index + 1), self.body(), self.take_plain())
            ]
        if first == "switch":
            return [
                plain(self.take(skip(self.tokens, skip(self.tokens, self.index + 1))))
            ]
        if first != "if" and first not in self.loops:
            return [plain(self.take_plain())]
        head = self.take(skip(self.tokens, self.index + (self.peek(1) == "(")))
        nodes = [Node("if" if first == "if" else "loop", head, self.body())]
        if first == "if" and self.peek() == "else":
            nodes.append(Node("else", self.take(self.index + 1), self.body()))
        return nodes

    def item(self) -> Node:
        tokens, start = self.tokens, self.index
        brace = find(tokens, start, "{", ";")
        head = tokens[start:brace]
        assigned = find(head, 0, "=") < len(head) and "operator" not in head
        if self.peek()[0] == "#" or at(tokens, brace) != "{" or assigned:
            return plain(self.take_plain())
        if "(" in head:
            end = skip(tokens, brace)
            while at(tokens, end) in (",", "{"):  # Those braces initialised a member.
                end = skip(tokens, find(tokens, end, "{"))
            if skip(tokens, brace) == end and not self.unsafe & set(tokens[start:end]):
                try:
                    return Node("function", self.take(brace), self.body())
                except ValueError:
                    self.index = start
            return plain(self.take(end))
        if not TAGS & set(head) or "enum" in head:
            return plain(self.take_plain())
        self.index = brace + 1
        members = self.items()
        self.index += 1
        return Node(
            "type", head, members, [] if "namespace" in head else self.take_plain()
        )

    def items(self) -> list[Node]:
        nodes = []
        while self.peek() not in ("", "}"):
            nodes.append(self.item())
        return nodes


def parse(tokens: Tokens) -> list[Node]:
    parser = Parser(tokens)
    try:
        nodes = parser.items()
    except ValueError:
        return [plain(tokens)]
    return [plain(tokens)] if parser.peek() else nodes


def flatten(nodes: list[Node], spare_braces: bool = False) -> Tokens:
    tokens: Tokens = []
    for node in nodes:
        body = flatten(node.body, spare_braces)
        kinds = [child.kind for child in node.body]
        single = kinds == ["plain"] and body[0][0] != "#" and not is_declaration(body)
        bare = spare_braces and single and node.kind in ("if", "else", "loop")
        chain = node.kind == "else" and kinds in (["if"], ["if", "else"])
        tokens += node.head + (
            body if node.kind == "plain" or bare or chain else ["{", *body, "}"]
        )
        tokens += node.tail
    return tokens


def blocks(nodes: list[Node]) -> Iterator[list[Node]]:
    """Each list of statements, inner ones first, so that a caller may change it."""
    for node in nodes:
        yield from blocks(node.body)
        if node.kind not in ("plain", "type"):
            yield node.body


def prototype(node: Node) -> Node | None:
    """For an ordinary function, which may be defined anywhere once it is declared."""
    special = {
        "template",
        "auto",
        "constexpr",
        "inline",
        "operator",
        "=",
        "main",
    } & set(node.head)
    head = node.head + [";"]
    ordinary = node.kind == "function" and not special and is_declaration(head)
    return plain(head) if ordinary and head[head.index("(") - 2] != "::" else None
