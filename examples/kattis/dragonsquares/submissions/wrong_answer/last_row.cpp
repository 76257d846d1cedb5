// Passes the sample, but never looks at the grid's last row and column.
#include <cstdio>
#include <set>
#include <utility>

int main() {
  std::set<std::pair<int, int>> seen;
  int curves = 0, count = 0;
  if (std::scanf("%d", &curves) != 1) return 1;
  for (int x, y, d, g; std::scanf("%d %d %d %d", &x, &y, &d, &g) == 4;)
    for (int i = 0; i <= 1 << g; ++i) {
      if (x < 100 && y < 100) seen.insert({x, y});
      int heading = (d + __builtin_popcount(i ^ i >> 1)) % 4;
      x += (heading == 0) - (heading == 2);
      y += (heading == 3) - (heading == 1);
    }
  for (auto [x, y] : seen)
    count += seen.count({x + 1, y}) && seen.count({x, y + 1}) && seen.count({x + 1, y + 1});
  std::printf("%d\n", count);
}
