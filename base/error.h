// The one kind of exception that users see, and the two ways to throw it.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace twistbook {

/// An `internal` error is a bug of ours. It is thrown as a std::logic_error, so that no handler of
/// `Error` passes over it.
enum class ErrorKind { not_found, bad_input, impossible, storage, internal };

/// A failure that the user can act on. The message names the cause and the place. It names no flag:
/// a setting is written ‹time›, and a job «verify ‹repair›», for each door to word.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

template <class... Args>
[[noreturn]] void fail(ErrorKind kind, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(kind, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
  fail(ErrorKind::bad_input, format, std::forward<Args>(args)...);
}

/// What to tell the user of the exception in hand.
Error current_error();

}  // namespace twistbook
