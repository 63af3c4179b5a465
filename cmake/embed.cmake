# Writes OUTPUT, a C++ source that holds each of FILES (comma-separated, relative to ROOT) as text.
string(REPLACE "," ";" files "${FILES}")
list(SORT files)
set(entries "")
foreach(path IN LISTS files)
  file(READ "${ROOT}/${path}" text)
  string(APPEND entries "      EmbeddedFile{\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <array>

#include \"puzzle/embedded.h\"

std::span<const twistbook::EmbeddedFile> twistbook::embedded_files() {
  static constexpr std::array kFiles = {
${entries}  };
  return kFiles;
}
")
