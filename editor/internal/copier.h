// Makes records in one module from those of another. It checks nothing, and
// enters nothing in the target's index or its list of computations.

#ifndef HLO_EDITOR_INTERNAL_COPIER_H_
#define HLO_EDITOR_INTERNAL_COPIER_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

class Copier {
 public:
  // With `is_clone`, the target has the source's text and stack frames.
  Copier(ModuleData& source, ModuleData& target, bool is_clone = false)
      : source_(source), target_(target), is_clone_(is_clone) {
    if (is_clone) instructions_.reserve(source.instruction_id_limit);
  }

  ModuleData& source() const { return source_; }
  ModuleData& target() const { return target_; }

  void Map(Instruction original, Instruction copy);
  void Map(Computation original, Computation copy);
  // Absent if there is none, or it has been erased.
  std::optional<Computation> CopyOf(Computation original) const;
  // Its copy or, within one module, itself.
  std::optional<Computation> CalleeFor(Computation original) const;

  // There must be a CalleeFor() each callee of what is copied.
  Computation Copy(Computation original);
  InstructionRecord& Copy(Instruction original, Computation into,
                          absl::Span<const Instruction> operands);
  std::vector<Attribute> Copy(absl::Span<const Attribute> attributes,
                              std::optional<Computation> into = std::nullopt);

 private:
  using IdMap = absl::flat_hash_map<int32_t, int32_t>;

  std::optional<Instruction> StandInFor(Instruction original,
                                        std::optional<Computation> into) const;
  AttributeValue Remapped(const AttributeValue& value,
                          std::optional<Computation> into) const;
  RawText Remapped(const RawText& raw, std::optional<Computation> into) const;
  const ShapeRecord* CopyShape(const ShapeRecord* shape);
  absl::Span<const MetadataEntry> CopyMetadata(
      const InstructionRecord& original);
  // Each gives 0 for an id that dangles.
  int32_t CopyFrame(int32_t id);
  int32_t CopyLocation(int32_t id);

  ModuleData& source_;
  ModuleData& target_;
  const bool is_clone_;

  // By ids in the source. Hashed, so that a small copy is cheap however large
  // the source is.
  absl::flat_hash_map<uint32_t, Instruction> instructions_;
  absl::flat_hash_map<uint32_t, Computation> computations_;
  absl::flat_hash_map<uint32_t, const ShapeRecord*> shapes_;
  absl::flat_hash_map<const AttributeRecord*, Attribute> attributes_;
  IdMap frames_;
  IdMap locations_;
  IdMap file_names_;
  IdMap function_names_;
};

}  // namespace hlo::internal

#endif  // HLO_EDITOR_INTERNAL_COPIER_H_
