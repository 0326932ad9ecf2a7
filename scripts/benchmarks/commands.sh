# shellcheck shell=bash
# The CPU time of each command that does not wait for the compiler, for a class or an exercise of
# one size and of ten times that. Argument: the smaller size.
python3 -B "$ROOT/scripts/benchmarks/data/commands.py" "${1:-300}"
