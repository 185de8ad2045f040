# The three WebAssembly modules of the npm package. cli/packaging/make-npm builds and packs them.
set(memory -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sABORTING_MALLOC=0 -sSTACK_SIZE=2MB -sINITIAL_HEAP=1MB)

# A module with no JavaScript of Emscripten's, which exports the functions that a C header declares.
function(splinebake_wasm name header)
  add_executable(${name} ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} declarations)
  string(REGEX MATCHALL "sb_[a-z0-9_]+\\(" functions "${declarations}")
  list(TRANSFORM functions REPLACE "(.*)\\(" "_\\1")
  list(JOIN functions "," exports)
  target_link_options(${name} PRIVATE ${memory} --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=_malloc,_free,${exports})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
endfunction()

set(lib ${PROJECT_SOURCE_DIR}/lib)
splinebake_wasm(runtime_wasm ${lib}/runtime/include/splinebake/runtime.h batches.cpp)
target_link_libraries(runtime_wasm PRIVATE splinebake::runtime)
target_link_options(runtime_wasm PRIVATE -Oz -sMALLOC=emmalloc)

file(GLOB library CONFIGURE_DEPENDS ${lib}/library/*.cpp)
splinebake_wasm(baker_wasm ${lib}/library/include/splinebake/splinebake.h baking.cpp ${library})
target_compile_definitions(baker_wasm PRIVATE SPLINEBAKE_VERSION="${PROJECT_VERSION}")
target_include_directories(baker_wasm PRIVATE ${lib}/library/include)
target_link_libraries(baker_wasm PRIVATE splinebake_pipeline)
# bake.js gives the function that reads files.
target_link_options(baker_wasm PRIVATE -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)

# The command line, which lib/platform/node starts.
target_link_options(splinebake PRIVATE ${memory} -lembind -sENVIRONMENT=node -sNODERAWFS -sMODULARIZE -sEXIT_RUNTIME
  -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=callMain,ENV,FS)
set_target_properties(splinebake PROPERTIES SUFFIX .cjs)
