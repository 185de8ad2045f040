# Writes files as a function of embedded.hpp: cmake -D FOLDER=page -D NAMES=a.js,b.js -D FUNCTION=page_files -P embed.cmake
string(REPLACE "," ";" names "${NAMES}")
list(LENGTH names count)
set(rows "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "        {\"${name}\", \"${escaped}\"sv},\n")
endforeach()
file(WRITE ${FUNCTION}.cpp "#include <array>

#include \"embedded.hpp\"

std::span<const splinebake::cli::EmbeddedFile> splinebake::cli::${FUNCTION}() {
    using namespace std::literals;
    static constexpr std::array<EmbeddedFile, ${count}> files{{
${rows}    }};
    return files;
}
")
