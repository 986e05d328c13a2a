// The properties that properties.cc picks from, and what they share.

#ifndef HLO_TESTS_FUZZ_FAMILIES_H_
#define HLO_TESTS_FUZZ_FAMILIES_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

#include "hlo/hlo.h"

namespace hlo::test {

// The free choices of a property or a mutation, which follow from a seed.
class Dice {
 public:
  explicit Dice(uint64_t seed) : random_(seed) {}

  size_t Below(size_t limit) { return (random_() >> 8) % limit; }
  bool OneIn(size_t count) { return Below(count) == 0; }
  uint64_t Seed() { return random_(); }
  template <typename List>
  const auto& OneOf(const List& list) {
    return list[Below(std::size(list))];
  }
  // The entry more often than the others.
  Computation AnyComputation(const Module& module) {
    return OneIn(2) ? module.entry() : OneOf(module.computations());
  }
  Instruction AnyInstruction(const Module& module) {
    return OneOf(AnyComputation(module).instructions());
  }

 private:
  // A Mersenne twister takes too long to seed for a handful of choices.
  std::minstd_rand random_;
};

inline std::string Unless(bool holds, std::string_view failure) {
  return holds ? "" : std::string(failure) + "\n";
}

// A line can stand for millions of values or shapes, which printing spells out.
bool IsVast(const Module& module);

bool IsOfAnotherDialect(Instruction instruction);
// Whether `read`, which was read from a text of `module`, is equivalent to it,
// or may not be. What is of another dialect means what its neighbours make it.
bool IsAsPrinted(const Module& read, const Module& module);

// text_properties.cc
std::string CheckRanges(const Diagnostics& diagnostics, size_t text_size);
std::string CheckGrammar(const Source& source, Dice& dice);
std::string CheckThreads(const Source& source, Dice& dice);
std::string CheckDiagnostics(const Source& source, Dice& dice);
std::string CheckSourceMaps(const Source& source, Dice& dice);
std::string CheckEditorSupport(const Source& source, Dice& dice);
std::string CheckMinimalPrinting(const Source& source, Dice& dice);

// The rest take a module that need not be valid, and may change it.

// export_properties.cc
std::string CheckJsonSyntax(const std::string& text);
std::string CheckSafeToShow(const std::string& text);
std::string CheckRoundTrip(Module& module, Dice& dice);
std::string CheckProtoTrip(Module& module, Dice& dice);
std::string CheckProto(Module& module, Dice& dice);
std::string CheckJson(Module& module, Dice& dice);
std::string CheckDot(Module& module, Dice& dice);
std::string CheckViewer(Module& module, Dice& dice);

// change_properties.cc
std::string CheckEdits(Module& module, Dice& dice);
std::string CheckInlining(Module& module, Dice& dice);
std::string CheckWatching(Module& module, Dice& dice);
std::string CheckPruning(Module& module, Dice& dice);
std::string CheckUpgrade(Module& module, Dice& dice);
std::string CheckExtraction(Module& module, Dice& dice);
std::string CheckAnonymizing(Module& module, Dice& dice);
std::string CheckReduction(Module& module, Dice& dice);

// analysis_properties.cc
std::string CheckCost(Module& module, Dice& dice);
std::string CheckMemory(Module& module, Dice& dice);
std::string CheckCommunication(Module& module, Dice& dice);
std::string CheckAdvice(Module& module, Dice& dice);
std::string CheckStats(Module& module, Dice& dice);
std::string CheckDiff(Module& module, Dice& dice);
std::string CheckPatterns(Module& module, Dice& dice);

}  // namespace hlo::test

#endif  // HLO_TESTS_FUZZ_FAMILIES_H_
