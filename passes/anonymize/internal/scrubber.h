// The list of what may stay in an attribute: a rule for each kind of value.

#ifndef HLO_PASSES_ANONYMIZE_INTERNAL_SCRUBBER_H_
#define HLO_PASSES_ANONYMIZE_INTERNAL_SCRUBBER_H_

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/analysis/facts/call_targets.h"
#include "hlo/ir/module.h"
#include "hlo/passes/anonymize.h"
#include "hlo/passes/anonymize/internal/names.h"

namespace hlo::internal {

template <typename T, typename... Listed>
concept OneOf = (std::same_as<T, Listed> || ...);

// The kinds of value that hold only numbers, fixed words and parts of the
// module. A new kind does not compile until it is listed here or has a rule.
template <typename T>
concept TextFree =
    SpelledEnum<T> ||
    OneOf<T, bool, int64_t, float, BoolList, IntList, IntLists, Computation,
          ComputationList, InstructionList, BufferDonors, DimensionLabels,
          OperandAliases, Padding, ParameterAliases, PrecisionList,
          ResultAccuracy, SliceRanges, SparsityConfig, Window>;

inline bool IsFeedConfig(AttributeId id) {
  return id == attr::kInfeedConfig || id == attr::kOutfeedConfig;
}

// What the rules need to know of the instruction that has an attribute.
struct AttributeOwner {
  static AttributeOwner Of(Instruction instruction);

  // What its backend config counts as.
  ContentKind config_kind() const {
    return target == TargetKind::kKernel ? ContentKind::kKernel
                                         : ContentKind::kBackendConfig;
  }

  // As it is spelt, so a retired form has that of today.
  Opcode opcode = Opcode::kUnknown;
  // Of the custom call that it is or runs, if any.
  std::optional<TargetKind> target;

  bool operator==(const AttributeOwner&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const AttributeOwner& owner) {
    return H::combine(std::move(state), owner.opcode, owner.target);
  }
};

// Applies the rules to one attribute.
class Scrubber {
 public:
  Scrubber(const AnonymizeOptions& options, Pseudonyms& names,
           AttributeOwner owner)
      : options_(options), names_(names), owner_(owner) {}

  // Absent if the attribute is to go.
  std::optional<AttributeValue> Scrub(Attribute attribute);
  // The same for the shape of an instruction, and for an unknown opcode.
  Shape ScrubShape(const Shape& shape);
  std::string ScrubOpcode(std::string_view spelling);

  // The kind of what was taken out, if that may change compilation.
  std::optional<ContentKind> removed() const { return removed_; }

 private:
  // Each changes `value`, and returns whether any of it stays.
  bool Scrub(TextFree auto&) { return true; }
  bool Scrub(bool& flag);
  bool Scrub(std::string& text);
  bool Scrub(BackendConfig& config);
  bool Scrub(FrontendAttributes& attributes);
  bool Scrub(Literal& literal);
  bool Scrub(Shape& shape);
  bool Scrub(ShapeList& shapes);
  bool Scrub(ProgramShape& signature);
  bool Scrub(ReplicaGroups& groups);
  bool Scrub(Sharding& sharding);
  bool Scrub(ShardingDomain& domain);
  bool Scrub(RawText& raw);
  // These name values of the user's program, and change no result.
  bool Scrub(OneOf<Origin, OriginRecoveryTable, Statistics> auto&) {
    return false;
  }

  bool ScrubTarget(std::string& target);
  bool ScrubFrontendValue(const std::string& key, std::string& value);
  template <typename Axis>
  void RenameAxes(std::vector<Axis>& axes);
  void RenameLostCallees(RawText& raw);
  void LeaveOnlyReferences(RawText& raw);

  // Records that something of `kind` goes, unless the options keep that kind.
  // Returns whether it goes.
  bool RemoveUnlessKept(ContentKind kind) {
    if (options_.Keeps(kind)) return false;
    removed_ = kind;
    return true;
  }

  const AnonymizeOptions& options_;
  Pseudonyms& names_;
  const AttributeOwner owner_;
  AttributeId id_ = AttributeId::kUnknown;
  std::optional<ContentKind> removed_;
};

}  // namespace hlo::internal

#endif  // HLO_PASSES_ANONYMIZE_INTERNAL_SCRUBBER_H_
