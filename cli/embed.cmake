# Writes a folder's files as a function of embedded.hpp: cmake -D FOLDER=page -D FUNCTION=page_files -P embed.cmake
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.html ${FOLDER}/*.css ${FOLDER}/*.js ${FOLDER}/*.inx ${FOLDER}/*.py)
set(rows "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "        {\"${name}\", \"${escaped}\"},\n")
endforeach()
file(WRITE ${FUNCTION}.cpp "#include \"embedded.hpp\"

std::span<const splinebake::cli::EmbeddedFile> splinebake::cli::${FUNCTION}() {
    static constexpr EmbeddedFile files[]{
${rows}    };
    return files;
}
")
