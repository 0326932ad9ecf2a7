"""The bank's programs, and a class's site that has an assignment for each of its exercises."""

import contextlib
import itertools
import os
import time
from dataclasses import dataclass
from pathlib import Path

from marking_rig import Course
from site_rig import SCORED, Client, Site

ROOT = Path(os.environ["ROOT"])
# They read standard input and have one right output, so `diff` can judge them.
EXERCISES = ["maze", "a-to-b", "wall-break", "water-jugs"]
editions = itertools.count(1)


@dataclass(frozen=True)
class Program:
    exercise: str
    name: str
    text: str

    def unseen(self) -> str:
        """Its text with a number that changes its machine code too, so that no cache answers."""
        return f"{self.text}\nlong edition_of_this_program = {next(editions)};\n"


def programs_in(folder: Path, exercise: str, *patterns: str) -> list[Program]:
    files = [file for pattern in patterns for file in sorted(folder.glob(pattern))]
    return [
        Program(exercise, file.stem, file.read_text(errors="replace")) for file in files
    ]


def programs(exercise: str, *patterns: str) -> list[Program]:
    return programs_in(ROOT / "reference" / exercise, exercise, *patterns)


def right_programs(exercise: str) -> list[Program]:
    return programs(exercise, "solution.cpp", "accepted/*.cpp")


def wrong_programs(exercise: str) -> list[Program]:
    """The bank has none that does not compile, so one is added."""
    broken = right_programs(exercise)[0].text.replace(");\n", ")\n", 1)
    return programs(exercise, "wrong/*.cpp") + [
        Program(exercise, "no-semicolon", broken)
    ]


@contextlib.contextmanager
def class_site(folder: str, exercises: list[str], size: int):
    """Yields the site and a client for each student. It starts from an empty cache."""
    course = Course(Path(folder).resolve())
    course.environment["XDG_CACHE_HOME"] = str(course.folder / "cache")
    for exercise in exercises:
        terms = f"format: 1\nexercises: [{exercise}]\nattempts: {{per_day: 1000}}\n"
        course.write(f"{exercise}.yaml", terms)
    rows = "".join(f"{key_of(number)},Student {number}\n" for number in range(size))
    course.write("roster.csv", "id,name\n" + rows)
    assignments = [f"{exercise}.yaml" for exercise in exercises]
    site = Site(course, *assignments, "--roster", "roster.csv", "--course", str(ROOT))
    try:
        invited = site.invite()
        yield site, [Client(site, invited[key_of(n)]["token"]) for n in range(size)]
    finally:
        site.stop()


def key_of(number: int) -> str:
    return f"s{number:06}"


def hand_in(student: Client, exercise: str, text: str) -> tuple[float, float, dict]:
    """Returns the seconds until its score, those until its explanation, and its result."""
    start = time.perf_counter()
    attempt = student.hand_in(exercise, {f"{exercise}.cpp": text})
    student.wait_for(attempt, SCORED)
    scored = time.perf_counter() - start
    result = student.wait_for(attempt)["results"][0]
    return scored, time.perf_counter() - start, result


def warm_up(student: Client, each: list[Program]) -> None:
    """As a class's first students do: the suites get prepared, and shared headers precompiled."""
    for program in 2 * each:
        hand_in(student, program.exercise, program.unseen())
