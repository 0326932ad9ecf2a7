"""Times each command with SIZE students or cases, and with ten times as many.

A class hands in only two distinct programs, so the cache has every build and verdict.
usage: commands.py SIZE
"""

import json
import os
import resource
import signal
import subprocess
import sys
import time
import urllib.request
import zipfile
from pathlib import Path

GRADER = os.environ["GRADER"]
PROGRAM = """#include <cstdio>
int main() {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    printf("%lld\\n", (long long)(TYPE)(a + b));
}
"""
RIGHT, WRONG = (PROGRAM.replace("TYPE", name) for name in ("long long", "int"))
GRADE = "grade hw.yaml class.zip --gradebook book.csv"
COMMANDS = {
    "grade, into a new folder": f"{GRADE} --out out",
    "grade, with nothing changed": f"{GRADE} --out out",
    "grade, with another due time": f"{GRADE.replace('hw', 'later')} --out out",
    "grade, the first of two shards": f"{GRADE} --shard 1/2 --out one",
    "grade, the second": f"{GRADE} --shard 2/2 --out two",
    "merge": "merge one two --gradebook book.csv --out merged",
    "return": "return out --for canvas --out feedback.zip",
    "term": "term out merged --out term",
    "erase": "erase merged 7 --cache-dir none",
    "import": "import package --id many",
    "new --from": "new copy --from many",
    "list": "list",
    "show": "show many",
    "cases": "cases many --out cases",
    "pack, for students": "pack many --for student --out handout",
    "pack, for Gradescope": "pack many --for gradescope --out autograder.zip",
    "start": "start many started",
    "doctor": "doctor",
    "--version": "--version",
}


def write(name: str, text: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def write_class(size: int) -> None:
    """A tenth are wrong, a tenth have an extension, and half are in pairs and have been marked."""
    cases = [
        {"name": f"c{i}", "input": f"{2**i} 1", "expected": f"{2**i + 1}"}
        for i in range(33)
    ]
    suite = {
        "format": 1,
        "groups": [{"name": "all", "points": 100, "cases": cases[3:]}],
    }
    write("exercises/sum/exercise.yaml", "format: 1\n")
    write("testcases/sum/cases.yaml", json.dumps(suite))
    ids = range(1, size + 1)
    for name, due in (("hw", "2026-10-05"), ("later", "2026-10-06")):
        terms = {
            "format": 1,
            "title": "hw",
            "exercises": ["sum"],
            "manual": [{"id": "style", "points": 20}],
            "due": f"{due} 23:59 +00:00",
            "late": {"per_day": "10%"},
            "teams": {f"team {i}": [i, i + 1] for i in range(1, size // 2, 2)},
            "extensions": {i: "2026-10-09 23:59 +00:00" for i in ids[::10]},
        }
        write(f"{name}.yaml", json.dumps(terms))
    rows = "".join(f"Student {i},{i},1,\n" for i in ids)
    write("book.csv", f"Student,ID,Section,hw (1)\nPoints Possible,,,120\n{rows}")
    rows = "".join(f"{i},18,Name things for what they hold.\n" for i in ids[::2])
    write("out/marks.csv", f"student,style,comment\n{rows}")
    with zipfile.ZipFile("class.zip", "w") as download:
        for i in ids:
            program = WRONG if i % 20 in (1, 2) else RIGHT
            download.writestr(f"student_{i}_{900000 + i}_sum.cpp", program)


def write_package(size: int) -> None:
    write("package/problem.yaml", "name: Many\n")
    write("package/problem_statement/problem.en.md", "Add two numbers.\n")
    write("package/submissions/accepted/sum.cpp", RIGHT)
    for i in range(size):
        name = f"package/data/{'secret' if i % 10 else 'sample'}/{i}"
        write(f"{name}.in", f"{i} 1\n")
        write(f"{name}.ans", f"{i + 1}\n")


def cpu_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def cpu_of(words: str) -> float:
    before = cpu_of_children()
    run = subprocess.run([GRADER, *words.split()], capture_output=True, text=True)
    if run.returncode != 0:
        sys.exit(f"failed with {run.returncode}: {words}\n{run.stderr}")
    return cpu_of_children() - before


def cpu_of_review(marks: int) -> float:
    """From its start to its end, with the class's list, and marks saved at a marker's pace."""
    before = cpu_of_children()
    with subprocess.Popen(
        [GRADER, "review", "out"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        site, token = server.stdout.readline().strip().split("/?")

        def ask(path: str, query: str = "", change: dict | None = None) -> dict:
            body = change and json.dumps(change).encode()
            with urllib.request.urlopen(
                f"{site}/{path}?{token}{query}", body
            ) as answer:
                return json.load(answer)

        try:
            ask("state")
            for key in map(str, range(2, 2 * marks + 1, 2)):
                work = ask("student", f"&key={key}")["work"]
                ask("change", change={"action": "fill", "student": key, "work": work})
                time.sleep(3)
        finally:
            server.send_signal(signal.SIGINT)
    return cpu_of_children() - before


def times_for(size: int) -> dict[str, float]:
    os.mkdir(str(size))
    os.chdir(str(size))
    write_class(size)
    write_package(size)
    times = {name: cpu_of(words) for name, words in COMMANDS.items()}
    times["review, opened and closed"] = cpu_of_review(0)
    times["review, with five marks"] = cpu_of_review(5)
    os.chdir("..")
    return times


def main() -> None:
    size = int(sys.argv[1])
    os.environ["XDG_STATE_HOME"] = os.path.abspath("state")
    write_class(20)
    cpu_of(f"{GRADE} --out out")  # It fills the cache.
    small, large = times_for(size), times_for(10 * size)
    print(f"{'CPU seconds':32}{size:8}{10 * size:8}   ratio")
    for name, seconds in small.items():
        print(f"{name:32}{seconds:8.3f}{large[name]:8.3f}{large[name] / seconds:8.1f}")


main()
