// All the values that are one tuple as it travels: through calls, loops,
// branches and copies, and inside other tuples. They must lose elements
// together.

#ifndef HLO_EDITOR_INTERNAL_TUPLE_WEB_H_
#define HLO_EDITOR_INTERNAL_TUPLE_WEB_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

struct TupleWeb {
  // The part at `place` of an instruction's result.
  struct Member {
    Instruction value;
    IntList place;
  };

  std::vector<Member> members;
  // The `tuple` instructions that make it, and those that read one element.
  InstructionList makers;
  InstructionList readers;
};

// A refusal if something else makes it or takes it whole, as a sort or a
// custom call may, or if the shapes disagree.
absl::StatusOr<TupleWeb> TraceTuple(Instruction tuple);

}  // namespace hlo::internal

#endif  // HLO_EDITOR_INTERNAL_TUPLE_WEB_H_
