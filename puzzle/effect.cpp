#include "puzzle/effect.h"

#include <numeric>

namespace twistbook {

uint64_t Effect::order() const {
  uint64_t result = 1;
  for (size_t start = 0; start < size(); ++start) {
    uint64_t lap = 1;
    for (size_t place = (*this)[start]; place != start; place = (*this)[place]) ++lap;
    result = std::lcm(result, lap);
  }
  return result;
}

}  // namespace twistbook
