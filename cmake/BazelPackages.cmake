# Functions that make CMake targets from the project's Bazel packages.

# Sets `result` to the matches of `pattern` in the BUILD.bazel of `folder`.
function(hlotext_match_in_build result folder pattern)
  set(build_file "${PROJECT_SOURCE_DIR}/${folder}/BUILD.bazel")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${build_file}")
  file(READ "${build_file}" text)
  string(REGEX MATCHALL "${pattern}" matches "${text}")
  set(${result} ${matches} PARENT_SCOPE)
endfunction()

# Sets `result` to the folders that //:hlo depends on.
function(hlotext_library_folders result)
  hlotext_match_in_build(folders . "\"//[a-z_]+\"")
  list(TRANSFORM folders REPLACE "[\"/]" "")
  set(${result} ${folders} PARENT_SCOPE)
endfunction()

# Links `target` with the abseil libraries that the BUILD.bazel of `folder` names.
function(hlotext_link_abseil target folder)
  hlotext_match_in_build(labels ${folder} "@abseil-cpp//absl/[a-z0-9_:]+")
  foreach(label IN LISTS labels)
    string(REGEX MATCH "absl/([a-z_]+):?(.*)" label "${label}")
    # In CMake, flags:parse is flags_parse, status:statusor is statusor and flags:flag is flags.
    foreach(name "${CMAKE_MATCH_1}_${CMAKE_MATCH_2}" "${CMAKE_MATCH_2}" "${CMAKE_MATCH_1}")
      if(TARGET absl::${name})
        target_link_libraries(${target} PUBLIC absl::${name})
        break()
      endif()
    endforeach()
  endforeach()
endfunction()

# Adds the sources and dependencies of the folders that follow. Each folder compiles as one file.
function(hlotext_add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cc")
    list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
    hlotext_link_abseil(${target} ${folder})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-exceptions>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Defines and installs hlotext::NAME, a static library of the folders that follow.
function(hlotext_add_library name)
  add_library(hlotext_${name} STATIC)
  add_library(hlotext::${name} ALIAS hlotext_${name})
  hlotext_add_folders(hlotext_${name} ${ARGN})
  # Position-independent, so that it can be linked into a shared library or a Python extension.
  set_target_properties(hlotext_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(hlotext_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  install(TARGETS hlotext_${name} EXPORT hlotext_${name})
  install(DIRECTORY ${ARGN} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/hlo"
    FILES_MATCHING PATTERN "*.h" PATTERN "*.def")
endfunction()
