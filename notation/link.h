// Takes moves out of the links that cubers paste.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "puzzle/puzzle.h"

namespace twistbook {

/// What a link to alg.cubing.net, Twizzle or CubeDB holds. Nothing is fetched.
struct Link {
  std::string setup;
  std::string moves;
  std::string puzzle;  ///< if it says
};

/// The first web address in `text`; empty if there is none.
std::string_view find_address(std::string_view text);
/// The fields after its `?`, decoded.
std::map<std::string, std::string> query_of(std::string_view address);
/// Nothing unless all of `text` is one address, with moves or a setup in it.
std::optional<Link> read_link(std::string_view text);
/// Shows a solve on Twizzle. Empty for a puzzle that it does not know.
std::string twizzle_link(const Puzzle& puzzle, std::string_view scramble, std::string_view solve);
/// Refuses a link that is for another built-in puzzle.
void check_puzzle_of(const Link& link, const Puzzle& puzzle);

}  // namespace twistbook
