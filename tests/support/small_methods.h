// A method that a night can improve, and finish with, in seconds.
#pragma once

#include "tests/support/child.h"

namespace twistbook::testing {

/// Writes it in `folder`, and returns the options that choose it. Its first stage is one edge, so
/// that spans can cover nearly all of a solve.
inline Words tetraminx_in_three_stages(const Scratch& folder) {
  write_file(folder / "three.toml", R"toml(name = "three"
starter_depth = 11
[[stage]]
name = "one edge"
solve = "FD"
[[stage]]
name = "first layer"
solve = "first-layer"
[[stage]]
name = "last layer"
solve = "last-layer"
)toml");
  return {"--puzzle", "tetraminx", "--method", folder / "three.toml"};
}

}  // namespace twistbook::testing
