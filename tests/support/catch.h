// Catch2, and checks of errors.
#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string>

#include "base/error.h"

namespace twistbook::testing {

inline bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

/// Checks that `action` throws an error of this kind, whose message holds `part`.
template <class Action>
void check_error(ErrorKind kind, const std::string& part, Action action) {
  try {
    action();
    FAIL_CHECK("expected an error about: " << part);
  } catch (const Error& error) {
    INFO("expected '" << part << "' in: " << error.what());
    CHECK(error.kind() == kind);
    CHECK(mentions(error.what(), part));
  }
}

}  // namespace twistbook::testing
