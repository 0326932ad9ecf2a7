"""Fails if ctest's JUnit report has a test that did not run, and that expected-skips lacks.

usage: check_skips.py RUN REPORT
"""

import sys
from pathlib import Path
from xml.etree import ElementTree

run, report = sys.argv[1:]
lines = Path(__file__).with_name("expected-skips").read_text().splitlines()
expected = {line.split()[1] for line in lines if line.startswith(run + " ")}
unexpected = [
    test.attrib["name"]
    for test in ElementTree.parse(report).iter("testcase")
    if test.attrib["status"] not in ("run", "fail")
    and test.attrib["name"] not in expected
]
for name in unexpected:
    print(
        f"{run}: {name} was skipped, but is not in .ci/expected-skips", file=sys.stderr
    )
sys.exit(1 if unexpected else 0)
