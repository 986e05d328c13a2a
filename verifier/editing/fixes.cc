#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/suggestion.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/infer/infer.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/parser/highlight/highlight.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/parser/source_map/internal/symbols.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/validate.h"
#include "hlo/verifier/editing/editing.h"

namespace hlo::internal {
namespace {

// The range may be a whole attribute. The word is the first that is quoted.
std::optional<Fix> RespellingFor(const Diagnostic& diagnostic,
                                 const SourceMap& map) {
  const std::string_view message = diagnostic.message;
  const std::string_view meant = Suggestion::MeantIn(message);
  if (meant.empty()) return std::nullopt;
  const std::string_view quotation = message.substr(message.find('\''));
  std::optional<Fix> fix;
  ForEachToken(ParsedSource(map), *diagnostic.range,
               [&](const RoledToken& token) {
                 if (!fix && quotation.starts_with(Quoted(token.text)))
                   fix = {token.range, std::string(meant)};
               });
  return fix;
}

// A few lines can infer a shape whose text would take gigabytes.
bool IsVast(const Shape& shape) { return shape.subshape_count() > 1 << 16; }

std::optional<Shape> InferredShape(Instruction instruction) {
  std::vector<Shape> operands;
  for (const Instruction operand : instruction.operands())
    operands.push_back(operand.shape());
  const Shape& declared = instruction.shape();
  const absl::StatusOr<Shape> inferred =
      InferShape(instruction.opcode(), operands,
                 Attributes(instruction.attributes()), declared);
  if (!inferred.ok() || IsVast(*inferred) || !ValidateShape(*inferred).ok() ||
      Compatible(*inferred, declared)) {
    return std::nullopt;
  }
  const bool keeps_layout = declared.is_array() && inferred->is_array() &&
                            declared.rank() == inferred->rank();
  return keeps_layout ? inferred->WithLayout(declared.layout()) : *inferred;
}

// What should stand in place of a shape of `owner`.
std::optional<Shape> RightShape(DiagnosticCode code, const SourceNode& owner) {
  const std::optional<Instruction> instruction = owner.instruction();
  if (code == DiagnosticCode::kResultShape && instruction)
    return InferredShape(*instruction);
  if (code != DiagnosticCode::kWrittenShapeMismatch &&
      code != DiagnosticCode::kIgnoredText) {
    return std::nullopt;
  }
  if (instruction) return instruction->shape();
  if (owner.kind() != SourceNode::Kind::kSignature) return std::nullopt;
  return owner.parent()->computation()->root().shape();
}

std::optional<Fix> ReshapingFor(const Diagnostic& diagnostic,
                                const SourceMap& map) {
  const SourceNode* node = map.At(diagnostic.range->begin);
  if (node == nullptr || node->kind() != SourceNode::Kind::kShape ||
      node->range() != diagnostic.range) {
    return std::nullopt;
  }
  const std::optional<Shape> shape =
      RightShape(diagnostic.code, *node->parent());
  if (!shape || IsVast(*shape)) return std::nullopt;
  const bool has_layout =
      map.TextOf(node->range()).find('{') != std::string_view::npos;
  return Fix{node->range(),
             has_layout ? shape->ToString() : shape->ToStringWithoutLayout()};
}

}  // namespace

std::optional<Fix> FixFor(const Diagnostic& diagnostic, const SourceMap& map) {
  if (!diagnostic.range || SourceMapData::Of(map).module->is_unescaped)
    return std::nullopt;
  const std::optional<Fix> fix = RespellingFor(diagnostic, map);
  return fix ? fix : ReshapingFor(diagnostic, map);
}

}  // namespace hlo::internal
