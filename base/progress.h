// How long work tells whoever waits for it what it is doing. With `Stop`, all that it knows of
// them.
#pragma once

#include <string>

namespace twistbook {

/// This one is silent; each door has one of its own. It is called from many threads.
class Progress {
 public:
  virtual ~Progress() = default;

  /// `probes` is the work that this length still needs, and `later_probes` that of the lengths
  /// after it.
  virtual void begin_level(const std::string& /*title*/, double /*probes*/,
                           double /*later_probes*/) {}
  virtual void advance(double /*probes*/) {}
  /// The job has been given a time, of which so much is left.
  virtual void stops_in(double /*seconds*/) {}
  virtual void end_level(const std::string& /*title*/, const std::string& /*outcome*/) {}
  /// A remark that is no error.
  virtual void note(const std::string& /*line*/) {}
  /// A method's mean, while the library is growing.
  virtual void measured(const std::string& /*method*/, double /*mean*/) {}
};

}  // namespace twistbook
