cmake_minimum_required(VERSION 3.18)
project(consumer LANGUAGES CXX)
enable_testing()

find_package(hlotext 0.2 REQUIRED COMPONENTS testing)

add_executable(library_test library_test.cc)
target_link_libraries(library_test PRIVATE hlotext::hlo)
add_test(NAME library_test COMMAND library_test)

add_executable(matchers_test matchers_test.cc)
target_link_libraries(matchers_test PRIVATE hlotext::testing GTest::gtest_main)
add_test(NAME matchers_test COMMAND matchers_test)

# run.sh brings the source from tests/compat.
add_executable(released_test released_test.cc)
target_link_libraries(released_test PRIVATE hlotext::testing GTest::gtest_main)
add_test(NAME released_test COMMAND released_test)
