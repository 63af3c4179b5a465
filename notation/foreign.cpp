#include "notation/foreign.h"

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "base/error.h"
#include "base/text.h"
#include "notation/move_list.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

constexpr size_t kMostDefinedMoves = 1000;

/// twsearch's rule: x, y and z, or capitals and then v.
bool is_rotation(std::string_view name) {
  if (name.find_first_of("xyz") == 0)
    return name.size() == 1 || name.substr(1) == "2" || name.substr(1) == "'";
  return name.size() > 1 && name.back() == 'v' &&
         std::ranges::all_of(name.substr(0, name.size() - 1),
                             [](char c) { return c == '_' || (c >= 'A' && c <= 'Z'); });
}

bool is_power_of(const Effect& effect, const Effect& base) {
  Effect power = base;
  for (size_t i = 0; i < 256 && !power.is_identity(); ++i, power = power.then(base)) {
    if (power == effect) return true;
  }
  return false;
}

class Builder {
 public:
  Builder(const ForeignPuzzle& foreign, const std::string& source) : foreign_(foreign) {
    base_.name = std::filesystem::path(foreign.origin).filename();
    base_.name = base_.name.substr(0, base_.name.find('.', 1));
    base_.source = source;
    base_.loose_rotations = true;
    base_.remarks = foreign.remarks;
  }

  std::shared_ptr<const Puzzle> build() {
    for (const ForeignPuzzle::Orbit& orbit : foreign_.orbits)
      at(orbit.line, [&] { add_orbit(orbit); });
    std::vector<const ForeignPuzzle::Move*> derived;
    for (const ForeignPuzzle::Move& move : foreign_.moves) {
      at(move.line, [&] { check_name(move); });
      if (move.changes.empty()) {
        derived.push_back(&move);
      } else {
        defined_.push_back({&move, foreign_.effect_of(base_.layout, move.changes)});
      }
    }
    assemble();
    resolve(derived);
    if (!past_limit_.empty()) {
      base_.remarks.push_back(fmt::format(
          "{} can be typed but are not searched, since a puzzle has at most {} moves of {} layers",
          join(past_limit_, ", "), kMaxMoves, kMaxLayers));
      assemble();
    }
    return puzzle_;
  }

 private:
  struct Defined {
    const ForeignPuzzle::Move* move;
    Effect effect;
  };

  void at(size_t line, const std::function<void()>& action) const {
    try {
      action();
    } catch (const Error& error) {
      foreign_.reject_at(line, error.what());
    }
  }

  void check_name(const ForeignPuzzle::Move& move) const {
    const std::string& name = move.name;
    const bool plain = std::ranges::all_of(name, [](char c) { return c > ' ' && c < 0x7f; });
    if (!plain || name.size() > kMaxMoveName || std::ranges::none_of(name, is_letter) ||
        name.find_first_of(R"(()[]{}<>,:;/"`*)") != std::string::npos) {
      reject(
          "a move's name needs a letter, and at most {} characters with none that notation uses, "
          "such as "
          "brackets",
          kMaxMoveName);
    }
    if (&move - foreign_.moves.data() == kMostDefinedMoves)
      reject("a definition has at most {} moves", kMostDefinedMoves);
    if (&*std::ranges::find(foreign_.moves, name, &ForeignPuzzle::Move::name) != &move)
      reject("move {} is defined twice", name);
  }

  void add_orbit(const ForeignPuzzle::Orbit& orbit) {
    std::string name = orbit.name;
    std::ranges::replace_if(name, std::not_fn(is_name_character), '_');
    if (name.empty() || !is_letter(name.front())) name.insert(0, "set");
    // Sets called EDGE and EDGE2 are common, and then EDGE2 cannot name a piece.
    const bool needs_gap =
        is_digit(name.back()) ||
        std::ranges::any_of(foreign_.orbits, [&](const ForeignPuzzle::Orbit& other) {
          return other.name.size() > name.size() && other.name.starts_with(name) &&
                 is_digit(other.name[name.size()]);
        });
    std::vector<std::string> pieces;
    for (size_t i = 1; i <= orbit.pieces.size(); ++i)
      pieces.push_back(fmt::format("{}{}{}", name, needs_gap ? "_" : "", i));
    // Twists that nobody can see would only make more effects of the same positions.
    const size_t twists = std::ranges::max(orbit.moduli) == 1 ? 1 : orbit.twists;
    Layout& layout = base_.layout;
    const size_t first = layout.stickers();
    layout.add_orbit(name, pieces, PieceKind::numbered, twists);
    std::map<std::pair<size_t, size_t>, size_t> first_to_show;
    for (size_t sticker = first; sticker < layout.stickers(); ++sticker) {
      const size_t place = (sticker - first) / twists;
      const size_t twin = static_cast<size_t>(std::ranges::find(orbit.pieces, orbit.pieces[place]) -
                                              orbit.pieces.begin());
      if (orbit.moduli[twin] != orbit.moduli[place]) {
        reject("{} and {} are alike, but the orientation of only one is ignored", pieces[twin],
               pieces[place]);
      }
      const size_t side = (layout.twist_of(sticker) + orbit.twists - orbit.orientations[place]) %
                          orbit.moduli[place];
      layout.make_alike(first_to_show.emplace(std::pair(twin, side), sticker).first->second,
                        sticker);
    }
  }

  /// Whether another move's powers include this one, as R's include R2, so that it is only a name.
  bool is_redundant(const Defined& own) const {
    return own.effect.is_identity() || std::ranges::any_of(defined_, [&](const Defined& other) {
             if (&other == &own || !is_power_of(own.effect, other.effect)) return false;
             if (!is_power_of(other.effect, own.effect)) return true;
             const auto rank = [](const Defined& move) {
               return std::tuple(is_rotation(move.move->name), move.move->name.ends_with('\''),
                                 &move);
             };
             return rank(other) < rank(own);
           });
  }

  void assemble() {
    PuzzleSpec spec = base_;
    std::vector<std::string> turns;
    std::vector<const Defined*> redundant;
    uint64_t powers = 0;
    for (const bool rotations : {false, true}) {
      for (const Defined& own : defined_) {
        if (is_rotation(own.move->name) != rotations) continue;
        if (is_redundant(own)) {
          redundant.push_back(&own);
          continue;
        }
        spec.layers.push_back({own.move->name, {}, own.effect, rotations ? 0 : 1});
        if (!rotations) turns.push_back(own.move->name);
        powers += own.effect.order() - 1;
        if (powers > kMaxMoves) {
          foreign_.reject_at(
              own.move->line,
              fmt::format("a puzzle has at most {} moves, counting their powers", kMaxMoves));
        }
      }
    }
    const size_t last_line = foreign_.moves.empty() ? 1 : foreign_.moves.back().line;
    if (turns.empty())
      foreign_.reject_at(last_line,
                         "a puzzle needs a move that changes something and is not a rotation");
    spec.default_moves = join(turns, ",");
    at(last_line, [&] { puzzle_ = std::make_shared<Puzzle>(std::move(spec)); });
    for (const Defined& own : defined_) {
      if (puzzle_->find_typed(own.move->name) == nullptr) continue;
      at(own.move->line, [&] {
        if (puzzle_->effect_of(parse_stored_moves(*puzzle_, own.move->name)) != own.effect)
          reject("the name {} reads as other notation", own.move->name);
      });
    }
    at(last_line, [&] {
      puzzle_->set_default_turns(parse_stored_move_list(*puzzle_, puzzle_->spec().default_moves));
    });
    for (const Defined* own : redundant) {
      at(own->move->line, [&] {
        puzzle_->add_spelling(own->move->name, puzzle_->spell(own->effect).value_or(Moves{}));
      });
    }
    for (const ForeignPuzzle::Move* alias : aliases_) add_alias(*alias);
  }

  void add_alias(const ForeignPuzzle::Move& alias) {
    at(alias.line,
       [&] { puzzle_->add_spelling(alias.name, parse_stored_moves(*puzzle_, alias.moves)); });
  }

  /// For a move that is given by others.
  bool is_new_move(const ForeignPuzzle::Move& move) {
    if (move.kind != ForeignPuzzle::Move::Kind::derived)
      return move.kind == ForeignPuzzle::Move::Kind::move;
    Moves parts;
    at(move.line, [&] { parts = parse_stored_moves(*puzzle_, move.moves); });
    const Effect effect = puzzle_->effect_of(parts);
    const bool rotates = is_rotation(move.name) || std::ranges::all_of(parts, [&](MoveId part) {
                           return part >= puzzle_->turn_count();
                         });
    if (rotates || effect.is_identity() || puzzle_->spell(effect)) return false;
    if (puzzle_->moves().size() + effect.order() - 1 <= kMaxMoves &&
        puzzle_->spec().layers.size() < kMaxLayers)
      return true;
    past_limit_.push_back(move.name);
    return false;
  }

  /// Moves that are given by others, in any order that has no circle.
  void resolve(std::vector<const ForeignPuzzle::Move*> waiting) {
    while (!waiting.empty()) {
      const auto is_ready = [&](const ForeignPuzzle::Move* move) {
        return std::ranges::none_of(split(move->moves, " ()[],:"), [&](const std::string& token) {
          const std::string name = token.substr(0, token.find_last_not_of("0123456789'") + 1);
          return std::ranges::count(waiting, name, &ForeignPuzzle::Move::name) > 0;
        });
      };
      const auto ready = std::ranges::find_if(waiting, is_ready);
      if (ready == waiting.end())
        foreign_.reject_at(waiting[0]->line,
                           fmt::format("move {} is defined in a circle", waiting[0]->name));
      const ForeignPuzzle::Move& move = **ready;
      waiting.erase(ready);
      if (!is_new_move(move)) {
        add_alias(*aliases_.emplace_back(&move));
      } else {
        base_.has_derived_moves =
            base_.has_derived_moves || move.kind == ForeignPuzzle::Move::Kind::derived;
        at(move.line, [&] {
          defined_.push_back({&move, puzzle_->effect_of(parse_stored_moves(*puzzle_, move.moves))});
        });
        assemble();
      }
    }
  }

  const ForeignPuzzle& foreign_;
  PuzzleSpec base_;
  std::vector<Defined> defined_;
  std::vector<const ForeignPuzzle::Move*> aliases_;
  std::vector<std::string> past_limit_;
  std::shared_ptr<Puzzle> puzzle_;
};

}  // namespace

ForeignPuzzle::Orbit::Orbit(std::string orbit_name, size_t size, size_t orbit_twists,
                            size_t orbit_line)
    : name(std::move(orbit_name)),
      twists(orbit_twists),
      pieces(size),
      orientations(size),
      moduli(size, orbit_twists),
      line(orbit_line) {
  std::iota(pieces.begin(), pieces.end(), 0);
}

void ForeignPuzzle::reject_at(size_t line, const std::string& problem) const {
  reject("{}, line {}: {}", origin, line, problem);
}

void ForeignPuzzle::require_permutation(const std::vector<size_t>& sources, size_t line,
                                        size_t first_number) const {
  for (const size_t source : sources) {
    if (std::ranges::count(sources, source) > 1) {
      reject_at(line, fmt::format("{} appears twice, so this move is not a permutation",
                                  source + first_number));
    }
  }
}

Effect ForeignPuzzle::effect_of(const Layout& layout, const std::vector<Change>& changes) const {
  Effect effect(layout.stickers());
  std::span<const Piece> pieces = layout.pieces();
  for (size_t orbit = 0; orbit < orbits.size(); ++orbit) {
    const Change& change = changes[orbit];
    for (size_t place = 0; place < change.sources.size(); ++place) {
      const size_t twist = change.twists.empty() ? 0 : change.twists[place];
      for (size_t step = 0; step < pieces[place].size; ++step) {
        effect.send(pieces[change.sources[place]].first_sticker + step,
                    layout.beside(pieces[place].first_sticker, step + twist));
      }
    }
    pieces = pieces.subspan(orbits[orbit].pieces.size());
  }
  return effect;
}

std::shared_ptr<const Puzzle> ForeignPuzzle::build(const std::string& source) const {
  if (orbits.empty()) reject_at(1, "a puzzle needs a set of pieces");
  return Builder(*this, source).build();
}

}  // namespace twistbook
