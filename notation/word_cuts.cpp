#include "notation/word_cuts.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

/// The letters, in both cases, that are moves alone and also make a longer name together, as B and
/// R do in BR.
std::string joining_letters(const Puzzle& puzzle) {
  std::string joining;
  for (const auto& typed : puzzle.typed_names()) {
    const std::string& name = typed.first;
    std::string own;
    for (const char capital :
         in_capitals({name.begin(), std::ranges::find_if_not(name, is_letter)})) {
      const char small = static_cast<char>(capital - 'A' + 'a');
      if (puzzle.find_typed({&capital, 1}) != nullptr || puzzle.find_typed({&small, 1}) != nullptr)
        own += {capital, small};
    }
    if (own.size() > 2) joining += own;
  }
  return joining;
}

}  // namespace

void WordCuts::begin_move() {
  if (scanner_.offset() != end_) {
    start_ = scanner_.offset();
    text_ = scanner_.rest();
    was_checked_ = false;
    return;
  }
  if (std::exchange(was_checked_, true)) return;
  const std::string& joining = joining_ ? *joining_ : joining_.emplace(joining_letters(puzzle_));
  const auto may_join = [&](char first, char second) {
    return joining.find(first) != std::string::npos && joining.find(second) != std::string::npos;
  };
  const std::string_view whole = word();
  if (std::ranges::adjacent_find(whole, may_join) != whole.end()) reject_word();
}

void WordCuts::require_letter_apart() const {
  const size_t read = scanner_.offset() - start_;
  if (is_letter(scanner_.peek()) || (read > 1 && is_letter(text_[read - 2]))) reject_word();
}

std::string_view WordCuts::word() const {
  return {text_.begin(),
          std::ranges::find_if(text_, [](char c) { return !is_name_character(c) && c != '\''; })};
}

void WordCuts::reject_word() const {
  scanner_.reject_at(start_,
                     fmt::format("unknown move '{}' (if it is several, put spaces between them)",
                                 word().substr(0, kMaxMoveName)));
}

}  // namespace twistbook
