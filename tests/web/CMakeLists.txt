# The pinned flights, and what depends on the C and C++ libraries, as WebAssembly for Node.
include(../support/Catch.cmake)
add_catch_program(wasm_tests ${PROJECT_SOURCE_DIR}/tests/pilots/pinned_flights_test.cpp
                  ${PROJECT_SOURCE_DIR}/tests/io/base/text_test.cpp)
lander_unite(wasm_tests)
target_compile_options(wasm_tests PRIVATE -O0)
target_compile_definitions(wasm_tests PRIVATE CATCH_CONFIG_NO_POSIX_SIGNALS)
target_link_options(wasm_tests PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
