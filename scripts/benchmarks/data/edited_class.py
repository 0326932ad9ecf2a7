"""Writes a large class from a few solutions, by changing a tenth of their numbers and signs.

Each program then has code of its own, which takes memory, and many near matches, which take time.
usage: edited_class.py SOLUTIONS SIZE FOLDER
"""

import random
import re
import sys
from pathlib import Path


def edit(found: re.Match[bytes]) -> bytes:
    if random.random() > 0.1:
        return found[0]
    if found[0].isdigit():
        return b"%d" % random.randrange(1000)
    return random.choice([b" + ", b" - ", b" * ", b" < ", b" == ", b" != "])


def main() -> None:
    solutions = sorted(Path(sys.argv[1]).iterdir())
    folder = Path(sys.argv[3])
    folder.mkdir()
    random.seed(1)
    for i in range(int(sys.argv[2])):
        text = solutions[i % len(solutions)].read_bytes()
        (folder / f"s{i:04}.cpp").write_bytes(
            re.sub(rb"\b\d+\b| (?:[-+*<=]|==) ", edit, text)
        )


main()
