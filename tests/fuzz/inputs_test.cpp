#include "tests/fuzz/targets.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"

namespace twistbook::testing {

TEST_CASE("Each parser reads or refuses its starting inputs, and those that once broke it") {
  for (const auto& target : fuzz_targets()) {
    size_t inputs = 0;
    for (const auto& file : std::filesystem::directory_iterator(
             TWISTBOOK_SOURCE "/tests/fuzz/inputs/" + target.first)) {
      INFO(file.path());
      CHECK_NOTHROW(target.second(read_file(file.path())));
      ++inputs;
    }
    CHECK(inputs > 0);
  }
}

}  // namespace twistbook::testing
