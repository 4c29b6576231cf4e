# lander_unite(target): compiles its sources several at a time. Most of a file's time goes on the same standard headers,
# in the compiler and in clang-tidy alike. CMake's own UNITY_BUILD will not do, because Clang's analyser looks into
# included sources only from a file with "UnifiedSource" in its name.
function(lander_unite target)
  if(NOT LANDER_UNITY)
    return()
  endif()
  set(most_in_batch 20)  # enough to hold all of sim, so that the compiler can inline a whole tick
  if(target STREQUAL "lander_pilots")
    set(most_in_batch 60)  # and likewise a pilot's share of one
  endif()
  get_target_property(sources ${target} SOURCES)
  set(alone "")
  foreach(source ${sources})
    get_source_file_property(definitions ${source} TARGET_DIRECTORY ${target} COMPILE_DEFINITIONS)
    if(definitions OR NOT IS_ABSOLUTE ${source})
      list(APPEND alone ${source})
      list(REMOVE_ITEM sources ${source})
    endif()
  endforeach()

  get_target_property(folder ${target} BINARY_DIR)
  list(LENGTH sources count)
  math(EXPR batches "(${count} + ${most_in_batch} - 1) / ${most_in_batch}")
  math(EXPR batch_size "(${count} + ${batches} - 1) / ${batches}")
  # GCC takes an included source for a header, and warns of its anonymous namespace. Clang has no such option.
  set(preamble "#ifndef __clang__\n#pragma GCC diagnostic ignored \"-Wsubobject-linkage\"\n#endif\n")
  set(united "")
  foreach(batch RANGE 1 ${batches})
    math(EXPR first "(${batch} - 1) * ${batch_size}")
    list(SUBLIST sources ${first} ${batch_size} lines)
    list(TRANSFORM lines REPLACE "(.+)" "#include \"\\1\"  // NOLINT(bugprone-suspicious-include)\n")
    string(JOIN "" text ${lines})
    set(file ${folder}/unity/UnifiedSource-${target}-${batch}.cpp)
    file(GENERATE OUTPUT ${file} CONTENT "${preamble}${text}")
    list(APPEND united ${file})
  endforeach()
  set_target_properties(${target} PROPERTIES SOURCES "${united};${alone}")
endfunction()
