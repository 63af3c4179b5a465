#include "notation/link.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "notation/definition.h"
#include "notation/facelets.h"

namespace twistbook {
namespace {

constexpr std::array kAddressStarts = {"https://", "http://", "alg.cubing.net/",
                                       "alpha.twizzle.net/", "cubedb.net/"};

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::optional<uint8_t> byte =
        text[at] == '%' ? parse_number<uint8_t>(text.substr(at + 1, 2), 16) : std::nullopt;
    plain += byte ? static_cast<char>(*byte) : text[at] == '+' ? ' ' : text[at];
    if (byte) at += 2;
  }
  return plain;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char byte : text) {
    const bool is_plain = is_letter(byte) || is_digit(byte);
    encoded += is_plain      ? std::string{byte}
               : byte == ' ' ? "+"
                             : fmt::format("%{:02X}", static_cast<uint8_t>(byte));
  }
  return encoded;
}

/// alg.cubing.net writes a space as _ and a prime as -, and so needs escapes for the real ones.
std::string without_stand_ins(std::string text) {
  std::ranges::replace(text, '_', ' ');
  std::ranges::replace(text, '-', '\'');
  for (const auto& [escape, plain] : {std::pair{"&#45;", "-"}, {"&#2b;", "+"}, {"&#95;", "_"}})
    text = replaced(text, escape, plain);
  return text;
}

}  // namespace

std::string_view find_address(std::string_view text) {
  size_t start = std::string_view::npos;
  for (const char* opening : kAddressStarts) start = std::min(start, text.find(opening));
  if (start == std::string_view::npos) return {};
  std::string_view address = text.substr(start, text.find_first_of(" \t\n<>\"", start) - start);
  // Brackets are notation, so only one that was opened before the address ends it.
  int depth = 0;
  for (size_t at = 0; at < address.size(); ++at) {
    depth += address[at] == '(' ? 1 : address[at] == ')' ? -1 : 0;
    if (depth < 0) return address.substr(0, at);
  }
  return address;
}

std::map<std::string, std::string> query_of(std::string_view address) {
  std::map<std::string, std::string> fields;
  const size_t mark = address.find('?');
  if (mark == std::string_view::npos) return fields;
  for (const std::string& field : split(address.substr(mark + 1), "&")) {
    const std::string key = field.substr(0, field.find('='));
    fields[key] = percent_decoded(field.substr(std::min(key.size() + 1, field.size())));
  }
  return fields;
}

std::optional<Link> read_link(std::string_view text) {
  const size_t query = text.find('?');
  if (query == std::string_view::npos) return std::nullopt;
  const std::string_view address = find_address(text);
  const auto is_wrapping = [](std::string_view part) {
    return part.find_first_not_of(" \t\r\n<>\"") == std::string_view::npos;
  };
  const auto start = static_cast<size_t>(address.empty() ? 0 : address.data() - text.data());
  if (address.empty() || query < start || !is_wrapping(text.substr(0, start)) ||
      !is_wrapping(text.substr(start + address.size())))
    return std::nullopt;
  const bool has_stand_ins = text.substr(0, query).find("twizzle") == std::string_view::npos;
  Link link;
  for (const auto& [key, value] : query_of(replaced(address, "&amp;", "&"))) {
    const std::string moves = has_stand_ins ? without_stand_ins(value) : value;
    if (key == "alg") link.moves = moves;
    if ((key == "setup" || key == "setup-alg" || key == "scramble") && !moves.empty())
      link.setup = moves;
    if (key == "puzzle") link.puzzle = full_puzzle_name(value);
  }
  return link.setup.empty() && link.moves.empty() ? std::nullopt : std::optional(link);
}

std::string twizzle_link(const Puzzle& puzzle, std::string_view scramble, std::string_view solve) {
  // Elsewhere our rotations have other names than Twizzle's.
  if (!is_builtin_puzzle(puzzle.name()) || puzzle.spec().loose_rotations || cube_size(puzzle) == 0)
    return "";
  return fmt::format("https://alpha.twizzle.net/edit/?puzzle={}&setup-alg={}&alg={}", puzzle.name(),
                     percent_encoded(scramble), percent_encoded(solve));
}

void check_puzzle_of(const Link& link, const Puzzle& puzzle) {
  if (!link.puzzle.empty() && link.puzzle != puzzle.name() && is_builtin_puzzle(puzzle.name()))
    reject("the link is for the puzzle '{}', not the {}", on_one_line(link.puzzle.substr(0, 40)),
           puzzle.name());
}

}  // namespace twistbook
