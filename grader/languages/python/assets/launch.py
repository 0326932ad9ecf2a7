"""Runs the source that the first argument names, as `python3 SOURCE` would."""

import os
import site
import sys

folder = os.path.dirname(__file__)
del sys.argv[0]
path = os.path.join(folder, "grader-src", sys.argv[0])
sys.path[:1] = [
    os.path.join(folder, "grader-provided"),
    os.path.dirname(path),
    os.path.join(folder, "grader-src"),
]
site.setquit()  # Without the site's packages, there would be no exit() either.
sys.setrecursionlimit(sys.getrecursionlimit() + 2)  # For the frames of this file.

launcher = sys.modules["__main__"]
program = sys.modules["__main__"] = type(sys)("__main__")
program.__file__ = path
with open(path, "rb") as source:
    code = compile(source.read(), path, "exec")
try:
    exec(code, vars(program))
except Exception as error:
    error.__traceback__ = error.__traceback__.tb_next
    sys.excepthook(type(error), error, error.__traceback__)
    sys.exit(1)
