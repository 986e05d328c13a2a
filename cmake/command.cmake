# Builds and installs the hlo command.

# Debian's re2 has no CMake package.
find_package(PkgConfig REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
# Some releases ask for -std=c++11.
list(FILTER re2_CFLAGS_OTHER EXCLUDE REGEX "^-std=")
set_property(TARGET PkgConfig::re2 PROPERTY INTERFACE_COMPILE_OPTIONS ${re2_CFLAGS_OTHER})

add_library(hlotext_cli OBJECT)
hlotext_add_folders(hlotext_cli cli lsp)
set(libraries hlotext::io hlotext::pprof hlotext::viewer PkgConfig::re2)
target_link_libraries(hlotext_cli PRIVATE ${libraries})

add_executable(hlotext_command $<TARGET_OBJECTS:hlotext_cli>)
set_target_properties(hlotext_command PROPERTIES OUTPUT_NAME hlo)
install(TARGETS hlotext_command)

# On a small module, loading shared libraries would take longer than everything else.
get_target_property(abseil_base absl::base LOCATION)
get_filename_component(abseil_folder "${abseil_base}" DIRECTORY)
file(GLOB abseil_archives "${abseil_folder}/libabsl_*.a")
file(GLOB other_archives ${compressor_archives} "${re2_LIBDIR}/libre2.a")
list(LENGTH other_archives other_count)
if(NOT (HLOTEXT_SELF_CONTAINED AND abseil_archives AND other_count EQUAL 3))
  set_target_properties(hlotext_command PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  target_link_libraries(hlotext_command PRIVATE ${libraries})
  return()
endif()

# Ours are named as files, since as targets they would bring the shared libraries along.
set(ours hlotext_viewer hlotext_pprof hlotext_io hlotext_hlo)
add_dependencies(hlotext_command ${ours})
list(TRANSFORM ours REPLACE ".+" "$<TARGET_FILE:\\0>")
set_target_properties(hlotext_command PROPERTIES LINK_DEPENDS "${ours}")
target_link_libraries(hlotext_command PRIVATE
  -Wl,--start-group ${ours} ${other_archives} ${abseil_archives} -Wl,--end-group -pthread)
include(CheckLinkerFlag)
check_linker_flag(CXX -static HLOTEXT_STATIC_LIBC)
if(HLOTEXT_STATIC_LIBC)
  target_link_options(hlotext_command PRIVATE -static)
else()
  target_link_options(hlotext_command PRIVATE -no-pie)
  target_link_libraries(hlotext_command PRIVATE rt)
endif()
