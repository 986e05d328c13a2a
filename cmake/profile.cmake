# Optimises all targets with a profile, for which it builds the command once more and runs
# tools/train.sh on that. Only GCC's profiles are used; other compilers get link-time optimisation.

set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
add_compile_options(-O2 -ffunction-sections -fdata-sections)
if(NOT APPLE)
  add_link_options(-O2 LINKER:--gc-sections)
endif()

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CROSSCOMPILING OR NOT HLOTEXT_COMMAND)
  return()
endif()

# A profile is filed under the path of its object, which must be the same in both builds.
add_compile_options("-fprofile-prefix-path=${CMAKE_BINARY_DIR}")
if(HLOTEXT_PROFILE_TO)
  add_compile_options("-fprofile-generate=${HLOTEXT_PROFILE_TO}")
  add_link_options(-fprofile-generate)
  return()
endif()

function(hlotext_run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status)
  if(status)
    message(FATAL_ERROR "The profile could not be made. -DHLOTEXT_FASTEST=OFF builds without one.")
  endif()
endfunction()

set(training "${PROJECT_BINARY_DIR}/training")
file(REMOVE_RECURSE "${training}/profile")
get_cmake_property(settings CACHE_VARIABLES)
list(FILTER settings INCLUDE REGEX
  "^(HLOTEXT_.*|absl_DIR|nlohmann_json_DIR|CMAKE_(BUILD_TYPE|MAKE_PROGRAM|PREFIX_PATH|TOOLCHAIN_FILE|EXE_LINKER_FLAGS|CXX_(COMPILER|FLAGS.*)))$")
file(WRITE "${training}/settings.cmake" "")
foreach(name IN LISTS settings)
  file(APPEND "${training}/settings.cmake" "set(${name} [==[${${name}}]==] CACHE STRING \"\")\n")
endforeach()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
if(DEFINED ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  set(cores $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
endif()
hlotext_run("${CMAKE_COMMAND}" -G "${CMAKE_GENERATOR}" -C "${training}/settings.cmake" -S "${PROJECT_SOURCE_DIR}"
  -B "${training}" -DHLOTEXT_MATCHERS=OFF "-DHLOTEXT_PROFILE_TO=${training}/profile")
hlotext_run("${CMAKE_COMMAND}" --build "${training}" --target hlotext_command --parallel ${cores})
hlotext_run(bash "${PROJECT_SOURCE_DIR}/tools/train.sh" "${training}/hlo")

# What training left out, such as the bindings, is still optimised for speed. Generated sources lie in another
# folder in each build, which GCC would take for a stale profile.
add_compile_options("-fprofile-use=${training}/profile" -fprofile-partial-training -fprofile-correction
  -Wno-missing-profile -Wno-coverage-mismatch)
# Across files, GCC 12 loses track of a vector's memory and warns of it.
add_link_options(-fprofile-use -fprofile-partial-training -Wno-free-nonheap-object)
