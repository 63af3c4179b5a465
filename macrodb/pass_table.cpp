#include "macrodb/pass_table.h"

namespace twistbook {
namespace {

Key seal_of(int64_t search, const PassPart& part) {
  uint64_t seed = mix(static_cast<uint64_t>(search));
  for (const uint64_t value :
       {static_cast<uint64_t>(part.pass), part.first_unit, part.last_unit, part.task})
    seed = mix(seed ^ value);
  return to_key(hash_bytes(part.strings, seed));
}

}  // namespace

void PassTable::for_each_part(Key pass, const std::function<void(const PassPart&)>& visit) {
  Query row(library_.database(),
            "SELECT first_unit, last_unit, task, seal, strings FROM pass_part "
            "WHERE search = ? AND pass = ?",
            search_, pass);
  while (row.next()) {
    const std::string_view bytes = row.text(4);
    const PassPart part{
        pass, row.count(0), row.count(1), row.count(2), {bytes.begin(), bytes.end()}};
    if (seal_of(search_, part) == row.integer(3)) visit(part);
  }
}

void PassTable::add(const PassPart& part) {
  Database& database = library_.database();
  const bool follows_its_pass = database.integer(
                                    "SELECT (search, pass, last_unit) = (?, ?, ?) FROM pass_part "
                                    "ORDER BY rowid DESC LIMIT 1",
                                    search_, part.pass, part.last_unit) != 0;
  if (!follows_its_pass)
    database.run("DELETE FROM pass_part WHERE search = ? AND (pass, last_unit) <> (?, ?)", search_,
                 part.pass, part.last_unit);
  database.run("INSERT INTO pass_part VALUES (?, ?, ?, ?, ?, ?, coalesce(?, x''))", search_,
               part.pass, part.first_unit, part.last_unit, part.task, seal_of(search_, part),
               Blob{{reinterpret_cast<const char*>(part.strings.data()), part.strings.size()}});
}

void PassTable::clear() {
  library_.database().run("DELETE FROM pass_part WHERE search = ?", search_);
}

}  // namespace twistbook
