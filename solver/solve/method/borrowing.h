// Matches a lender's pieces and moves to ours.
#pragma once

#include <memory>

#include "solver/solve/method/method.h"

namespace twistbook {

/// Lets a stage use the table of another puzzle, the lender, that some of its pieces behave like.
class Borrowing {
 public:
  /// A sticker of the lender is ours of the same name, with the faces `on` added. Those with no
  /// such twin are taken to be home.
  Borrowing(const MoveSet& moves, std::shared_ptr<const Puzzle> lender, Method method,
            const std::string& on);

  /// Says which of our moves do the lender's move `name`. Throws unless they do.
  void substitute(const std::string& name, const Moves& own);
  void require_all_substitutes() const;
  /// One of these may follow, to line the pieces up with the rest of the puzzle.
  void finish_with(Moves moves) { finishes_ = std::move(moves); }

  const Method& method() const { return method_; }
  /// Our state as the lender's, unless some of the pieces lie outside it.
  std::optional<Effect> project(const Effect& state) const;
  /// Our moves for the lender's string, finished so that `state` then meets `goal`; nothing if it
  /// cannot.
  std::optional<Moves> translate(const Word& word, const Effect& state, const Goal& goal) const;

 private:
  static constexpr size_t kNone = SIZE_MAX;

  MoveSet moves_;
  std::shared_ptr<const Puzzle> lender_;
  Method method_;
  std::vector<size_t> own_sticker_;
  std::vector<size_t> lent_sticker_;
  std::map<MoveId, Moves> substitutes_;
  Moves finishes_;
};

}  // namespace twistbook
