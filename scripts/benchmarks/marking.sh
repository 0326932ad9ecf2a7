# shellcheck shell=bash
# How long the marking page takes to go to the next student and to save a mark, in Chromium, in a
# class of 30 and in one of 1,000.
"$ROOT/scripts/setup" browser
PYTHONPATH=$ROOT/grader/tests/browser /usr/bin/python3 -B "$ROOT/scripts/benchmarks/data/marking.py"
