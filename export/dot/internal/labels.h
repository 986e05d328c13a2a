// What the nodes of a Graphviz graph say, and how they look.

#ifndef HLO_EXPORT_DOT_INTERNAL_LABELS_H_
#define HLO_EXPORT_DOT_INTERNAL_LABELS_H_

#include <optional>
#include <string>
#include <string_view>

#include "hlo/ir/module.h"

namespace hlo::internal {

// `text` for a label between `<` and `>`: clipped, and harmless.
std::string DotText(std::string_view text);

// The value of a scalar constant, or of a broadcast of one.
std::optional<std::string> ScalarText(Instruction instruction);

// The lines of a label: name, operation, shape and telling attributes.
std::string DotLabel(Instruction instruction);
// One more line, in small print.
std::string DotRemark(std::string_view text);

std::string_view DotFillColor(Instruction instruction);

}  // namespace hlo::internal

#endif  // HLO_EXPORT_DOT_INTERNAL_LABELS_H_
