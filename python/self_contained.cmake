# Puts what the extension needs into the wheel, but for the C and C++ libraries. A library that has
# no archive where it is installed stays shared, and must be there at run time.

# The archives come before the shared libraries of the same names, of which nothing is then needed.
file(GLOB archives ${compressor_archives})
target_link_options(_core PRIVATE LINKER:--as-needed)
target_link_libraries(_core PRIVATE hlotext::hlo ${archives})

# Debian's archives of abseil cannot be linked into a shared object, so the extension gets copies
# of the shared libraries. They find each other through its RPATH, which a RUNPATH would not allow.
get_target_property(abseil_type absl::base TYPE)
if(abseil_type STREQUAL "SHARED_LIBRARY")
  set_target_properties(_core PROPERTIES INSTALL_RPATH "$ORIGIN/.libs")
  target_link_options(_core PRIVATE LINKER:--disable-new-dtags)
  install(CODE [[
    file(GET_RUNTIME_DEPENDENCIES MODULES "$<TARGET_FILE:_core>" RESOLVED_DEPENDENCIES_VAR libraries
      PRE_INCLUDE_REGEXES "^libabsl_" PRE_EXCLUDE_REGEXES ".")
    foreach(library IN LISTS libraries)
      get_filename_component(name "${library}" NAME)
      configure_file("${library}" "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/hlotext/.libs/${name}" COPYONLY)
    endforeach()
  ]] COMPONENT python)
endif()
