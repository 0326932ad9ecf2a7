"""A right program's score on a quiet site, against compiling and comparing by hand."""

import subprocess
import time
from statistics import median

from bank import ROOT, class_site, hand_in, programs_in, right_programs, warm_up
from browsers import ANSWERED, REQUESTED, Browser, start_chromium
from laptop import Laptop

BY_HAND = """g++ -std=gnu++17 -O2 -DONLINE_JUDGE -o by-hand by-hand.cpp || exit
for input in cases/"$1"/*/*.in; do
    ./by-hand <"$input" | diff -qb - "${input%.in}.ans" || exit
done"""

# From the click until the frame that has the score has been drawn.
TIME_CLICK = """const done = arguments[0], start = performance.now();
document.getElementById("hand-in").click();
new MutationObserver((_, observer) => {
  if (!document.querySelector("#score, #summary .error")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
}).observe(document.getElementById("summary"), { childList: true });"""


def by_hand(course, program) -> float:
    course.write("by-hand.cpp", program.unseen())
    command = ["bash", "-c", BY_HAND, "bash", program.exercise]
    start = time.perf_counter()
    subprocess.run(command, cwd=course.folder, check=True, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def on_the_screen(laptop, program) -> float:
    laptop.paste(program.unseen())
    seconds = laptop.driver.execute_async_script(TIME_CLICK)
    assert laptop.score() == "100 / 100", program.name
    return seconds


def through_the_api(student, program) -> float:
    seconds, _, result = hand_in(student, program.exercise, program.unseen())
    assert result["verdict"] == "AC", program.name
    return seconds


def report(label: str, times: list[tuple[float, float, float]]) -> None:
    """Each of `times` is of one program: by hand, on the screen and through the API."""
    print(f"  {label:11} g++ and diff {median(one[0] for one in times):.2f} s", end="")
    for place, way in ((1, "on the screen"), (2, "through the API")):
        shares = [one[place] / one[0] for one in times]
        seconds = median(one[place] for one in times)
        print(f"; {way} {seconds:.2f} s, or {median(shares):.2f}", end="")
        print(f" ({min(shares):.2f} to {max(shares):.2f})", end="")
    print()


def measure(options) -> None:
    print("a right program's score, and its share of the time by hand (target 0.5):")
    every = []
    with (
        class_site("quiet", options.exercises, 2) as (site, (scripted, browsing)),
        Browser(start_chromium) as browser,
    ):
        # A student's browser does not report each request to a driver.
        browser.ask("session.unsubscribe", events=[REQUESTED, ANSWERED])
        course, laptop = site.course, Laptop(browser)
        laptop.open(f"{site.address}#token={browsing.token}")
        for exercise in options.exercises:
            written = course.run(
                "cases", exercise, "--out", f"cases/{exercise}", "--course", ROOT
            )
            assert written.returncode == 0, written.stderr
            earlier = programs = right_programs(exercise)
            if options.programs:
                # As in a class, other students' programs have come first.
                brought = programs_in(options.programs, exercise, "*.cpp")
                earlier, programs = brought[::2], brought[1::2]
            warm_up(scripted, earlier)
            laptop.open_assignment(exercise)
            times = [
                (
                    by_hand(course, one),
                    on_the_screen(laptop, one),
                    through_the_api(scripted, one),
                )
                for one in programs * options.rounds
            ]
            laptop.click("#home")
            report(exercise, times)
            every += times
    report("all", every)
