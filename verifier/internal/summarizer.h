// The one look that every instruction gets. It runs for each of millions, so it
// reads only records and allocates nothing.

#ifndef HLO_VERIFIER_INTERNAL_SUMMARIZER_H_
#define HLO_VERIFIER_INTERNAL_SUMMARIZER_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/base/optimization.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/verifier/internal/verdict_cache.h"

namespace hlo::internal {

struct Summary {
  // All that the instruction's shape rule depends on.
  VerdictKey key;
  const AttributeRecord* sharding = nullptr;
  bool has_operand_aliases = false;
  bool has_origin = false;
  bool has_raw_text = false;
  bool has_unsound_input = false;
};

// An instruction is unsound if an error has made its shape meaningless, and a
// computation if that goes for its signature. What depends on them is not
// checked, so that one mistake gives one error.
class Summarizer {
 public:
  explicit Summarizer(const ModuleData& module)
      : states_(module.instruction_id_limit),
        unsound_computations_(module.computation_id_limit) {}

  bool IsUnsound(const InstructionRecord& instruction) const {
    return (states_[instruction.id] & kUnsound) != 0;
  }
  bool IsUnsound(const ComputationRecord& computation) const {
    return unsound_computations_[computation.id] != 0;
  }
  void MarkUnsound(const InstructionRecord& instruction) {
    states_[instruction.id] |= kUnsound;
  }
  void MarkUnsound(const ComputationRecord& computation) {
    unsound_computations_[computation.id] = 1;
  }

  // These go by the instructions that have been summarized.
  bool IsUsed(const InstructionRecord& instruction) const {
    return (states_[instruction.id] & kUsed) != 0;
  }
  size_t used_count() const { return used_count_; }

  // `instruction` is not damaged.
  void Summarize(const InstructionRecord& instruction, Summary& summary) {
    summary.key.Add(static_cast<uint32_t>(instruction.opcode) |
                    instruction.operand_count << 8);
    summary.key.Add(instruction.shape->id);
    for (const Instruction operand : instruction.operands()) {
      AddOperand(Access::Record(operand), summary);
    }
    for (const Attribute attribute : instruction.attributes()) {
      AddAttribute(Access::Record(attribute), summary);
    }
  }

 private:
  enum State : uint8_t { kUsed = 1 << 0, kUnsound = 1 << 1 };

  // Stands in a key for an attribute whatever its value. No record has this id.
  static uint32_t Presence(AttributeId id) {
    return ~static_cast<uint32_t>(id);
  }

  void AddOperand(const InstructionRecord& operand, Summary& summary) {
    const uint8_t state = states_[operand.id];
    states_[operand.id] = state | kUsed;
    used_count_ += (state & kUsed) == 0 ? 1 : 0;
    if (ABSL_PREDICT_FALSE((state & kUnsound) != 0)) {
      summary.has_unsound_input = true;
    } else {
      summary.key.Add(operand.shape->id);
    }
  }

  void AddAttribute(const AttributeRecord& attribute, Summary& summary) const {
    if (ABSL_PREDICT_FALSE(attribute.value.kind() == ValueKind::kRawText)) {
      summary.has_raw_text = true;
      return;
    }
    switch (attribute.attribute) {
      case AttributeId::kSharding:
        summary.sharding = &attribute;
        return;
      case AttributeId::kOrigin:
        summary.has_origin = true;
        return;
      case AttributeId::kOutputToOperandAliasing:
        summary.has_operand_aliases = true;
        return;
      case AttributeId::kChannelId:
        return summary.key.Add(Presence(attribute.attribute));
      // No rule reads these, and they would make every key different.
      case AttributeId::kBackendConfig:
      case AttributeId::kCalledComputations:
      case AttributeId::kControlPredecessors:
      case AttributeId::kFrontendAttributes:
      case AttributeId::kLiteral:
      case AttributeId::kParameterNumber:
      case AttributeId::kStatistics:
        return;
      default:
        return AddOwnAttribute(attribute, summary);
    }
  }

  void AddOwnAttribute(const AttributeRecord& attribute,
                       Summary& summary) const {
    if (const auto* callee = attribute.value.As<Computation>()) {
      summary.key.Add(Presence(attribute.attribute));
      return AddCallee(Access::Record(*callee), summary);
    }
    summary.key.Add(attribute.id);
    if (const auto* callees = attribute.value.As<ComputationList>()) {
      for (const Computation callee : *callees) {
        summary.has_unsound_input |= IsUnsound(Access::Record(callee));
      }
    }
  }

  // Dumps give each fusion and reduction a computation of its own, so a callee
  // counts by its signature.
  void AddCallee(const ComputationRecord& callee, Summary& summary) const {
    constexpr size_t kMostParametersInKey = 16;
    if (IsUnsound(callee)) {
      summary.has_unsound_input = true;
      return;
    }
    summary.key.Add(static_cast<uint32_t>(callee.parameters.size()));
    if (callee.parameters.size() > kMostParametersInKey) {
      return summary.key.Add(callee.id);
    }
    summary.key.Add(callee.root->shape->id);
    for (const Instruction parameter : callee.parameters.span()) {
      summary.key.Add(Access::Record(parameter).shape->id);
    }
  }

  std::vector<uint8_t> states_;                // By id.
  std::vector<uint8_t> unsound_computations_;  // By id.
  size_t used_count_ = 0;
};

}  // namespace hlo::internal

#endif  // HLO_VERIFIER_INTERNAL_SUMMARIZER_H_
