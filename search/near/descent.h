// The one descent to a table: it lists the heads of strings, and the table supplies their tails.
#pragma once

#include <functional>
#include <span>

#include "puzzle/move_set.h"

namespace twistbook {

/// About as many cache misses as a core can wait for at once.
constexpr size_t kHeadsAtOnce = 16;

/// The first moves of a string.
struct Head {
  Word word;
  Effect undone;  ///< the inverse of the state that they lead to, which is what a tail must perform
};

/// Looks some heads up in a table, and returns whether it wants more. They come several at a time,
/// so that it can prefetch.
using Consult = std::function<bool(std::span<const Head>)>;

/// Consults, in order, every canonical way to make `start` longer by exactly `length` that does not
/// begin in a `barred` layer. `consult` must not itself descend.
void descend(const MoveSet& moves, const Head& start, LayerSet barred, int length,
             const Consult& consult);

}  // namespace twistbook
