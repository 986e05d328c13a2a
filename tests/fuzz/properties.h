// What must hold for any text at all. Each returns what went wrong, or nothing.

#ifndef HLO_TESTS_FUZZ_PROPERTIES_H_
#define HLO_TESTS_FUZZ_PROPERTIES_H_

#include <string>
#include <string_view>

#include "hlo/ir/module.h"

namespace hlo::test {

// A shape that parses can be measured and explained, and its text reads back.
std::string CheckShapeProperties(std::string_view text);

// The parser gives the same modules and diagnostics without its shortcuts.
std::string CheckShortcuts(std::string_view text);

// The above; and parsing, verifying and printing finish, diagnostics lie inside
// the text, and what is printed by default reads back as the same module.
std::string CheckModuleProperties(std::string_view text);

// Of a proto or a profile, compressed or not: reading and verifying finish, and
// each module that is read comes back the same from text and from a proto.
std::string CheckBinaryProperties(std::string_view bytes);

// For a fuzzer: aborts with `failure` unless it is empty.
void AbortOn(const std::string& failure);

// Nodes nest and lie inside the text, and printing keeps what they say.
std::string CheckSourceMaps(std::string_view text);

// One value can stand for millions, which XLA's styles would spell out.
bool HasAbbreviatedConstant(const Module& module);

}  // namespace hlo::test

#endif  // HLO_TESTS_FUZZ_PROPERTIES_H_
