#include <iostream>
#include <string>

// How many characters an X or a Y has become after `rewritings`.
long long grown_length(int rewritings) { return (3LL << rewritings) - 2; }

// The character after the first `skip` of what `word` has become after `rewritings`.
char character(const std::string& word, int rewritings, long long skip) {
  for (char letter : word) {
    const bool grows = rewritings > 0 && (letter == 'X' || letter == 'Y');
    const long long length = grows ? grown_length(rewritings) : 1;
    if (skip < length)
      return grows ? character(letter == 'X' ? "X+YF" : "FX-Y", rewritings - 1, skip) : letter;
    skip -= length;
  }
  return '?';
}

int main() {
  int queries = 0;
  std::cin >> queries;
  for (int query = 0; query < queries; ++query) {
    int n, p, l;
    std::cin >> n >> p >> l;
    for (int i = 0; i < l; ++i) std::cout << character("FX", n, p - 1 + i);
    std::cout << '\n';
  }
}
