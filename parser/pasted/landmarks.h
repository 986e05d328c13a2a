// Finds where HLO starts and ends among other text, in time linear in the text.

#ifndef HLO_PARSER_PASTED_LANDMARKS_H_
#define HLO_PARSER_PASTED_LANDMARKS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hlo::internal {

// Text that only HLO has.
struct Landmark {
  enum class Kind : uint8_t {
    kNone,
    kHeader,       // `HloModule m`
    kComputation,  // `ENTRY e {`, `sum (a: f32[]`, `sum { a = f32[`
    kInstruction,  // `x = f32[`, `ROOT x =`
    kBrace,        // `sum {`, which counts only if an instruction follows
  };

  Kind kind = Kind::kNone;
  // From its start to the end of the line.
  std::string_view text;
};

// The first in `line`, unless a comment or a FileCheck directive comes before.
Landmark FindLandmark(std::string_view line);

// That of the first of `lines` to have one.
Landmark FindFirstLandmark(std::string_view lines);

// Logs and strings are undone alike for any language that has such a function.
using LandmarkFinder = Landmark (*)(std::string_view line);

// The size of the instruction that `text` starts with, up to the end of its
// last attribute; 0 if it is cut short. It may span lines.
size_t WholeInstructionSize(std::string_view text);

}  // namespace hlo::internal

#endif  // HLO_PARSER_PASTED_LANDMARKS_H_
