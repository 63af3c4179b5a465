#include "puzzle/effect.h"

#include <numeric>

#include "base/error.h"

namespace twistbook {

uint64_t Effect::order() const {
  uint64_t result = 1;
  for (size_t start = 0; start < size(); ++start) {
    uint64_t lap = 1;
    for (size_t place = (*this)[start]; place != start; place = (*this)[place]) ++lap;
    if (__builtin_mul_overflow(result, lap / std::gcd(result, lap), &result))
      reject("this takes more than 2^64 repetitions to bring every sticker home");
  }
  return result;
}

}  // namespace twistbook
