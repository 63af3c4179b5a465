// The part of move_text.h that carries a spelling from one notation to another.

#include "base/error.h"
#include "notation/move_parser.h"
#include "notation/scanner.h"

namespace twistbook {
namespace {

struct SpellingReader {
  const Puzzle& puzzle;
  MoveSource source;

  /// Nothing unless the text does what the moves do.
  std::optional<std::vector<NameInText>> names_in(const std::string& text,
                                                  const Moves& moves) const {
    std::vector<NameInText> names;
    try {
      const Moves read = parse_moves_and_names(puzzle, text, source, names);
      if (puzzle.effect_of(read) == puzzle.effect_of(moves)) return names;
    } catch (const Error&) {
      return std::nullopt;
    }
    return std::nullopt;
  }
};

/// Changes only the names that mean something else, or nothing, to `puzzle`.
std::string with_names_of(const Puzzle& puzzle, const std::string& spelling,
                          const std::vector<NameInText>& names) {
  const Scanner scanner(spelling);
  const size_t first = scanner.offset();
  const std::string_view plain = scanner.rest();
  std::string text;
  size_t done = 0;
  for (const NameInText& name : names) {
    const size_t start = name.start - first;
    const Moves* own = puzzle.find_typed(plain.substr(start, name.end - name.start));
    if (name.moves.size() != 1 || (own != nullptr && *own == name.moves)) continue;
    const std::string& fresh = puzzle.moves()[name.moves[0]].name;
    // An amount cannot follow a name that has one already.
    if (puzzle.find_typed(fresh) == nullptr) continue;
    text.append(plain.substr(done, start - done)).append(fresh);
    done = name.end - first;
  }
  return text.append(plain.substr(done));
}

/// Plain moves are the last resort.
std::string respelt_for(const SpellingReader& target, MoveSource source,
                        const std::string& spelling, const Moves& moves) {
  if (target.names_in(spelling, moves)) return spelling;
  for (const Puzzle* other : target.puzzle.other_notations()) {
    const auto names = SpellingReader{*other, source}.names_in(spelling, moves);
    if (!names) continue;
    std::string text = with_names_of(target.puzzle, spelling, *names);
    if (target.names_in(text, moves)) return text;
  }
  return format_moves(target.puzzle, moves);
}

}  // namespace

std::string spelling_to_store(const Puzzle& puzzle, const std::string& spelling,
                              const Moves& moves) {
  return respelt_for({puzzle.usual(), MoveSource::stored}, MoveSource::typed, spelling, moves);
}

std::string spelling_to_show(const Puzzle& puzzle, const std::string& spelling,
                             const Moves& moves) {
  return &puzzle == &puzzle.usual()
             ? spelling
             : respelt_for({puzzle, MoveSource::typed}, MoveSource::stored, spelling, moves);
}

}  // namespace twistbook
