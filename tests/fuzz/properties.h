// What must hold for any input at all. Each returns what went wrong, or
// nothing. docs/fuzzing.md lists them.

#ifndef HLO_TESTS_FUZZ_PROPERTIES_H_
#define HLO_TESTS_FUZZ_PROPERTIES_H_

#include <string>
#include <string_view>

namespace hlo::test {

// A shape that parses can be measured and explained, and its text reads back.
std::string CheckShapeProperties(std::string_view text);

// The parser gives the same modules and diagnostics without its shortcuts.
std::string CheckShortcuts(std::string_view text, bool strict);

// Diagnostics and source maps lie inside the text, and the above.
std::string CheckTextProperties(std::string_view text);

// Every property of a text and of the modules in it, valid or not.
std::string CheckModuleProperties(std::string_view text);
// One of them, which a hash of the text picks. So an input stays plain HLO and
// fails the same way each time, and its mutants go on to the other properties.
std::string CheckOneModuleProperty(std::string_view text);

// Of a proto or a profile, compressed or not: reading and verifying finish, and
// each module that is read comes back the same from text and from a proto.
std::string CheckBinaryProperties(std::string_view bytes);

// Of StableHLO, whole or cut: diagnostics lie inside the text, and each module
// that is read can be verified and costed, and prints and reads back.
std::string CheckStablehloProperties(std::string_view text);

// For a fuzzer: aborts with `failure` unless it is empty.
void AbortOn(const std::string& failure);

}  // namespace hlo::test

#endif  // HLO_TESTS_FUZZ_PROPERTIES_H_
