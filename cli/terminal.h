// The keyboard and screen of `play`.
#pragma once

#include <optional>
#include <string>

#include "base/stop.h"

namespace twistbook::cli {

/// Takes single keys, on a screen of its own. The terminal is put back when this ends, and also
/// when a signal ends or suspends the program. There can be one at a time.
class RawTerminal {
 public:
  static constexpr int kLeft = 256;
  static constexpr int kRight = 257;
  static constexpr int kRedraw = 258;

  /// Throws unless standard input and output are a terminal.
  RawTerminal();
  RawTerminal(const RawTerminal&) = delete;
  RawTerminal& operator=(const RawTerminal&) = delete;
  ~RawTerminal();

  /// A byte, or one of the keys above. Nothing once the input ends or the program is interrupted.
  std::optional<int> read_key(const Stop& stop) const;
  void draw(const std::string& screen) const;
};

}  // namespace twistbook::cli
