# Writes OUTPUT, a C++ source whose FUNCTION gives each of FILES (comma-separated, relative to ROOT)
# as text.
string(REPLACE "," ";" files "${FILES}")
list(SORT files)
list(LENGTH files count)
set(entries "")
foreach(path IN LISTS files)
  file(READ "${ROOT}/${path}" text)
  string(APPEND entries "      EmbeddedFile{\"${path}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <array>

#include \"base/embedded.h\"

namespace twistbook {

std::span<const EmbeddedFile> ${FUNCTION}() {
  using namespace std::literals;
  static constexpr std::array<EmbeddedFile, ${count}> kFiles = {
${entries}  };
  return kFiles;
}

}  // namespace twistbook
")
