#include <iostream>

const int SIZE = 101;
bool seen[SIZE][SIZE];

int main() {
  const int step_x[] = {1, 0, -1, 0}, step_y[] = {0, -1, 0, 1};
  int curves, count = 0;
  std::cin >> curves;
  for (int x, y, d, g; curves-- && std::cin >> x >> y >> d >> g;) {
    seen[y][x] = true;
    for (int i = 0; i < 1 << g; ++i) {
      int heading = (d + __builtin_popcount(i ^ i >> 1)) % 4;
      seen[y += step_y[heading]][x += step_x[heading]] = true;
    }
  }
  for (int y = 0; y + 1 < SIZE; ++y)
    for (int x = 0; x + 1 < SIZE; ++x)
      count += seen[y][x] && seen[y][x + 1] && seen[y + 1][x] && seen[y + 1][x + 1];
  std::cout << count << '\n';
}
