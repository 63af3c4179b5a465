#include "puzzle/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "puzzle/error.h"

namespace twistbook {
namespace {

bool continues_character(char byte) { return (static_cast<uint8_t>(byte) & 0xc0) == 0x80; }

}  // namespace

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  for (size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    const size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end;
  }
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i) text.append(i > 0 ? separator : "").append(parts[i]);
  return text;
}

std::string_view trim(std::string_view text) {
  const size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) return {};
  return text.substr(start, text.find_last_not_of(" \t\r\n") + 1 - start);
}

size_t line_at(std::string_view text, size_t offset) {
  return static_cast<size_t>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

bool Scanner::accept(std::string_view token) {
  if (!rest().starts_with(token)) return false;
  at_ += token.size();
  return true;
}

std::string_view Scanner::accept_while(bool (*test)(char)) {
  const size_t start = at_;
  while (!at_end() && test(text_[at_])) ++at_;
  return text_.substr(start, at_ - start);
}

void Scanner::skip_blanks() {
  constexpr std::array kBlanks = {" ", "\t", "\r", "\n", "\u00a0", "\u200b", "\u202f", "\u3000", "\ufeff"};
  while (!at_end() && !is_letter(text_[at_])) {
    if (accept("//")) {
      accept_while([](char c) { return c != '\n'; });
    } else if (std::ranges::none_of(kBlanks, [&](const char* blank) { return accept(blank); })) {
      return;
    }
  }
}

std::string Scanner::describe_next() const {
  if (at_end()) return "end of text";
  const auto lead = static_cast<uint8_t>(text_[at_]);
  if (lead >= ' ' && lead < 0x7f) return fmt::format("'{}'", text_[at_]);
  const auto size = static_cast<size_t>(std::countl_one(lead));
  const std::string_view bytes = text_.substr(at_, size);
  if (size < 2 || size > 4 || bytes.size() < size ||
      !std::ranges::all_of(bytes.substr(1), continues_character)) {
    return fmt::format("byte 0x{:02x}", lead);
  }
  uint32_t code = lead & (0x7fU >> size);
  for (const char byte : bytes.substr(1)) code = (code << 6) | (static_cast<uint8_t>(byte) & 0x3fU);
  return fmt::format("'{}' (U+{:04X})", bytes, code);
}

void Scanner::reject_at(size_t offset, std::string_view problem) const {
  const auto continuing = std::ranges::count_if(text_.substr(0, offset), continues_character);
  reject("{} at character {}", problem, offset + 1 - static_cast<size_t>(continuing));
}

}  // namespace twistbook
