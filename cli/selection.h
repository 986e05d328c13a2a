// Looking up the part of a module that flags name.

#ifndef HLO_CLI_SELECTION_H_
#define HLO_CLI_SELECTION_H_

#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"

namespace hlo::cli {

struct Selection {
  Computation computation;
  std::optional<Instruction> instruction;
};

// One for each module that has what is named, or NotFound if none has. With
// both names, the instruction is sought in the computation; with neither, the
// entry is selected. A name may start with `%`.
absl::StatusOr<std::vector<Selection>> Select(
    absl::Span<const Module> modules,
    std::optional<std::string_view> computation,
    std::optional<std::string_view> instruction);

}  // namespace hlo::cli

#endif  // HLO_CLI_SELECTION_H_
