// Reads standard input in the judges' exact layout: single spaces, LF after every line, and no
// sign or leading zero. As Kattis asks, a valid input exits 42 and an invalid one 43.
#pragma once

#include <cstdio>
#include <cstdlib>

class Strict {
 public:
  // Reads a number from `least` to `most`, and the one character that must follow it.
  long long number(const char* name, long long least, long long most, char after) {
    line_ = next_line_;
    long long value = 0;
    int digits = 0, next = std::getchar();
    for (; '0' <= next && next <= '9'; next = std::getchar(), ++digits) {
      require(digits == 0 || value > 0, name, "has a leading zero");
      value = 10 * value + (next - '0');
      require(value <= most, name, "is too large");
    }
    require(digits > 0, name, "is missing");
    require(value >= least, name, "is too small");
    require(next == after, name, after == ' ' ? "must be followed by a space" : "must end the line");
    next_line_ += after == '\n';
    return value;
  }

  void require(bool holds, const char* subject, const char* fault) const {
    if (holds) return;
    std::fprintf(stderr, "line %d: %s %s\n", line_, subject, fault);
    std::exit(43);
  }

  // The exit code, once the whole input has been read.
  int finish() {
    line_ = next_line_;
    require(std::getchar() == EOF, "the file", "must end after its last record");
    return 42;
  }

 private:
  int line_ = 1, next_line_ = 1;
};
