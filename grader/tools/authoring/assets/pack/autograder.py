"""Classroom 50 runs this in the student's checkout.

The grader and the tests are those beside this file, so editing the copies in a
checkout changes no score.
"""

import subprocess
import sys
from pathlib import Path


def main() -> int:
    bundle = Path(__file__).resolve().parent
    result = Path("result.json")
    # The student may have committed one.
    result.unlink(missing_ok=True)
    if subprocess.call(["sh", bundle / ".grader/install-compiler"]) != 0:
        return 3
    status = subprocess.call(
        ["sh", bundle / ".grader/grader", "check", bundle / "assignment.yaml", "."]
        + ["--course", bundle, "--format", "github", "--also", f"classroom50={result}"]
    )
    # 1 is a failed test. Anything higher is our fault, which is an error and no zero.
    return 0 if status in (0, 1) else 3


if __name__ == "__main__":
    sys.exit(main())
