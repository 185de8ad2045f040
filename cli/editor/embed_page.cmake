# Writes the page's files as C++: cmake -D FOLDER=page -D OUTPUT=page_files.cpp -P embed_page.cmake
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.html ${FOLDER}/*.css ${FOLDER}/*.js)
set(cases "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND cases "    if (name == \"${name}\") return \"${escaped}\";\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"page_files.hpp\"

std::string_view splinebake::editor::page_file(std::string_view name) {
${cases}    return {};
}
")
