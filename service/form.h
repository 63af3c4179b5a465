// The fields of a request, declared once. From them the command line gets its options and manual,
// HTTP its JSON fields, and every door the same checks.
#pragma once

#include <deque>
#include <variant>

#include "service/jobs/common.h"

namespace twistbook::service {

struct Field {
  using Target = std::variant<bool*, Text*, Number*, Seconds*, Bytes*, Texts*>;

  std::string name;  ///< as in "max_pieces"
  Target target;
  std::string example;  ///< of a value
  std::string help;
  int lowest = 0;
  int highest = 0;
  bool is_subject = false;  ///< whether it is what follows the command
  bool is_single = false;   ///< a subject of one word
  bool is_local =
      false;  ///< it names a file or claims the machine, so no caller from afar may set it
  bool is_hidden = false;
  bool is_required = false;
  char letter = 0;  ///< that also names it on the command line
  Texts needed = {};
  Texts excluded = {};
  Texts typed = {};  ///< the texts that it was set from

  Field& local() { return with(is_local); }
  Field& hidden() { return with(is_hidden); }
  Field& required() { return with(is_required); }
  Field& single() { return with(is_single); }
  Field& needs(const std::string& other);
  Field& excludes(const Texts& others);

  bool is_flag() const { return std::holds_alternative<bool*>(target); }
  bool is_list() const { return std::holds_alternative<Texts*>(target); }
  bool is_given() const;
  /// Reads a value as people type it. A list gains one, and a flag is raised.
  void set(const std::string& text);

 private:
  Field& with(bool& property) {
    property = true;
    return *this;
  }
};

/// It points into a request, which must outlive it.
class Form {
 public:
  Field& add(const std::string& name, Field::Target target, const std::string& example,
             const std::string& help);
  Field& flag(const std::string& name, bool& value, const std::string& help);
  Field& number(const std::string& name, Number& value, int lowest, int highest,
                const std::string& help);
  Field& subject(const std::string& name, Field::Target target, const std::string& usage);

  std::deque<Field>& fields() { return fields_; }
  Field* find(std::string_view name);
  /// Throws if a number is out of range, or the fields that are given do not go together.
  void check();

 private:
  std::deque<Field> fields_;
};

/// Every field of a request.
template <class Request>
void declare_all(Form& form, Request& request) {
  declare_common(form, request);
  declare(form, request);
}

}  // namespace twistbook::service
