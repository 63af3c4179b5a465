// The readers that are fuzzed.
#pragma once

#include <map>
#include <string>

namespace twistbook::testing {

/// For each parser, a function that feeds it any text. Refusing the text is fine; any other
/// exception, such as the one for an answer that does not read back, is a fault.
/// tests/fuzz/inputs/NAME has texts to start from.
using FuzzTarget = void (*)(const std::string& text);
const std::map<std::string, FuzzTarget>& fuzz_targets();

}  // namespace twistbook::testing
