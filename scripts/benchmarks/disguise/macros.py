"""Expands a program's macros, or hides its code behind new ones, or both."""

from random import Random

from lexer import Tokens, at, find, fresh, is_name, lex
from preprocessor import macro_names, remove_macros, simple_macros

# A and B match one token, and X and Y a comma-free run. Each expands to the very same tokens.
PATTERNS = """for (int A = X; A < Y; A++)|for (int A = X; A < Y; ++A)|for (int A = X; A <= Y; A++)
    |for (A = X; A < Y; A++)|!A.empty()|A.front().first|A.front().second|A.front()|A.pop()|A[X][Y]
    |A + B[X]|A >= 0 && A < B|A < 0|A >= B|A - 1|first|second|push|push_back|make_pair|cin >>
    |cout <<|scanf|printf|true|false|&&|==""".split(
    "|"
)


def match(
    pattern: Tokens, tokens: Tokens, index: int
) -> tuple[dict[str, Tokens], int] | None:
    values: dict[str, Tokens] = {}
    for place, part in enumerate(pattern):
        end = (
            find(tokens, index, pattern[place + 1], ";") if part in "XY" else index + 1
        )
        found = tokens[index:end]
        if part not in "ABXY":
            fits = found == [part]
        else:
            fits = all(token != "," and token[0] != "#" for token in found) and bool(
                found
            )
            is_member = at(tokens, index - 1) in (".", "->", "::")
            fits = fits and (part in "XY" or is_name(found[0]) and not is_member)
            fits = fits and values.setdefault(part, found) == found
        if not fits:
            return None
        index = end
    return values, index


def hide(pattern: Tokens, name: str, tokens: Tokens, macros: Tokens) -> Tokens:
    result: Tokens = []
    index = depth = 0
    while index < len(tokens):
        depth += (tokens[index] == "{") - (tokens[index] == "}")
        # Outside braces, a macro with arguments would look like a function's declaration.
        found = match(pattern, tokens, index) if depth or len(pattern) == 1 else None
        if found and not (
            tokens[found[1] - 1] in macros and at(tokens, found[1]) == "("
        ):
            values, index = found
            arguments = [token for value in values.values() for token in (",", *value)]
            result += [name, "(", *arguments[1:], ")"] if values else [name]
        else:
            result.append(tokens[index])
            index += 1
    return result


def change_macros(tokens: Tokens, random: Random) -> Tokens:
    if random.random() < 0.7:
        macros = simple_macros(tokens)
        expanded = remove_macros(tokens, macros)
        if len(set(macros) & set(tokens)) > 2 and random.random() < 0.5:
            return expanded
        tokens = expanded
    start = max(
        (i + 1 for i, token in enumerate(tokens) if "#include" in token), default=0
    )
    code, definitions = tokens[start:], []
    constants = sorted({token for token in code if token[0] in "0123456789'"})
    for text in PATTERNS + constants:
        pattern, name = lex(text), fresh(random)
        changed = hide(pattern, name, code, macro_names(tokens + definitions))
        if changed != code and random.random() < 0.75:
            parameters = ", ".join(
                dict.fromkeys(part for part in pattern if part in "ABXY")
            )
            brackets = f"({parameters})" if parameters else ""
            definitions.append(f"#define {name}{brackets} {text.strip()}")
            code = changed
    random.shuffle(definitions)
    return tokens[:start] + definitions + code
