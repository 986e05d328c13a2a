// How a module differs from the text that it was read from.
//
// A statement is an instruction or computation that stands by itself in the
// text. Shorthand writes others inside one: inline operands and callees,
// `tuple#0`, and the computation behind `op-start`. It is kept while all that
// it stands for is untouched; otherwise that is written out.

#ifndef HLO_PRINTER_AS_WRITTEN_INTERNAL_CHANGES_H_
#define HLO_PRINTER_AS_WRITTEN_INTERNAL_CHANGES_H_

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/printer/internal/unique_names.h"

namespace hlo::internal {

class Changes {
 public:
  // With `modernize`, shorthand of another dialect is written out too.
  Changes(const Module& module, const SourceMap& map, bool modernize);

  // Null if it is no statement.
  const SourceNode* StatementOf(Instruction instruction) const {
    return IsNew(instruction) ? nullptr : instruction_nodes_[instruction.id()];
  }
  const SourceNode* StatementOf(Computation computation) const {
    return IsNew(computation) ? nullptr : computation_nodes_[computation.id()];
  }
  // Whether shorthand that is kept stands for it.
  bool IsImplied(Instruction instruction) const {
    return implied_instructions_.contains(instruction);
  }
  bool IsImplied(Computation computation) const {
    return implied_computations_.contains(computation);
  }
  bool LosesShorthand(Instruction statement) const {
    return written_out_.contains(statement);
  }

  bool IsNew(Instruction instruction) const {
    return instruction.id() >= written_.instructions.size();
  }
  bool IsNew(Computation computation) const {
    return computation.id() >= written_.computations.size();
  }

  // The rest are for what is not new.
  absl::Span<const Instruction> OldOperands(Instruction instruction) const;
  absl::Span<const Attribute> OldAttributes(Instruction instruction) const;
  absl::Span<const Attribute> OldAttributes(Computation computation) const {
    return written_.computations[computation.id()].attributes;
  }
  const Shape& OldShape(Instruction instruction) const {
    return written_.instructions[instruction.id()].shape->shape;
  }
  bool IsRenamed(Instruction instruction) const;
  bool IsRenamed(Computation computation) const;
  bool HasNewShape(Instruction instruction) const {
    return instruction.shape() != OldShape(instruction);
  }
  bool HasLostOperands(Instruction instruction) const {
    return instruction.operands().size() != OldOperands(instruction).size();
  }
  bool HasNewMetadata(Instruction instruction) const;
  bool HasNewSignature(Computation computation) const;
  // Whether its shape, or that of an operand or a callee, is another.
  bool SeesNewShapes(Instruction instruction) const;
  // Its name aside.
  bool IsUntouched(Instruction instruction) const;

  // Gives what is written out a name that no other has.
  Renamings Names() const;

 private:
  struct Shorthand {
    std::vector<Instruction> instructions;
    std::vector<Computation> computations;
  };

  void FindNewUses(Computation computation);
  void DecideShorthand(Computation computation, bool modernize);
  Shorthand ShorthandOf(Instruction statement) const;
  bool CanKeep(Instruction statement, const Shorthand& shorthand) const;
  bool IsUntouched(Computation computation) const;

  const Module& module_;
  const SourceMap& map_;
  const SourceMapData& written_;
  // By id.
  std::vector<const SourceNode*> instruction_nodes_;
  std::vector<const SourceNode*> computation_nodes_;
  std::vector<bool> has_new_signature_;
  // What is no statement, and is now needed by name.
  absl::flat_hash_set<Instruction> newly_used_;
  absl::flat_hash_set<Instruction> implied_instructions_;
  absl::flat_hash_set<Computation> implied_computations_;
  absl::flat_hash_set<Instruction> written_out_;
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_AS_WRITTEN_INTERNAL_CHANGES_H_
