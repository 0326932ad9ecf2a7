"""Cuts C++ into tokens. A directive is one token, and so is a whole #if ... #endif."""

import re
from random import Random

Tokens = list[str]

LITERAL = r"""(?:u8|[uUL])?(?:R"(?P<end>\w*)\(.*?\)(?P=end)"|"(?:\\.|[^"\\\n])*"\w*
    |'(?:\\.|[^'\\\n])+')|\.?\d(?:[eEpP][+-]|'\w|[\w.])*"""
COMMENT = r"//(?:\\\n|[^\n])*|/\*.*?\*/"
CODE = r"\w+|\.\.\.|<=>|->|::|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S"
PIECE = re.compile(
    rf"{COMMENT}|\#[ \t]*(?:include|pragma)[^\n]*|{LITERAL}|{CODE}", re.S | re.X
)
TOKEN = re.compile(rf"(?P<comment>{COMMENT})|{LITERAL}|{CODE}", re.S | re.X)
LINE_OR_TOKEN = re.compile(rf"\#[^\n]*|{LITERAL}|{CODE}", re.S | re.X)

BUILT_IN = set(
    "void bool char short int long float double signed unsigned auto".split()
)
QUALIFIERS = set(
    "const constexpr static inline extern register volatile typedef".split()
)
TAGS = set("struct class union enum typename namespace".split())
CONTROL = set(
    "if else for while do switch case default break continue return goto try".split()
)
KEYWORDS = (BUILT_IN | QUALIFIERS | TAGS | CONTROL) | set(
    """and or not xor new delete this true false nullptr sizeof operator template using public
    private protected friend virtual explicit mutable noexcept override final throw catch
    decltype""".split()
)
CONTAINERS = "pair tuple string array vector deque list set map stack queue priority_queue".split()


def lex(source: str) -> Tokens:
    source = TOKEN.sub(
        lambda m: " " if m["comment"] else m[0], source.replace("\\\n", "")
    )
    tokens: Tokens = []
    depth = 0
    for match in LINE_OR_TOKEN.finditer(source):
        token = re.sub(r"^#\s*", "#", match[0].strip())
        if depth == 0:
            start = match.start()
            tokens.append(token)
        else:
            tokens[-1] = source[slice(start, match.end())]
        depth += token.startswith("#if") - token.startswith("#endif")
    return tokens


def is_name(token: str) -> bool:
    return token.isidentifier() and token not in KEYWORDS


def words(tokens: Tokens) -> set[str]:
    """The names mentioned, even inside directives."""
    return {m[0] for token in tokens for m in PIECE.finditer(token) if is_name(m[0])}


def directives(tokens: Tokens) -> Tokens:
    return [token for token in tokens if token[0] == "#"]


def at(tokens: Tokens, index: int) -> str:
    return tokens[index] if 0 <= index < len(tokens) else ""


def skip(tokens: Tokens, start: int) -> int:
    """The index after one token, or after the whole bracket that it opens."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index] in ("(", "[", "{")) - (tokens[index] in (")", "]", "}"))
        if depth <= 0:
            return index + 1
    return len(tokens) + 1


def find(tokens: Tokens, start: int, *wanted: str) -> int:
    """The first of `wanted` outside brackets, or else the end of the enclosing bracket."""
    while at(tokens, start) not in (*wanted, ")", "]", "}", ""):
        start = skip(tokens, start)
    return start


def cut(tokens: Tokens, separator: str) -> list[Tokens]:
    end = find(tokens, 0, separator)
    return [tokens[:end]] + (
        cut(tokens[end:][1:], separator) if end < len(tokens) else []
    )


def fresh(random: Random) -> str:
    """A stand-in, until the renaming gives it a likely name."""
    return f"v{random.getrandbits(48):x}"
