"""A wrong solution, which the tests must catch: it may add a number to itself."""

_, total = map(int, input().split())
numbers = list(map(int, input().split()))
for place, number in enumerate(numbers, 1):
    if total - number in numbers:
        print(place, numbers.index(total - number) + 1)
        break
