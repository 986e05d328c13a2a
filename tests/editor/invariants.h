// What every edit promises, for the editor's tests and the fuzzer.

#ifndef HLO_TESTS_EDITOR_INVARIANTS_H_
#define HLO_TESTS_EDITOR_INVARIANTS_H_

#include <string>

#include "hlo/ir/module.h"

namespace hlo::test {

// Everything about a module that its text shows, in its own order.
std::string Snapshot(const Module& module);

// Where lists, reverse edges or lookups disagree with the forward edges, or
// nothing.
std::string FindInconsistency(const Module& module);

// Whether async-starts on several threads reach one computation. As in XLA, it
// is then on that of the last in the text, which printing may change.
bool HasContestedThread(const Module& module);

}  // namespace hlo::test

#endif  // HLO_TESTS_EDITOR_INVARIANTS_H_
