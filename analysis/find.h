// Finds the instructions of a module that meet some conditions.

#ifndef HLO_ANALYSIS_FIND_H_
#define HLO_ANALYSIS_FIND_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/analysis/pattern/pattern.h"
#include "hlo/ir/module.h"

namespace hlo {

// Every condition that is set must hold. A test's answer may be reused for the
// same text.
struct FindOptions {
  using TextTest = std::function<bool(std::string_view)>;

  // `all-to-all-start` is also tried as `async-start` and as `all-to-all`.
  TextTest opcode;
  TextTest name;
  // This tests the instruction's own op_name, which is empty if it has none.
  TextTest op_name;
  // This tests the result's shape, with layouts: "f32[2,3]{1,0}".
  TextTest shape;
  // This is for all the arrays in the result together. An unbounded size
  // exceeds any minimum.
  int64_t min_bytes = 0;
  std::optional<Pattern> pattern = {};
  // Whether IsMatrixProduct() must hold.
  bool matrix_products = false;
  // This is `FILE` or `FILE:LINE`, in any frame of the Python stack that the
  // instruction is blamed on. FILE is a path, or its end from a slash on.
  std::string source = {};
};

struct FoundInstruction {
  Instruction instruction;
  // This is its line in the module's source. What an Editor made has none.
  std::optional<uint32_t> line;
  // This is the size of all the arrays in the result, if they have one.
  std::optional<int64_t> bytes;
  // These are there only if the search had a pattern.
  std::optional<Captures> captures = {};

  // Returns the instruction on one line: as it was written, if that took only
  // one.
  std::string Text() const;
  // Returns `FILE:LINE: TEXT`, with no line break. LINE is 0 if there is no
  // text.
  std::string ToString() const;
  // Returns one JSON object on one line; docs/cli.md lists its keys.
  std::string ToJson() const;
};

// Returns the matches in the order of the text. What async sugar only implies
// is passed over.
std::vector<FoundInstruction> FindInstructions(const Module& module,
                                               const FindOptions& options);

// Narrows what was found in one module to what also meets `options`, whose
// pattern is not looked at.
void KeepMatches(const FindOptions& options,
                 std::vector<FoundInstruction>& found);

}  // namespace hlo

#endif  // HLO_ANALYSIS_FIND_H_
