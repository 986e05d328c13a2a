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
  // From the metadata; empty if there is none.
  TextTest op_name;
  // The result's, with layouts: "f32[2,3]{1,0}".
  TextTest shape;
  // Of all the arrays in the result. An unbounded size exceeds any minimum.
  int64_t min_bytes = 0;
  std::optional<Pattern> pattern = {};
  // Only those for which IsMatrixProduct() holds.
  bool matrix_products = false;
  // `FILE` or `FILE:LINE`, in any frame of the instruction's Python stack. FILE
  // is a path, or its end from a slash on.
  std::string source = {};
};

struct FoundInstruction {
  Instruction instruction;
  // In the module's source. Absent for what an Editor made.
  std::optional<uint32_t> line;
  // Of all the arrays in the result. Absent if there is no such size.
  std::optional<int64_t> bytes;
  // Absent unless the search had a pattern.
  std::optional<Captures> captures = {};

  // The instruction on one line: as it was written, if that took only one.
  std::string Text() const;
  // `FILE:LINE: TEXT`, with no line break. LINE is 0 if there is no text.
  std::string ToString() const;
  // One JSON object on one line; docs/cli.md lists its keys.
  std::string ToJson() const;
};

// In the order of the text. What async sugar only implies is passed over.
std::vector<FoundInstruction> FindInstructions(const Module& module,
                                               const FindOptions& options);

}  // namespace hlo

#endif  // HLO_ANALYSIS_FIND_H_
