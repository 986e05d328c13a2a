#include "hlo/printer/as_written/internal/changes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/references.h"
#include "hlo/parser/source_map/internal/map_data.h"

namespace hlo::internal {
namespace {

// Renames those of `parts` that `has_no_name`, where another has the same.
template <typename Part, typename Predicate>
void MakeDistinct(absl::Span<const Part> parts, Predicate has_no_name,
                  Renamings& names) {
  if (std::ranges::none_of(parts, has_no_name)) return;
  absl::flat_hash_map<std::string, int64_t> last_suffixes;
  for (const Part part : parts) {
    if (!has_no_name(part))
      last_suffixes[std::string(std::string_view(names.Of(part)))];
  }
  std::vector<Part> clashing;
  for (const Part part : parts) {
    if (has_no_name(part) &&
        !last_suffixes.try_emplace(std::string(part.name())).second) {
      clashing.push_back(part);
    }
  }
  for (const Part part : clashing) {
    const std::string stem(part.name());
    std::string name = stem;
    while (!last_suffixes.try_emplace(name).second)
      name = Cat(stem, '.', ++last_suffixes[stem]);
    names.Set(part, name);
  }
}

}  // namespace

Changes::Changes(const Module& module, const SourceMap& map, bool modernize)
    : module_(module),
      map_(map),
      written_(SourceMapData::Of(map)),
      instruction_nodes_(written_.instructions.size()),
      computation_nodes_(written_.computations.size()),
      has_new_signature_(written_.computations.size()) {
  for (const SourceNode& node : map.nodes()) {
    const SourceNode* body = node.parent();
    if (node.kind() == SourceNode::Kind::kComputation && body == nullptr) {
      computation_nodes_[node.computation()->id()] = &node;
    } else if (node.kind() == SourceNode::Kind::kInstruction &&
               (body == nullptr || (body->kind() == SourceNode::Kind::kBody &&
                                    body->parent()->parent() == nullptr))) {
      instruction_nodes_[node.instruction()->id()] = &node;
    }
  }
  for (const Computation computation : module.computations()) {
    if (IsNew(computation)) continue;
    const WrittenComputation& old = written_.computations[computation.id()];
    has_new_signature_[computation.id()] =
        computation.root().shape() != OldShape(Access::Handle(old.root)) ||
        computation.parameters().size() != old.parameter_count ||
        std::ranges::any_of(computation.parameters(),
                            [this](Instruction parameter) {
                              return IsNew(parameter) || HasNewShape(parameter);
                            });
    if (StatementOf(computation) == nullptr) continue;
    FindNewUses(computation);
    DecideShorthand(computation, modernize);
  }
}

absl::Span<const Instruction> Changes::OldOperands(
    Instruction instruction) const {
  const WrittenInstruction& old = written_.instructions[instruction.id()];
  return {written_.operands.data() + old.first_operand, old.operand_count};
}

absl::Span<const Attribute> Changes::OldAttributes(
    Instruction instruction) const {
  const WrittenInstruction& old = written_.instructions[instruction.id()];
  return {old.attributes, old.attribute_count};
}

bool Changes::IsRenamed(Instruction instruction) const {
  return instruction.name().data() !=
         written_.instructions[instruction.id()].name;
}

bool Changes::IsRenamed(Computation computation) const {
  return computation.name().data() !=
         written_.computations[computation.id()].name;
}

bool Changes::HasNewMetadata(Instruction instruction) const {
  return Access::Record(instruction).metadata_data !=
         written_.instructions[instruction.id()].metadata;
}

bool Changes::HasNewSignature(Computation computation) const {
  return has_new_signature_[computation.id()];
}

bool Changes::SeesNewShapes(Instruction instruction) const {
  bool sees = HasNewShape(instruction) || HasLostOperands(instruction);
  const absl::Span<const Instruction> old = OldOperands(instruction);
  for (size_t i = 0; i < old.size(); ++i) {
    sees = sees || instruction.operands()[i].shape() != OldShape(old[i]);
  }
  ForEachCallee(instruction, [&](Computation callee) {
    sees = sees || IsNew(callee) || HasNewSignature(callee);
  });
  return sees;
}

bool Changes::IsUntouched(Instruction instruction) const {
  return !IsNew(instruction) && !instruction.is_erased() &&
         instruction.operands() == OldOperands(instruction) &&
         instruction.attributes() == OldAttributes(instruction) &&
         !HasNewMetadata(instruction) && !SeesNewShapes(instruction);
}

bool Changes::IsUntouched(Computation computation) const {
  const WrittenComputation& old = written_.computations[computation.id()];
  return !computation.is_erased() && !computation.is_entry() &&
         !IsRenamed(computation) && computation.callers().size() == 1 &&
         computation.attributes() == old.attributes &&
         computation.root() == Access::Handle(old.root) &&
         computation.instructions().size() == old.instruction_count &&
         std::ranges::is_sorted(computation.instructions(), {},
                                &Instruction::id);
}

void Changes::FindNewUses(Computation computation) {
  const auto use = [this](Instruction used) {
    if (StatementOf(used) == nullptr) newly_used_.insert(used);
  };
  use(computation.root());
  for (const Instruction user : computation.instructions()) {
    ForEachReferencedInstruction(user, use);
    for (size_t i = 0; i < user.operands().size(); ++i) {
      if (IsNew(user) || HasLostOperands(user) ||
          user.operands()[i] != OldOperands(user)[i])
        use(user.operands()[i]);
    }
  }
}

Changes::Shorthand Changes::ShorthandOf(Instruction statement) const {
  Shorthand found;
  const auto add_parts_of = [&](Instruction holder) {
    if (IsNew(holder)) return;
    References references;
    for (const Attribute attribute : OldAttributes(holder))
      references.Add(attribute.value());
    for (const Computation callee : references.computations) {
      if (StatementOf(callee) != nullptr) continue;
      found.computations.push_back(callee);
      found.instructions.insert(found.instructions.end(),
                                callee.instructions().begin(),
                                callee.instructions().end());
    }
    if (holder.parent() != statement.parent()) return;
    for (const Instruction operand : OldOperands(holder)) {
      if (StatementOf(operand) == nullptr)
        found.instructions.push_back(operand);
    }
  };
  add_parts_of(statement);
  // The list grows as it is walked.
  for (size_t done = 0; done < found.instructions.size();)
    add_parts_of(found.instructions[done++]);
  return found;
}

bool Changes::CanKeep(Instruction statement, const Shorthand& shorthand) const {
  if (statement.is_erased() || HasLostOperands(statement)) return false;
  const absl::Span<const Instruction> old = OldOperands(statement);
  for (size_t i = 0; i < old.size(); ++i) {
    if (StatementOf(old[i]) == nullptr && statement.operands()[i] != old[i])
      return false;
  }
  // Beside a callee in shorthand, only what any instruction takes may change.
  const auto has_all_own = [](absl::Span<const Attribute> some,
                              absl::Span<const Attribute> all) {
    return std::ranges::all_of(some, [&](Attribute attribute) {
      return SchemaOf(Opcode::kUnknown).allowed().Contains(attribute.id()) ||
             std::ranges::count(all, attribute) > 0;
    });
  };
  if (!shorthand.computations.empty() &&
      (SeesNewShapes(statement) ||
       !has_all_own(statement.attributes(), OldAttributes(statement)) ||
       !has_all_own(OldAttributes(statement), statement.attributes()))) {
    return false;
  }
  return std::ranges::all_of(
             shorthand.computations,
             [this](Computation part) { return IsUntouched(part); }) &&
         std::ranges::all_of(shorthand.instructions, [this](Instruction part) {
           return IsUntouched(part) &&
                  (!IsRenamed(part) || HasWrittenName(part, map_)) &&
                  !newly_used_.contains(part);
         });
}

void Changes::DecideShorthand(Computation computation, bool modernize) {
  std::vector<std::pair<Instruction, Shorthand>> kept;
  // Statements share a `tuple#0`, so they lose theirs together.
  const auto has_index = [this](const Shorthand& shorthand) {
    return std::ranges::any_of(
        shorthand.instructions, [this](Instruction part) {
          return part.opcode() == Opcode::kGetTupleElement &&
                 map_.NodeOf(part) == nullptr;
        });
  };
  bool loses_indices = false;
  for (const SourceNode* node :
       StatementOf(computation)->Child(SourceNode::Kind::kBody)->children()) {
    const Instruction statement = *node->instruction();
    Shorthand shorthand = ShorthandOf(statement);
    if (shorthand.instructions.empty()) continue;
    if (!(modernize && node->is_of_another_dialect()) &&
        CanKeep(statement, shorthand)) {
      kept.emplace_back(statement, std::move(shorthand));
    } else {
      written_out_.insert(statement);
      loses_indices = loses_indices || has_index(shorthand);
    }
  }
  for (const auto& [statement, shorthand] : kept) {
    if (loses_indices && has_index(shorthand)) {
      written_out_.insert(statement);
      continue;
    }
    implied_instructions_.insert(shorthand.instructions.begin(),
                                 shorthand.instructions.end());
    implied_computations_.insert(shorthand.computations.begin(),
                                 shorthand.computations.end());
  }
}

Renamings Changes::Names() const {
  Renamings names;
  // What is new too, since a copy of shorthand repeats the names in it.
  const auto is_written_out = [this](auto part) {
    return StatementOf(part) == nullptr && !IsImplied(part);
  };
  MakeDistinct(module_.computations(), is_written_out, names);
  for (const Computation computation : module_.computations()) {
    MakeDistinct(computation.instructions(), is_written_out, names);
  }
  return names;
}

}  // namespace hlo::internal
