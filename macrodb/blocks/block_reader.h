// Fetches one puzzle's blocks, and believes none that the catalogue does not vouch for.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "macrodb/blocks/catalogue.h"

namespace twistbook {

/// A connection to a library. It may be another program's, through the SQL extension.
struct BlockSource {
  /// The first value that the SQL gives, or nothing. Its parameters are the number and, if it has
  /// a second, the bytes. Its tables begin with "main.".
  std::function<std::string(std::string_view sql, int64_t number, std::string_view bytes)> ask;
  /// It throws.
  std::function<void(std::string_view detail)> report_damage;
};

/// For one thread at a time. A catalogue and its blocks must be read in one transaction.
class BlockReader {
 public:
  using Held = std::shared_ptr<const Block>;

  BlockReader(BlockSource source, const Puzzle& puzzle)
      : source_(std::move(source)), codec_(puzzle) {}

  const ProcessCodec& codec() const { return codec_; }
  /// As it is now. If it has changed, the piles that were given before are gone.
  const Catalogue& piles();

  Held block(const Pile& pile, uint32_t number);
  /// One that no later row than this comes before: as a rule, the one where it would be.
  Held block_for(const Pile& pile, const Place& place, const BigNumber& string);
  Word word_of(const Process& process, Image image) const;

  [[noreturn]] void report_damage(std::string_view detail) const;

 private:
  Held unpack(std::string bytes, const Pile& pile) const;
  [[noreturn]] void report_lost(const Pile& pile) const;

  BlockSource source_;
  ProcessCodec codec_;
  std::string catalogue_bytes_;
  Catalogue catalogue_;
  /// Those that were lately sought, by their piles and their last rows.
  std::map<std::tuple<int64_t, Place, BigNumber>, Held> recent_;
};

}  // namespace twistbook
