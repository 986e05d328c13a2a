# The contents of the wheel, which scikit-build-core installs as the component `python`.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
# Without NOMINSIZE, the linker would give the library the bindings' slow copies of inline functions.
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_DOMAIN hlotext NB_SUPPRESS_WARNINGS ${sources})
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_options(_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_link_libraries(_core PRIVATE hlotext::io hlotext::pprof hlotext::viewer)

# jaxlib has its own abseil and nanobind, so nothing of ours may be seen from outside.
if(APPLE)
  target_link_options(_core PRIVATE "LINKER:-exported_symbol,_PyInit__core")
else()
  target_link_options(_core PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()

if(HLOTEXT_SELF_CONTAINED)
  include(self_contained.cmake)
endif()

install(TARGETS _core DESTINATION hlotext COMPONENT python)
if(HLOTEXT_COMMAND)
  install(TARGETS hlotext_command DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT python)
endif()
