#include <iostream>
#include <set>
#include <utility>
#include <vector>

const int LAST = 100;
const int STEP_X[] = {1, 0, -1, 0};
const int STEP_Y[] = {0, -1, 0, 1};

// The ends and the middle of each segment, in half units.
std::set<std::pair<int, int>> drawn;

bool has(int x, int y) { return drawn.count({x, y}) > 0; }

bool has_four_corners(int x, int y) {
  return has(x, y) && has(x + 2, y) && has(x, y + 2) && has(x + 2, y + 2);
}

bool has_four_sides(int x, int y) {
  return has(x + 1, y) && has(x, y + 1) && has(x + 2, y + 1) && has(x + 1, y + 2);
}

void draw(int x, int y, int direction, int generation) {
  std::vector<int> directions = {direction};
  for (int done = 0; done < generation; ++done)
    for (int i = (1 << done) - 1; i >= 0; --i) directions.push_back((directions[i] + 1) % 4);
  drawn.insert({x, y});
  for (int heading : directions)
    for (int half = 0; half < 2; ++half) {
      x += STEP_X[heading];
      y += STEP_Y[heading];
      drawn.insert({x, y});
    }
}

int main() {
  int curves = 0, count = 0;
  std::cin >> curves;
  for (int i = 0; i < curves; ++i) {
    int x, y, direction, generation;
    std::cin >> x >> y >> direction >> generation;
    draw(2 * x, 2 * y, direction, generation);
  }
  for (int y = 0; y < LAST; ++y)
    for (int x = 0; x < LAST; ++x) count += has_four_corners(2 * x, 2 * y);
  std::cout << count << '\n';
}
