"""The tests of a verdict, against right solutions with one random change."""

import json
import sys

from conftest import run


def test_a_sample_of_mutants_has_no_wrong_survivor():
    ran = run(sys.executable, "tools/mutate.py", "--sample", "40", "--search", "500")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    counts = json.loads(ran.stdout)
    assert counts["solutions"] >= 8 and counts["rejected"] > counts["survived"] > 0
