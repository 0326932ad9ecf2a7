"""Plants disguised copies among independent solutions, and counts those that rank above all else.

Each solution is copied once for each kind of disguise. The copies are spread over several classes,
so that most of a class is honest. usage: planted_copies.py EXERCISE SOLUTIONS
"""

import csv
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

DISGUISE = [sys.executable, str(Path(__file__).parents[1] / "disguise")]
NOTHING_TO_DISGUISE = 3
CLASSES = 5
# SIM's default is 24. It is given the one that suits each kind best.
SIM_RUN_LENGTHS = (8, 12, 16, 24)
COPY = "-copy"

Scores = dict[frozenset[str], float]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def write_class(
    folder: Path, solutions: list[Path], kind: str, copied: list[Path]
) -> list[str]:
    """Returns the students who were copied from."""
    for solution in solutions:
        (folder / solution.stem).mkdir(parents=True)
        shutil.copy(solution, folder / solution.stem / "main.cpp")
    sources = []
    for solution in copied:
        seed = str(solutions.index(solution))
        run = subprocess.run(
            [*DISGUISE, kind, solution, folder / (solution.stem + COPY), "--seed", seed]
        )
        if run.returncode != NOTHING_TO_DISGUISE:
            run.check_returncode()
            sources.append(solution.stem)
    return sources


def our_scores(exercise: str, folder: Path) -> tuple[Scores, list[frozenset[str]]]:
    """Also returns the pairs that stand out."""
    out = Path(f"{folder}.out")
    output_of(
        os.environ["GRADER"],
        "similar",
        exercise,
        folder,
        "--course",
        os.environ["ROOT"],
        "--out",
        out,
    )
    with open(out / "similar.csv", encoding="utf-8-sig", newline="") as file:
        rows = {
            frozenset((row["student_a"], row["student_b"])): row
            for row in csv.DictReader(file)
        }
    scores = {pair: float(row["score"]) for pair, row in rows.items()}
    return scores, [pair for pair, row in rows.items() if row["stands_out"] == "yes"]


def sim_scores(folder: Path, run_length: int) -> Scores:
    """SIM compares files, so it gets each student's as one. A pair has the mean of both ways."""
    joined = Path(f"{folder}.joined")
    joined.mkdir(exist_ok=True)
    for student in folder.iterdir():
        (joined / student.name).write_bytes(
            b"\n".join(file.read_bytes() for file in sorted(student.iterdir()))
        )
    command = [
        "sim_c++",
        "-p",
        "-e",
        "-s",
        "-t1",
        f"-r{run_length}",
        *sorted(joined.iterdir()),
    ]
    report = subprocess.run(command, check=True, capture_output=True).stdout.decode(
        "latin-1"
    )
    scores: Scores = {}
    for a, share, b in re.findall(
        r"/([^/\n]+) consists for (\d+) % of \S*/(\S+) material", report
    ):
        scores[frozenset((a, b))] = scores.get(frozenset((a, b)), 0) + int(share) / 2
    return scores


def is_planted(pair: frozenset[str]) -> bool:
    return len({student.removesuffix(COPY) for student in pair}) == 1


def count_on_top(scores: Scores) -> int:
    best_honest = max(score for pair, score in scores.items() if not is_planted(pair))
    return sum(
        score > best_honest for pair, score in scores.items() if is_planted(pair)
    )


def measure(exercise: str, solutions: list[Path], kind: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for_sim: Counter[int] = Counter()
    for turn in range(CLASSES):
        folder = Path(f"{kind}-{turn}")
        counts["planted"] += len(
            write_class(folder, solutions, kind, solutions[turn::CLASSES])
        )
        scores, standing_out = our_scores(exercise, folder)
        counts["on top"] += count_on_top(scores)
        counts["stand out"] += sum(map(is_planted, standing_out))
        for length in SIM_RUN_LENGTHS:
            for_sim[length] += count_on_top(sim_scores(folder, length))
    counts["in SIM"] = max(for_sim.values())
    return counts


def main() -> None:
    exercise, solutions = sys.argv[1], sorted(Path(sys.argv[2]).iterdir())
    columns = ("planted", "on top", "in SIM", "stand out")
    rows = {
        kind: measure(exercise, solutions, kind)
        for kind in output_of(*DISGUISE, "--kinds").split()
    }
    rows["total"] = sum(rows.values(), Counter())
    print(" " * 10, *(f"{column:>10}" for column in columns))
    for kind, counts in rows.items():
        print(f"{kind:10}", *(f"{counts[column]:10}" for column in columns))
    write_class(Path("honest"), solutions, "", [])
    scores, standing_out = our_scores(exercise, Path("honest"))
    print(
        f"With no copy among the {len(solutions)} solutions, {len(standing_out)} pairs stand out,",
        f"and the best scores {max(scores.values())}.",
    )


if __name__ == "__main__":
    main()
