#include "strict.h"

int main() {
  Strict input;
  for (long long left = input.number("c", 1, 50, '\n'); left > 0; --left) {
    const long long n = input.number("n", 0, 50, ' ');
    const long long p = input.number("p", 1, 1000000000, ' ');
    const long long l = input.number("l", 1, 50, '\n');
    input.require(p + l - 1 <= (3LL << n) - 1, "the query", "runs past the end of its generation");
  }
  return input.finish();
}
