// A module's header, against its entry computation.

#include <cstddef>
#include <cstdint>
#include <optional>

#include "hlo/infer/internal/exactness.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/subshapes.h"
#include "hlo/verifier/internal/checks.h"
#include "hlo/verifier/internal/shape_table.h"

namespace hlo::internal {
namespace {

// The runtime may tile, pad and place the entry's values as it likes.
bool SuitsHeader(const Shape& promised, Instruction value) {
  return EqualBut(
      promised, value.shape(),
      kTiles | kTailPadding | kMemorySpace | OptionalDetailsOf(value));
}

Finding CheckHeaderShape(const Shape& promised, Instruction value,
                         const ShapeTable& shapes,
                         const VerifyOptions& options) {
  const Part part = Part::Of(attr::kEntryComputationLayout);
  const Shape& actual = value.shape();
  if (promised == actual && shapes.IsValid(*Access::Record(value).shape)) {
    return std::nullopt;
  }
  const bool fits = options.layout_sensitive ? SuitsHeader(promised, value)
                                             : Compatible(promised, actual);
  if (!fits) {
    return WithNoteAt(
        value,
        FaultAt(DiagnosticCode::kEntryLayout, part,
                "the entry's {} {} is {}, but the header says {}{}",
                value.opcode() == Opcode::kParameter ? "parameter" : "root",
                value, actual, promised, Difference(actual, promised)));
  }
  Finding finding;
  ForEachLeaf(promised, [&](const Shape& leaf, ShapeIndexView) {
    if (!finding) finding = CheckLeafShape(leaf, part);
  });
  if (finding) finding->severity = Severity::kError;
  return finding;
}

Finding CheckEntryLayout(const Module& module, const ShapeTable& shapes,
                         const VerifyOptions& options) {
  const ProgramShape* layout = module.Get(attr::kEntryComputationLayout);
  if (layout == nullptr) return std::nullopt;
  const Computation entry = module.entry();
  const auto parameters = entry.parameters();
  if (layout->parameters.size() != parameters.size()) {
    return FaultAt(
        DiagnosticCode::kEntryLayout, Part::Of(attr::kEntryComputationLayout),
        "the entry {} has {}, but the header lists {}", entry,
        Count(parameters.size(), "parameter"), layout->parameters.size());
  }
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (Finding finding = CheckHeaderShape(layout->parameters[i], parameters[i],
                                           shapes, options)) {
      return finding;
    }
  }
  return CheckHeaderShape(layout->result, entry.root(), shapes, options);
}

// Without an entry_computation_layout, XLA may assume the default layouts.
void CheckAssumedLayout(const Module& module, Reporter& reporter) {
  if (module.Has(attr::kEntryComputationLayout) || !ResetsEntryLayout(module))
    return;
  const ProgramShape assumed = ImpliedEntryLayout(module);
  const Computation entry = module.entry();
  for (size_t i = 0; i <= entry.parameters().size(); ++i) {
    const bool is_root = i == entry.parameters().size();
    const Instruction value = is_root ? entry.root() : entry.parameters()[i];
    const Shape& shape = is_root ? assumed.result : assumed.parameters[i];
    if (SuitsHeader(shape, value)) continue;
    return reporter.Report(
        value, FaultAt(DiagnosticCode::kEntryLayout, Part::ResultShape(),
                       "XLA takes {} to be {}; to make it {}, write an "
                       "entry_computation_layout in the header",
                       value, WithLayout{shape}, WithLayout{value.shape()}));
  }
}

// There is one flag for all of `values`, or one for each. A tuple that stands
// alone has one for each element or each leaf.
Finding CheckFlags(const Module& module, AttributeKey<BoolList> key,
                   absl::Span<const Instruction> values) {
  const BoolList* flags = module.Get(key);
  if (flags == nullptr || flags->size() <= 1) return std::nullopt;
  const int64_t count = std::ssize(*flags);
  int64_t leaves = 0;
  for (const Instruction value : values) leaves += value.shape().leaf_count();
  if (count == leaves || count == std::ssize(values) ||
      (values.size() == 1 &&
       count == std::ssize(values[0].shape().tuple_shapes()))) {
    return std::nullopt;
  }
  return AsWarning(FaultAt(DiagnosticCode::kEntryLayout, Part::Of(key),
                           "{} has {} flags for {}", key.id, count,
                           Count(leaves, "array")));
}

}  // namespace

void CheckHeader(const Module& module, const ShapeTable& shapes,
                 const VerifyOptions& options, Reporter& reporter) {
  const auto report = [&](const Finding& finding) {
    if (finding) reporter.ReportInHeader(*finding);
    return finding.has_value();
  };
  if (!report(CheckEntryLayout(module, shapes, options))) {
    report(CheckParameterAliases(module, options));
  }
  if (options.layout_sensitive) CheckAssumedLayout(module, reporter);
  report(CheckBufferDonors(module));
  report(CheckFlags(module, attr::kAllowSpmdShardingPropagationToParameters,
                    module.entry().parameters()));
  report(CheckFlags(module, attr::kAllowSpmdShardingPropagationToOutput,
                    {module.entry().root()}));
}

}  // namespace hlo::internal
