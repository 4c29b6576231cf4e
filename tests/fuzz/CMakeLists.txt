# tests/fuzz/run.sh builds and runs this.
add_executable(fuzz_readers fuzz_readers.cpp)
target_link_libraries(fuzz_readers PRIVATE lander::height_maps lander_options)
if(LANDER_FUZZ)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
else()
  set_target_properties(fuzz_readers PROPERTIES EXCLUDE_FROM_ALL ON)  # still known to clang-tidy and editors
endif()
