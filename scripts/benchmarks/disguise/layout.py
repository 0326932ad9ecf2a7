"""Prints tokens in a style that the seed chooses, with other comments."""

from random import Random

from lexer import CONTROL, TOKEN, Tokens, at, is_name, lex

COMMENTS = """check this|main part|next step|update|careful with the index|works now|set up|
    as in the lecture|do not change|TODO tidy up|초기화|조건 확인|다음 단계|값 갱신""".split(
    "|"
)


def comments_for(source: str, random: Random) -> Tokens:
    """Stock remarks, and the source's own with words left out."""
    own = [
        m[0].replace("*", " ").replace("/", " ")
        for m in TOKEN.finditer(source)
        if m["comment"]
    ]
    cut = [
        [w for w in text.split() if w.isalnum() and random.random() < 0.6]
        for text in own
    ]
    return [text.strip() for text in COMMENTS] + [
        " ".join(text[:8]) for text in cut if text
    ]


def gap(left: str, right: str, spacing: str) -> str:
    if lex(left + right) != [left, right] or left + right[0] in (
        "/*",
        "<:",
        "%:",
        ":>",
    ):
        return " "
    close = left in ("(", "[", ".", "->", "::", "!") or right in (
        "++",
        "--",
        *",;)[].",
        "->",
        "::",
    )
    close = close or right == "(" and is_name(left)
    loose = spacing == "wide" and (left == "(" or right == ")") or left in CONTROL
    return " " if spacing != "tight" and (loose or not close) else ""


def lay_out(tokens: Tokens, comments: Tokens, random: Random) -> str:
    indent = random.choice(["\t", "  ", "   ", "    "])
    spacing = random.choice(["tight", "usual", "wide"])
    brace_alone = random.random() < 0.5
    joining, remarks = random.choice([0, 0, 0.4]), random.choice([0, 0.1, 0.3])
    comment = random.choice(["// {}", "/* {} */"])
    lines: Tokens = []
    line = ""
    opened: Tokens = []

    def end_line() -> None:
        nonlocal line
        if line:
            margin = indent * opened.count("block")
            if random.random() < remarks:
                lines.append(margin + comment.format(random.choice(comments)))
            lines.extend([margin + line] + [""] * (random.random() < 0.1))
        line = ""

    for index, token in enumerate(tokens):
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        is_list = before in list("=,(]>") or before == "return" or opened[-1:] == ["{"]
        opens = token == "{" and not is_list
        closes = token == "}" and opened[-1:] == ["block"]
        if token[0] == "#" or closes or opens and brace_alone:
            end_line()
        if token in (")", "}") and opened:
            opened.pop()
        line += (gap(before, token, spacing) if line else "") + token
        ends = token == ";" and opened[-1:] != ["("] and random.random() >= joining
        wraps = token in ("&&", "||", ",") and len(line) > 70
        if (
            token[0] == "#"
            or opens
            or ends
            or wraps
            or closes
            and after not in list(";,)")
        ):
            end_line()
        if token in ("(", "{"):
            opened.append("block" if opens else token)
    end_line()
    return "\n".join(lines) + "\n"
