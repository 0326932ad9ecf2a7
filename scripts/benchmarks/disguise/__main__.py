"""Writes a disguised copy of a C++ program. Exits with 3 if the kind changes nothing in it."""

import argparse
import sys
from pathlib import Path
from random import Random

from aliases import change_aliases
from dead_code import add_dead_code
from layout import comments_for, lay_out
from lexer import lex
from loops import change_loops
from macros import change_macros
from names import rename
from reorder import reorder
from split import split
from syntax import flatten, parse

KINDS = "names layout reorder split dead-code loops macros aliases all".split()
# Macros come last, since they hide the shapes that the others look for.
REWRITES = {
    "loops": change_loops,
    "reorder": reorder,
    "dead-code": add_dead_code,
    "aliases": change_aliases,
    "macros": change_macros,
}


def disguise(kind: str, source: str, random: Random) -> dict[str, str]:
    """The files of the copy by name, or none if nothing changed."""
    if kind == "names":
        renamed = rename(source, random)
        return {"main.cpp": renamed} if renamed != source else {}
    tokens = original = lex(source)
    if not tokens:
        return {}
    for name, rewrite in REWRITES.items():
        if kind in (name, "all"):
            tokens = rewrite(tokens, random)
    if kind in REWRITES and flatten(parse(tokens)) == flatten(parse(original)):
        return {}
    if kind != "layout":
        tokens = lex(rename("\n".join(tokens), random))
    items = parse(tokens)
    files = split(items, random) if kind in ("split", "all") else {"main.cpp": items}
    if kind == "split" and len(files) == 1:
        return {}
    comments, spare_braces, style = (
        comments_for(source, random),
        random.random(),
        random.random(),
    )
    return {
        name: "#pragma once\n" * name.endswith(".h")
        + lay_out(flatten(nodes, spare_braces < 0.5), comments, Random(style))
        for name, nodes in files.items()
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="disguise", description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("source", type=Path)
    parser.add_argument("out_dir", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--kinds", action="store_true", help="print the kinds, one a line"
    )
    if "--kinds" in sys.argv:
        print("\n".join(KINDS))
        return 0
    options = parser.parse_args()
    try:
        # Comments may be in a legacy Korean encoding, so bytes that are not UTF-8 pass through.
        source = options.source.read_text("utf-8-sig", "surrogateescape")
        # The source is in the seed, or copies of unrelated programs would share their filler.
        seed = f"{options.seed} {options.kind} {source}".encode(
            "utf-8", "surrogateescape"
        )
        files = disguise(options.kind, source, Random(seed))
        for name, text in files.items():
            options.out_dir.mkdir(parents=True, exist_ok=True)
            (options.out_dir / name).write_text(text, "utf-8", "surrogateescape")
    except OSError as error:
        parser.error(str(error))
    return 0 if files else 3


if __name__ == "__main__":
    sys.exit(main())
