// Results that share memory with operands or with the entry's parameters.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "hlo/infer/internal/exactness.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/sizes.h"
#include "hlo/shape/subshapes.h"
#include "hlo/verifier/internal/checks.h"

namespace hlo::internal {
namespace {

// Finds the parts of shapes that an aliasing attribute names, and words faults.
class AliasResolver {
 public:
  // `inputs` are the operands or the parameters, as `noun` says.
  AliasResolver(AttributeId id, std::string_view noun,
                absl::Span<const Instruction> inputs)
      : id_(id), noun_(noun), inputs_(inputs) {}

  // Each is absent once there is a finding.
  std::optional<Shape> Input(int64_t number, const IntList& index) {
    if (number < 0 || number >= std::ssize(inputs_)) {
      Bad("{} names {} {}, but there {}", id_, noun_, number,
          inputs_.size() == 1 ? "is only 1" : Say("are {}", inputs_.size()));
      return std::nullopt;
    }
    return Within(inputs_[number].shape(), index);
  }
  std::optional<Shape> Within(const Shape& shape, const IntList& index) {
    auto part = GetSubshape(shape, absl::MakeConstSpan(index));
    if (part.ok()) return *std::move(part);
    Bad("{} names element {}, which {} does not have", id_, index, shape);
    return std::nullopt;
  }

  template <typename... Values>
  const Finding& Bad(std::string_view text, const Values&... values) {
    return finding_ = FaultAt(DiagnosticCode::kInvalidAlias, Part::Of(id_),
                              text, values...);
  }
  const Finding& Unlike(const Shape& output, const Shape& input) {
    return Bad("the output {} cannot share memory with the {} {}",
               WithLayout{output}, noun_, WithLayout{input});
  }
  const Finding& finding() const { return finding_; }

 private:
  AttributeId id_;
  std::string_view noun_;
  absl::Span<const Instruction> inputs_;
  Finding finding_;
};

// How an output may be laid out otherwise than the `input` that it overwrites.
ShapeDetails LeewayOf(Instruction instruction, const Shape& input) {
  if (instruction.opcode() == Opcode::kCustomCall && input.is_array() &&
      std::ranges::count(input.dimensions(), 1) == input.rank()) {
    return kMemorySpace;
  }
  if (instruction.opcode() != Opcode::kFusion) return kNoDetails;
  // No memory is ever assigned to a fusion that is nested or dead.
  const Computation parent = instruction.parent();
  const bool is_dead = !parent.is_entry() && parent.callers().empty();
  return is_dead || IsFused(parent) ? kTiles | kMemorySpace : kNoDetails;
}

bool MayShare(Instruction instruction, Instruction operand, const Shape& output,
              const Shape& input, const VerifyOptions& options) {
  if (instruction.opcode() == Opcode::kCustomCall &&
      HasFrontendAttribute(instruction,
                           "xla_skip_custom_call_alias_shape_check")) {
    return true;
  }
  const bool sees_through_buffers =
      instruction.opcode() == Opcode::kAsyncStart ||
      IsCustomCall(instruction, "Pin") || IsCustomCall(instruction, "Unpin");
  const Shape& a = sees_through_buffers ? output.buffer_shape() : output;
  const Shape& b = sees_through_buffers ? input.buffer_shape() : input;
  if (!options.layout_sensitive) return Compatible(a, b);
  return a == b ||
         EqualBut(a, b,
                  LeewayOf(instruction, input) | OptionalDetailsOf(operand));
}

}  // namespace

Finding CheckOperandAliases(Instruction instruction,
                            const VerifyOptions& options) {
  AliasResolver resolver(attr::kOutputToOperandAliasing, "operand",
                         instruction.operands());
  for (const Alias& alias : *instruction.Get(attr::kOutputToOperandAliasing)) {
    const auto input = resolver.Input(alias.operand, alias.operand_index);
    const auto output =
        resolver.Within(instruction.shape(), alias.output_index);
    if (!input || !output) return resolver.finding();
    if (!MayShare(instruction, instruction.operands()[alias.operand], *output,
                  *input, options)) {
      return resolver.Unlike(*output, *input);
    }
  }
  return std::nullopt;
}

Finding CheckParameterAliases(const Module& module,
                              const VerifyOptions& options) {
  const ParameterAliases* all = module.Get(attr::kInputOutputAlias);
  if (all == nullptr || all->aliases.empty()) return std::nullopt;
  AliasResolver resolver(attr::kInputOutputAlias, "parameter",
                         module.entry().parameters());
  const ProgramShape layout = EntryLayoutOf(module);
  std::set<std::pair<int64_t, IntList>> taken;
  for (const Alias& alias : all->aliases) {
    if (!resolver.Input(alias.operand, alias.operand_index)) break;
    const auto input =
        resolver.Within(layout.parameters[alias.operand], alias.operand_index);
    const auto output = resolver.Within(layout.result, alias.output_index);
    if (!input || !output) break;
    const bool fits =
        input->is_array() && output->is_array() &&
        (alias.must_alias ? EqualBut(*input, *output, kNoDetails)
                          : !options.layout_sensitive ||
                                ByteSize(*input) == ByteSize(*output));
    if (!fits) return resolver.Unlike(*output, *input);
    if (!taken.emplace(alias.operand, alias.operand_index).second) {
      return resolver.Bad("element {} of parameter {} is given to two outputs",
                          alias.operand_index, alias.operand);
    }
  }
  return resolver.finding();
}

Finding CheckBufferDonors(const Module& module) {
  const BufferDonors* donors = module.Get(attr::kBufferDonor);
  if (donors == nullptr || donors->empty()) return std::nullopt;
  std::set<std::pair<int64_t, IntList>> aliased;
  if (const ParameterAliases* all = module.Get(attr::kInputOutputAlias)) {
    for (const Alias& alias : all->aliases) {
      aliased.emplace(alias.operand, alias.operand_index);
    }
  }
  AliasResolver resolver(attr::kBufferDonor, "parameter",
                         module.entry().parameters());
  for (const auto& [parameter, index] : *donors) {
    const auto donated = resolver.Input(parameter, index);
    if (!donated) break;
    if (!donated->is_array()) {
      return resolver.Bad("only an array can be donated, not {}", *donated);
    }
    if (aliased.contains({parameter, index})) {
      return resolver.Bad(
          "element {} of parameter {} is donated, but an output has it already",
          index, parameter);
    }
  }
  return resolver.finding();
}

}  // namespace hlo::internal
