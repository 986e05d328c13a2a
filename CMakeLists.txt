# Builds and installs the library, its GoogleTest matchers and the hlo command.
# `./dev lint` holds the two lists below to those of //:hlo and bazel/rules.bzl.
cmake_minimum_required(VERSION 3.18)

file(STRINGS base/version.h version REGEX "kVersion = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS base/version.h)
project(hlotext VERSION ${version} LANGUAGES CXX)

option(HLOTEXT_COMMAND "Build the hlo command, which needs re2" ON)
option(HLOTEXT_IO "Build hlotext::io, ::pprof and ::viewer, which need protozero, zlib and zstd" ${HLOTEXT_COMMAND})
option(HLOTEXT_MATCHERS "Build hlotext::testing, which needs GoogleTest" ON)

if(NOT CMAKE_BUILD_TYPE AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# They are what pip gets.
set(fastest OFF)
set(self_contained OFF)
if(SKBUILD AND CMAKE_BUILD_TYPE STREQUAL "Release")
  set(fastest ON)
endif()
if(SKBUILD AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(self_contained ON)
endif()
option(HLOTEXT_FASTEST "Optimise at link time and with a profile, which builds twice" ${fastest})
option(HLOTEXT_SELF_CONTAINED "On Linux, link other libraries into the command and the wheel" ${self_contained})

find_package(absl REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)

# Headers are included as "hlo/FOLDER/x.h". A profile names them by path, so both of its builds share this folder.
set(HLOTEXT_INCLUDE "${PROJECT_BINARY_DIR}/include" CACHE PATH "The folder that holds the link `hlo` to the sources")
mark_as_advanced(HLOTEXT_INCLUDE)
file(MAKE_DIRECTORY "${HLOTEXT_INCLUDE}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}" "${HLOTEXT_INCLUDE}/hlo" SYMBOLIC)

if(HLOTEXT_FASTEST)
  include(cmake/profile.cmake)
endif()

set(library_folders analysis base builder editor export infer ir lexer lint parser passes printer report shape stablehlo verifier)
set(abseil absl::algorithm_container absl::base absl::core_headers absl::flat_hash_map
  absl::flat_hash_set absl::function_ref absl::hash absl::inlined_vector absl::int128 absl::span
  absl::status absl::statusor absl::str_format absl::strings)

# Adds the sources of the folders that follow. Each folder and subfolder compiles as one file.
function(hlotext_add_folders target)
  list(TRANSFORM ARGN APPEND /*.cc)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${ARGN})
  # They need more libraries, and so are targets of their own.
  if(target STREQUAL "hlotext_hlo")
    list(FILTER sources EXCLUDE REGEX "^(export/(pprof|viewer)|lint/folders)/")
  endif()
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-exceptions>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage -fno-semantic-interposition>)
endfunction()

# Defines hlotext::NAME, a static library of the folders that follow, and installs it in `export`.
function(hlotext_add_library name export)
  add_library(hlotext_${name} STATIC)
  add_library(hlotext::${name} ALIAS hlotext_${name})
  hlotext_add_folders(hlotext_${name} ${ARGN})
  # Position-independent, so that it can be linked into a shared library or a Python extension.
  set_target_properties(hlotext_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  install(TARGETS hlotext_${name} EXPORT ${export})
  foreach(folder IN LISTS ARGN)
    install(DIRECTORY ${folder}/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/hlo/${folder}"
      FILES_MATCHING PATTERN "*.h" PATTERN "*.def")
  endforeach()
endfunction()

hlotext_add_library(hlo hlotext_hlo ${library_folders})
target_compile_features(hlotext_hlo PUBLIC cxx_std_20)
target_include_directories(hlotext_hlo PUBLIC
  "$<BUILD_INTERFACE:${HLOTEXT_INCLUDE}>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(hlotext_hlo PUBLIC ${abseil} Threads::Threads
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
install(FILES hlo.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/hlo")

if(HLOTEXT_IO OR HLOTEXT_COMMAND OR SKBUILD)
  # By path, so that users of hlotext::hlo alone need not find them.
  find_library(HLOTEXT_ZLIB z REQUIRED)
  find_library(HLOTEXT_ZSTD zstd REQUIRED)
  find_path(HLOTEXT_PROTOZERO_INCLUDE protozero/pbf_writer.hpp REQUIRED)
  find_path(HLOTEXT_ZLIB_INCLUDE zlib.h REQUIRED)
  find_path(HLOTEXT_ZSTD_INCLUDE zstd.h REQUIRED)
  set(compressor_archives ${HLOTEXT_ZLIB} ${HLOTEXT_ZSTD})
  list(TRANSFORM compressor_archives REPLACE "\\.so$" .a)
  hlotext_add_library(io hlotext_hlo io lint/folders)
  target_include_directories(hlotext_io SYSTEM PRIVATE
    ${HLOTEXT_PROTOZERO_INCLUDE} ${HLOTEXT_ZLIB_INCLUDE} ${HLOTEXT_ZSTD_INCLUDE})
  target_link_libraries(hlotext_io PUBLIC hlotext::hlo PRIVATE ${HLOTEXT_ZLIB} ${HLOTEXT_ZSTD})
  # io/proto/BUILD.bazel says why.
  set_source_files_properties(io/proto/encoder.cc io/proto/wire.cc PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fexceptions)

  hlotext_add_library(pprof hlotext_hlo export/pprof)
  target_include_directories(hlotext_pprof SYSTEM PRIVATE ${HLOTEXT_PROTOZERO_INCLUDE})
  target_link_libraries(hlotext_pprof PUBLIC hlotext::hlo)
  target_compile_options(hlotext_pprof PRIVATE -fexceptions)

  find_program(HLOTEXT_AWK awk REQUIRED)
  set(viewer "${PROJECT_SOURCE_DIR}/export/viewer")
  file(GLOB page CONFIGURE_DEPENDS "${viewer}/page/*")
  add_custom_command(OUTPUT page_template.cc DEPENDS "${viewer}/embed.awk" ${page} VERBATIM
    COMMAND ${HLOTEXT_AWK} -v out=page_template.cc -f "${viewer}/embed.awk" "${viewer}/page/index.html")
  hlotext_add_library(viewer hlotext_hlo export/viewer ide)
  target_sources(hlotext_viewer PRIVATE "${PROJECT_BINARY_DIR}/page_template.cc")
  target_include_directories(hlotext_viewer SYSTEM PRIVATE ${HLOTEXT_ZLIB_INCLUDE})
  target_link_libraries(hlotext_viewer PUBLIC hlotext::hlo PRIVATE ${HLOTEXT_ZLIB})
endif()

if(HLOTEXT_MATCHERS)
  find_package(GTest CONFIG REQUIRED)
  hlotext_add_library(testing hlotext_testing testing)
  target_link_libraries(hlotext_testing PUBLIC hlotext::hlo GTest::gmock)
endif()

if(HLOTEXT_COMMAND)
  include(cmake/command.cmake)
endif()

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/hlotext")
configure_package_config_file(cmake/hlotextConfig.cmake.in hlotextConfig.cmake
  INSTALL_DESTINATION "${config_dir}")
write_basic_package_version_file(hlotextConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/hlotextConfig.cmake" "${PROJECT_BINARY_DIR}/hlotextConfigVersion.cmake"
  DESTINATION "${config_dir}")
install(EXPORT hlotext_hlo NAMESPACE hlotext:: DESTINATION "${config_dir}")
if(HLOTEXT_MATCHERS)
  install(EXPORT hlotext_testing NAMESPACE hlotext:: DESTINATION "${config_dir}")
endif()

if(SKBUILD)
  add_subdirectory(python)
endif()
