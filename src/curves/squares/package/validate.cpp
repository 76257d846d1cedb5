#include <bitset>

#include "strict.h"

int main() {
  const int step_x[] = {1, 0, -1, 0}, step_y[] = {0, -1, 0, 1};
  Strict input;
  for (long long left = input.number("N", 1, 20, '\n'); left > 0; --left) {
    long long x = input.number("x", 0, 100, ' ');
    long long y = input.number("y", 0, 100, ' ');
    const long long d = input.number("d", 0, 3, ' ');
    const long long g = input.number("g", 0, 10, '\n');
    for (int segment = 0; segment < 1 << g; ++segment) {
      // A segment has turned once for each set bit in the Gray code of its number.
      const auto heading = (d + std::bitset<10>(segment ^ (segment >> 1)).count()) % 4;
      x += step_x[heading];
      y += step_y[heading];
      input.require(0 <= x && x <= 100 && 0 <= y && y <= 100, "the curve", "leaves the grid");
    }
  }
  return input.finish();
}
