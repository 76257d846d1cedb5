// The plain method for large jobs, as a speed baseline: `walk < FILE`.
// It marks each point of each curve in one bitmap that covers the job. One job, corners rule.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <vector>

int main() {
  int count = 0;
  if (scanf("%d", &count) != 1) return 2;
  std::vector<std::array<long, 4>> curves(count);
  long left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
  for (auto& [x, y, d, g] : curves) {
    if (scanf("%ld %ld %ld %ld", &x, &y, &d, &g) != 4) return 2;
    long reach = 2L << g / 2;  // No point is further than this from the start.
    left = std::min(left, x - reach), right = std::max(right, x + reach);
    top = std::min(top, y - reach), bottom = std::max(bottom, y + reach);
  }

  const long words = (right - left) / 64 + 2, rows = bottom - top + 1;
  const long step[] = {1, -64 * words, -1, 64 * words};
  std::vector<uint64_t> bits(words * rows);
  for (auto [x, y, d, g] : curves) {
    uint64_t at = (y - top) * 64 * words + (x - left);
    for (uint64_t i = 0; i <= 1ULL << g; ++i) {
      bits[at / 64] |= 1ULL << at % 64;
      at += step[(d + __builtin_popcountll(i ^ i >> 1)) % 4];
    }
  }

  long squares = 0;
  for (long i = 0; i + words + 1 < words * rows; ++i) {
    uint64_t pair = bits[i] & bits[i + words], next = bits[i + 1] & bits[i + words + 1];
    squares += __builtin_popcountll(pair & (pair >> 1 | next << 63));
  }
  printf("%ld\n", squares);
}
