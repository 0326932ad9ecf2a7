"""How long a student waits on the site."""

import argparse
import sys
from pathlib import Path

import quiet
import rush
import scale
from bank import EXERCISES

ROWS = {"quiet": quiet, "rush": rush, "scale": scale}

parser = argparse.ArgumentParser(
    "scripts/bench site",
    description=__doc__,
    formatter_class=argparse.ArgumentDefaultsHelpFormatter,
)
add = parser.add_argument
add("--rows", nargs="+", choices=ROWS, default=list(ROWS), help="what to measure")
add("--exercises", nargs="+", choices=EXERCISES, default=EXERCISES, help="of the bank")
add(
    "--programs",
    type=Path,
    help="a folder of right programs, for a quiet site of one exercise",
)
add("--rounds", type=int, default=3, help="how often each quiet time is taken")
add("--students", type=int, default=300, help="in the rush")
add("--minutes", type=float, default=10, help="that the rush lasts")
add("--seed", type=int, default=1, help="of the rush's times and programs")
add("--sizes", type=int, nargs=2, default=[30, 3000], help="of the two classes")
add("--attempts", type=int, default=20, help="of each student in those classes")
options = parser.parse_args()

sys.stdout.reconfigure(line_buffering=True)
for row in options.rows:
    ROWS[row].measure(options)
