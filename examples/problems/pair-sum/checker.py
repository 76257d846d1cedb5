"""It is called as `checker.py INPUT OUTPUT ANSWER`, and exits with 0 for a right output and 1 for a wrong one."""

import sys
from pathlib import Path

count, total, *numbers = map(int, Path(sys.argv[1]).read_text().split())
words = Path(sys.argv[2]).read_text(errors="replace").split()
places = {str(place): number for place, number in enumerate(numbers, 1)}
if len(words) != 2 or any(word not in places for word in words):
    sys.exit(f"expected two places from 1 to {count}")
first, second = words
if first == second:
    sys.exit("the two places are the same")
if places[first] + places[second] != total:
    sys.exit(f"{places[first]} + {places[second]} is not {total}")
