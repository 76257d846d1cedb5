// Two functions of GCC's library that solutions use, for compilers that have LLVM's library.
#include <cstddef>
#ifdef _LIBCPP_VERSION
// These have a __gcd of their own, which takes only unsigned numbers.
#include <algorithm>
#include <numeric>

namespace std {
template <class T> constexpr T gnu_gcd(T a, T b) { return b ? gnu_gcd<T>(b, a % b) : a; }
template <class T> constexpr T __lg(T n) { return 63 - __builtin_clzll(n); }
}
#define __gcd gnu_gcd
#endif
