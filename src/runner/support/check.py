"""Checks the syntax of each file, in Python 2 or 3."""

import sys

sys.tracebacklimit = 0
for path in sys.argv[1:]:
    with open(path, "rb") as source:
        compile(source.read(), path, "exec")
