// What the page's user has made, and the last search's report, kept from one server to the next.
#pragma once

#include <map>
#include <mutex>
#include <string>

namespace twistbook::web {

/// Named texts, in a file beside the library. They are no part of it, so that `merge` and a copy
/// pass on nobody's solves. Safe to share among threads.
class Keepsakes {
 public:
  explicit Keepsakes(const std::string& library) : path_(library + "-page") {}

  std::map<std::string, std::string> all();
  /// An empty text is forgotten.
  void keep(const std::string& name, const std::string& text);

 private:
  std::string path_;
  std::mutex mutex_;
};

}  // namespace twistbook::web
