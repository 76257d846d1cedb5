"""Prints one input, which depends only on the seed. Most are small, so that a failure is easy to follow."""

import random
import sys

random.seed(int(sys.argv[1]))
most = random.choice([4, 10, 10, 1000])
numbers = [random.randint(1, most) for _ in range(random.randint(2, most))]
print(len(numbers), sum(random.sample(numbers, 2)))
print(*numbers)
