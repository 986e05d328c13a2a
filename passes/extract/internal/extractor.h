// Makes a module of a part of another. Whether it is valid is not checked.

#ifndef HLO_PASSES_EXTRACT_INTERNAL_EXTRACTOR_H_
#define HLO_PASSES_EXTRACT_INTERNAL_EXTRACTOR_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/ir/module.h"
#include "hlo/passes/extract/internal/partners.h"

namespace hlo::internal {

// Some instructions of one computation. Their other operands become parameters.
struct Cut {
  InstructionSet taken;
  // The first parameters. The rest are numbered by first use.
  InstructionList inputs;
  // Among `taken`. One is the root, and several make a tuple.
  InstructionList outputs;
};

absl::StatusOr<Module> CopyAsModule(const Cut& cut, std::string_view name);
absl::StatusOr<Module> CopyAsModule(Computation computation,
                                    std::string_view name);

// Puts the entry's shapes in the header, because XLA otherwise resets their
// layouts if the header has any other attribute.
absl::Status WriteEntryLayout(Module& module);

}  // namespace hlo::internal

#endif  // HLO_PASSES_EXTRACT_INTERNAL_EXTRACTOR_H_
