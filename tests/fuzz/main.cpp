// The entry point for libFuzzer. TWISTBOOK_FUZZ names the target.

#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const twistbook::testing::FuzzTarget target = [] {
    const char* name = std::getenv("TWISTBOOK_FUZZ");
    return twistbook::testing::fuzz_targets().at(name != nullptr ? name : "notation");
  }();
  target(std::string(data, data + size));
  return 0;
}
