#include "notation/scanner.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

bool is_among(std::u32string_view codes, char32_t code) {
  return codes.find(code) != std::u32string_view::npos;
}

bool is_invisible(char32_t code) {
  return (code >= 0x200b && code <= 0x200f) || (code >= 0x202a && code <= 0x202e) ||
         (code >= 0x2060 && code <= 0x2069) || is_among(U"\u00ad\ufe0e\ufe0f\ufeff", code);
}

/// The ASCII character that a code stands for, or zero.
char plain_form(char32_t code) {
  if (is_among(U"`’‘‛′´ʼʹ｀", code)) return '\'';
  if (code < 0x80) return static_cast<char>(code);
  if (code >= 0xff01 && code <= 0xff5e) return static_cast<char>(code - 0xfee0);
  if ((code >= 0x2000 && code <= 0x200a) || is_among(U"\u00a0\u202f\u205f\u3000", code)) return ' ';
  if (const size_t digit = std::u32string_view(U"⁰¹²³⁴⁵⁶⁷⁸⁹").find(code);
      digit != std::u32string_view::npos)
    return static_cast<char>('0' + digit);
  for (const auto& [codes, plain] : {std::pair{U"\u0085\u2028\u2029", '\n'},
                                     {U"“”„«»", '"'},
                                     {U"⁻‐‑‒–—−", '-'},
                                     {U"⁺", '+'},
                                     {U"×✕", '*'},
                                     {U"↑↓·•∙⋅…", '.'},
                                     {U"→⇒➔", '>'},
                                     {U"【", '['},
                                     {U"】", ']'}}) {
    if (is_among(codes, code)) return plain;
  }
  return '\0';
}

/// The Latin letter that a Cyrillic or Greek one can be taken for, or zero.
char latin_twin(char32_t code) {
  const size_t at = std::u32string_view(U"АВЕКМНОРСТХУЅаехуѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧ").find(code);
  return at == std::u32string_view::npos ? '\0'
                                         : std::string_view("ABEKMHOPCTXYSaexysABEZHIKMNOPTYX")[at];
}

}  // namespace

Scanner::Scanner(std::string_view text) : text_(text) {
  if (text.size() > kMaxTypedBytes)
    reject("a text of {} MB is over the limits of {} MB and {} moves", text.size() >> 20,
           kMaxTypedBytes >> 20, kMaxExpandedMoves);
  if (std::ranges::any_of(text, [](char c) { return static_cast<uint8_t>(c) >= 0x80 || c == '`'; }))
    fold(text);
  const std::string_view whole = trim(text_);
  if (whole.size() >= 2 && whole.front() == '"' && whole.back() == '"') {
    at_ = text_.find('"') + 1;
    text_ = text_.substr(0, text_.rfind('"'));
  }
}

void Scanner::fold(std::string_view typed) {
  size_t count = 0;
  for (; !typed.empty(); ++count) {
    const Character character = first_character(typed);
    const std::string_view bytes = typed.substr(0, std::max<size_t>(1, character.size));
    typed.remove_prefix(bytes.size());
    if (const char plain = plain_form(character.code); plain != '\0') {
      folded_ += plain;
    } else if (!is_invisible(character.code)) {
      folded_ += bytes;
    }
    characters_before_.resize(folded_.size(), count);
  }
  characters_before_.push_back(count);
  text_ = folded_;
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
  while (true) {
    accept_while([](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
    if (accept("//")) {
      accept_while([](char c) { return c != '\n' && c != '\r'; });
    } else if (rest().starts_with("/*")) {
      const size_t end = text_.find("*/", at_ + 2);
      if (end == std::string_view::npos) reject_at(at_, "unclosed comment");
      at_ = end + 2;
    } else {
      return;
    }
  }
}

std::string Scanner::describe_next() const {
  if (at_end()) return "end of text";
  const Character character = first_character(rest());
  if (character.code < ' ' || (character.code >= 0x7f && character.code < 0xa0))
    return fmt::format("byte 0x{:02x}", static_cast<uint8_t>(peek()));
  if (character.size == 1) return fmt::format("'{}'", peek());
  const char twin = latin_twin(character.code);
  return fmt::format("{}'{}' (U+{:04X})",
                     twin == '\0' ? ""
                                  : fmt::format("that only looks like {}, the {} letter ", twin,
                                                character.code >= 0x400 ? "Cyrillic" : "Greek"),
                     rest().substr(0, character.size), static_cast<uint32_t>(character.code));
}

std::string Scanner::place_of(size_t offset) const {
  return fmt::format("at character {}",
                     (characters_before_.empty() ? offset : characters_before_.at(offset)) + 1);
}

void Scanner::reject_at(size_t offset, std::string_view problem) const {
  reject("{} {}", problem, place_of(offset));
}

bool is_blank_or_comment(std::string_view line) {
  constexpr size_t kBytesThatTell = 4096;
  const Scanner scanner(trim(line).substr(0, kBytesThatTell));
  const std::string_view text = trim(scanner.rest());
  return text.empty() || text.starts_with('#') || text.starts_with("//");
}

}  // namespace twistbook
