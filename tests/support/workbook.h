#pragma once

#include <zip.h>

#include <map>
#include <stdexcept>

#include "base/text.h"
#include "tests/support/child.h"

namespace twistbook::testing {

/// A workbook as other programs write it: with its parts under other names, and its cells as
/// `rows`.
inline std::string workbook_of(const std::string& rows) {
  const std::map<std::string, std::string> parts = {
      {"_rels/.rels", R"(<Relationships><Relationship Id="a" Type="x/officeDocument" )"
                      R"(Target="/book/main.xml"/></Relationships>)"},
      {"book/main.xml", R"(<workbook><sheets><sheet name="Algs" r:id="s"/></sheets></workbook>)"},
      {"book/_rels/main.xml.rels", R"(<Relationships><Relationship Id="s" Type="x/worksheet" )"
                                   R"(Target="../tabs/1.xml"/></Relationships>)"},
      {"tabs/1.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"}};
  const Scratch scratch;
  zip_t* archive = zip_open((scratch / "made.xlsx").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, text] : parts)
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
  if (zip_close(archive) != 0) throw std::runtime_error(zip_strerror(archive));
  return read_file(scratch / "made.xlsx");
}

}  // namespace twistbook::testing
