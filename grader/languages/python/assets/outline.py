"""Compiles the sources that the arguments name, runs none of them, and prints what each is.

A line is the source's number and then one of these:
    error LINE COLUMN TEXT   it does not compile
    acts                     it does more than define things
    reads                    it may read input, arguments or files, itself or through a module
    needs NAME               it always imports a module that has this part in its name
    uses NAME                it may
"""

import ast
import os
import re
import sys
import warnings

DEFINITIONS = (
    ast.Import,
    ast.ImportFrom,
    ast.FunctionDef,
    ast.AsyncFunctionDef,
    ast.ClassDef,
    ast.Assign,
    ast.AnnAssign,
)


def acts(statement):
    is_text = isinstance(statement, ast.Expr) and isinstance(
        statement.value, ast.Constant
    )
    return not is_text and not isinstance(statement, DEFINITIONS)


def outline(text, name):
    if re.search(rb"input|open|import", text):
        yield "reads"
    try:
        compile(text, name, "exec")
    except SyntaxError as error:
        column = len((error.text or "")[: max((error.offset or 1) - 1, 0)].encode()) + 1
        words = " ".join(error.msg.split())
        yield f"error {error.lineno or 0} {column} {type(error).__name__}: {words}"
        return
    except (RecursionError, MemoryError, ValueError) as error:
        yield f"error 0 0 {type(error).__name__}: the source cannot be compiled"
        return
    tree = ast.parse(text)
    if any(map(acts, tree.body)):
        yield "acts"
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            module = getattr(node, "module", None)
            for alias in node.names:
                for part in (module or alias.name).split("."):
                    yield f"{'needs' if node in tree.body else 'uses'} {part}"
                yield f"uses {alias.name}"


warnings.simplefilter("ignore")
for number, name in enumerate(sys.argv[1:]):
    with open(os.path.join(os.path.dirname(__file__), name), "rb") as source:
        for line in outline(source.read(), "<source>"):
            print(number, line)
