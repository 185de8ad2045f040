# Writes build_identity(): cmake -D ROOT=folder -D LIST=file -D OUTPUT=build_identity.cpp -P build_identity.cmake
# LIST has a line that describes the toolchain, and then a line for each source file under ROOT.
file(STRINGS "${LIST}" names ENCODING UTF-8)
list(POP_FRONT names hashes)
foreach(name IN LISTS names)
  file(SHA256 "${ROOT}/${name}" hash)
  string(APPEND hashes " ${name} ${hash}")
endforeach()
string(SHA256 identity "${hashes}")
file(WRITE "${OUTPUT}" "#include <string_view>

namespace splinebake::cli {
std::string_view build_identity() { return \"${identity}\"; }
}
")
