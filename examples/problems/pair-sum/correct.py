"""The reference. It gives the answer for each input that has no file of answers."""

_, total = map(int, input().split())
places: dict[int, int] = {}
for place, number in enumerate(map(int, input().split()), 1):
    if total - number in places:
        print(places[total - number], place)
        break
    places[number] = place
