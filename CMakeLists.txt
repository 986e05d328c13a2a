# Builds and installs the library, its GoogleTest matchers and the hlo command.
# Folders, sources and dependencies all come from the Bazel build, so there is no list to maintain here.
cmake_minimum_required(VERSION 3.18)
project(hlotext LANGUAGES CXX)

option(HLOTEXT_COMMAND "Build the hlo command, which needs re2" ON)
option(HLOTEXT_MATCHERS "Build hlotext::testing, which needs GoogleTest" ON)

if(NOT CMAKE_BUILD_TYPE AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/BazelPackages.cmake)

find_package(absl REQUIRED)
find_package(Threads REQUIRED)

# Headers are included as "hlo/FOLDER/x.h".
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/include/hlo" SYMBOLIC)

hlotext_library_folders(folders)
hlotext_add_library(hlo ${folders})
target_compile_features(hlotext_hlo PUBLIC cxx_std_20)
target_include_directories(hlotext_hlo PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(hlotext_hlo PUBLIC Threads::Threads)
install(FILES hlo.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/hlo")

if(HLOTEXT_MATCHERS)
  find_package(GTest CONFIG REQUIRED)
  hlotext_add_library(testing testing)
  target_link_libraries(hlotext_testing PUBLIC hlotext::hlo GTest::gmock)
endif()

if(HLOTEXT_COMMAND)
  # Debian's re2 has no CMake package.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
  add_executable(hlotext_command)
  hlotext_add_folders(hlotext_command cli)
  set_target_properties(hlotext_command PROPERTIES OUTPUT_NAME hlo INSTALL_RPATH_USE_LINK_PATH ON)
  target_link_libraries(hlotext_command PRIVATE hlotext::hlo PkgConfig::re2)
  install(TARGETS hlotext_command)
endif()

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/hlotext")
configure_package_config_file(cmake/hlotextConfig.cmake.in hlotextConfig.cmake
  INSTALL_DESTINATION "${config_dir}")
install(FILES "${PROJECT_BINARY_DIR}/hlotextConfig.cmake" DESTINATION "${config_dir}")
install(EXPORT hlotext_hlo NAMESPACE hlotext:: DESTINATION "${config_dir}")
if(HLOTEXT_MATCHERS)
  install(EXPORT hlotext_testing NAMESPACE hlotext:: DESTINATION "${config_dir}")
endif()

if(SKBUILD)
  add_subdirectory(python)
endif()
