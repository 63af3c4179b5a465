// All that a job knows of whoever asked for it.
#pragma once

#include <any>
#include <functional>
#include <optional>
#include <ostream>
#include <span>

#include "base/error.h"
#include "base/progress.h"
#include "base/stop.h"
#include "service/wording.h"

namespace twistbook::service {

/// The answer to one line of a file.
struct Line {
  std::any result;  ///< of the job's own type, unless there is an error
  std::optional<Error> error;
  std::string text;  ///< for the door to use
};

enum class Drawing { none, letters, colour };

struct Door {
  Wording wording;
  Progress& progress;
  Stop stop;
  /// Whether the caller is from afar, so that no text of a request may be taken for a file's name.
  bool is_confined = false;
  /// If not, what only JSON would show is not worked out.
  bool wants_json = true;
  Drawing drawing = Drawing::none;  ///< for pictures in a terminal
  std::ostream* out = nullptr;      ///< for a sheet, which is otherwise held in the result
  /// For a request with a file of lines. Any thread may prepare one; they are taken in order.
  std::function<void(Line&)> prepare_line = nullptr;
  std::function<void(std::span<Line>)> take_lines = nullptr;
};

}  // namespace twistbook::service
