#include "hlo/io/proto/internal/computation_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/attribute_fields.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/io/proto/internal/slice_sizes.h"
#include "hlo/ir/internal/effective_attributes.h"

namespace hlo::internal::proto {
namespace {

// An instruction with a name, an opcode and a shape is no smaller.
constexpr size_t kLeastInstructionSize = 16;

// A conditional's first operand says which of its attributes it takes.
bool TakesCallee(const Draft& draft, AttributeId id) {
  if (draft.opcode != Opcode::kConditional) return true;
  const bool is_predicate =
      !draft.operands.empty() &&
      draft.operands[0].shape().element_type() == ElementType::kPred;
  return is_predicate != (id == attr::kBranchComputations);
}

}  // namespace

ComputationReader::ComputationReader(Decoder& decoder, ModuleData& module,
                                     AttributeReader& attributes, size_t size,
                                     bool strict)
    : decoder_(decoder),
      module_(module),
      attributes_(attributes),
      builder_(module),
      scanner_(decoder, module, strict),
      places_(size / kLeastInstructionSize) {
  // Room that is never used costs no memory, while growing into it would.
  constexpr size_t kUsualInstructionSize = 64;
  module.proto_instruction_ids.reserve(size / kUsualInstructionSize);
  waiting_.reserve(size / kUsualInstructionSize);
}

void ComputationReader::Read(const Field& field, Schedule& schedule) {
  using enum ComputationProto::Number;
  decoder_.computation = FirstBytes(field.Bytes(), kName);
  ComputationRecord* computation = computation_.computation =
      module_.NewComputation();
  places_.Clear();
  built_.clear();
  waiting_.clear();
  scanner_.ClearIds();
  // The id, by which a schedule goes, comes after the instructions.
  const bool waits = !schedule.empty();
  Message in(field, "HloComputationProto", kInstructions,
             [&](std::string_view bytes) {
               waits ? ScanForLater(bytes) : ScanAndBuild(bytes);
             });
  if (decoder_.ok()) decoder_.instruction.reset();
  in.Ignore({kProgramShape, kIsFusion});  // These follow from the rest.
  computation->name = LegalName(in[kName].Bytes(), module_.arena);
  decoder_.computation = computation->name;
  if (in.Has(
          Owner{ComputationSchema()}.FieldOf(attr::kExecutionThread).number)) {
    computation->attributes = module_.arena.Copy<Attribute>(
        attributes_.Read(in, {ComputationSchema()}));
  }
  const int64_t id = in[kId].Int();
  module_.proto_computation_ids.push_back(id);
  if (const auto sequence = schedule.extract(id)) {
    BuildScheduled(sequence.mapped());
  } else {
    for (size_t place = 0; place < waiting_.size() && decoder_.ok(); ++place)
      BuildWaiting(place);
  }
  decoder_.instruction.reset();
  if (decoder_.ok()) Close(in[kRootId].Int());
  if (const auto [other, is_new] = computations_.emplace(id, computation);
      !is_new) {
    decoder_.Fail(DiagnosticCode::kRedefinition,
                  Cat("its id, ", id, ", is already that of ",
                      Quoted(other->second->name)));
  }
}

void ComputationReader::Finish() {
  for (const Computation moved : builder_.SpreadThreads(module_.computations)) {
    decoder_.computation = moved.name();
    decoder_.Warn(
        DiagnosticCode::kIgnoredText,
        Cat("this runs on the thread of its async-start, ",
            Quoted(moved.execution_thread()), ", which replaces its own"));
  }
  decoder_.computation.reset();
}

ComputationRecord* ComputationReader::Find(int64_t id) const {
  const auto found = computations_.find(id);
  return found == computations_.end() ? nullptr : found->second;
}

void ComputationReader::ScanAndBuild(std::string_view bytes) {
  scanner_.ClearIds();
  if (scanner_.Scan(bytes, scanned_) && Define(scanned_.id))
    built_.back() = Build(scanned_);
}

void ComputationReader::ScanForLater(std::string_view bytes) {
  if (scanner_.Scan(bytes, scanned_) && Define(scanned_.id))
    waiting_.push_back(scanned_);
}

void ComputationReader::BuildWaiting(size_t place) {
  decoder_.instruction = waiting_[place].name;
  if (built_[place] != nullptr)
    decoder_.Fail(DiagnosticCode::kRedefinition, "the schedule has this twice");
  built_[place] = Build(waiting_[place]);
}

void ComputationReader::BuildScheduled(const IntList& sequence) {
  if (!decoder_.ok()) return;
  for (const int64_t id : sequence) {
    if (!decoder_.ok()) return;
    const uint32_t place = places_.Find(id);
    if (place == IdTable::kNowhere) {
      decoder_.instruction.reset();
      decoder_.Fail(DiagnosticCode::kUndefinedName,
                    Cat("the schedule has the id ", id,
                        ", and no instruction here does"));
      return;
    }
    BuildWaiting(place);
  }
  if (const auto missing = std::ranges::find(built_, nullptr);
      missing != built_.end()) {
    decoder_.instruction = waiting_[missing - built_.begin()].name;
    decoder_.FailValue("the schedule leaves this out");
  }
}

bool ComputationReader::Define(int64_t id) {
  const auto place = static_cast<uint32_t>(built_.size());
  built_.push_back(nullptr);
  return places_.Insert(id, place) || FailRepeatedId(id);
}

bool ComputationReader::FailRepeatedId(int64_t id) {
  return decoder_.Fail(
      DiagnosticCode::kRedefinition,
      Cat("its id, ", id, ", is already that of another instruction"));
}

void ComputationReader::Close(int64_t root_id) {
  const uint32_t root = places_.Find(root_id);
  if (root == IdTable::kNowhere) {
    decoder_.Fail(DiagnosticCode::kUndefinedName,
                  built_.empty() ? "a computation needs an instruction"
                                 : Cat("the root has the id ", root_id,
                                       ", and no instruction here does"));
    return;
  }
  computation_.computation->root = built_[root];
  if (builder_.Close(computation_)) return;
  decoder_.instruction = builder_.fault().other->name();
  decoder_.Fail(builder_.fault().code, builder_.fault().message);
}

HLO_FLATTEN InstructionRecord* ComputationReader::Build(
    const ScannedInstruction& scanned) {
  draft_.SetOpcode(scanned.opcode);
  draft_.SetAttributes(scanned.attributes);
  draft_.name = scanned.name;
  draft_.opcode_text = scanned.opcode_text;
  draft_.shape = scanned.shape;
  draft_.metadata = scanned.metadata;
  draft_.operands.clear();
  const absl::Span<const int64_t> predecessors = scanner_.predecessors(scanned);
  const absl::Span<const int64_t> callees = scanner_.callees(scanned);
  if (!Resolve(scanner_.operands(scanned), "an operand", draft_.operands) ||
      (!predecessors.empty() && !AddPredecessors(predecessors)) ||
      (!callees.empty() && !AddCallees(callees)) || !AdjustToOperands()) {
    return nullptr;
  }
  module_.proto_instruction_ids.push_back(static_cast<uint32_t>(scanned.id));
  if (builder_.Complete(draft_)) return builder_.Add(draft_, computation_);
  decoder_.Fail(builder_.fault().code, builder_.fault().message);
  return nullptr;
}

bool ComputationReader::Resolve(absl::Span<const int64_t> ids,
                                std::string_view role, InstructionList& into) {
  for (const int64_t id : ids) {
    const uint32_t place = places_.Find(id);
    if (place == IdTable::kNowhere || built_[place] == nullptr)
      return FailUndefined(role, id);
    into.push_back(Access::Handle(built_[place]));
  }
  return true;
}

bool ComputationReader::FailUndefined(std::string_view role, int64_t id) {
  return decoder_.Fail(DiagnosticCode::kUndefinedName,
                       Cat(role, " has the id ", id,
                           ", and nothing before this does; the id dangles, or "
                           "is part of a cycle"));
}

bool ComputationReader::AddPredecessors(absl::Span<const int64_t> ids) {
  InstructionList predecessors;
  if (!Resolve(ids, "a control predecessor", predecessors)) return false;
  absl::flat_hash_set<Instruction> seen;
  std::erase_if(predecessors,
                [&](Instruction one) { return !seen.insert(one).second; });
  AddInOrder(attr::kControlPredecessors, std::move(predecessors));
  return true;
}

bool ComputationReader::AddCallees(absl::Span<const int64_t> ids) {
  callees_.clear();
  for (const int64_t id : ids) {
    ComputationRecord* callee = Find(id);
    if (callee == nullptr) return FailUndefined("a callee", id);
    callees_.push_back(Access::Handle(callee));
  }
  if (draft_.opcode == Opcode::kUnknown) {
    AddForeignCallees();
    return true;
  }
  size_t taken = 0;
  for (const AttributeUse& use : draft_.schema->uses()) {
    const AttributeField& row = Owner::Of(draft_.opcode).FieldOf(use.id);
    if (row.holding != Holding::kCallee || !TakesCallee(draft_, use.id))
      continue;
    if (AttributeKind(use.id) == ValueKind::kComputationList) {
      AddInOrder(use.id, callees_);
      return true;
    }
    if (row.position < callees_.size()) {
      AddInOrder(use.id,
                 Access::Borrow(module_.arena.New(callees_[row.position])));
    }
    ++taken;
  }
  return taken == callees_.size() ||
         decoder_.Fail(DiagnosticCode::kMalformedInstruction,
                       Cat(Quoted(OpcodeName(draft_.opcode)), " takes ",
                           Counted(static_cast<int64_t>(taken), "callee"),
                           ", but has ", callees_.size()));
}

// As text has them on an opcode of another dialect.
void ComputationReader::AddForeignCallees() {
  RawText raw = {std::string(AttributeName(attr::kCalledComputations)), "{"};
  for (const Computation callee : callees_) {
    if (!decoder_.Expand(callee.name().size())) break;
    raw.text += raw.references.empty() ? "%" : ", %";
    raw.references.push_back({raw.text.size(), callee.name().size(), callee});
    raw.text += callee.name();
  }
  raw.text += '}';
  draft_.Add(module_.AddAttribute(AttributeId::kUnknown, std::move(raw)));
}

// The printer is quickest where attributes are in its order.
void ComputationReader::AddInOrder(AttributeId id,
                                   const AttributeValue& value) {
  draft_.Add(module_.AddAttribute(id, value));
  const auto last = draft_.attributes.end() - 1;
  const auto later =
      std::find_if(draft_.attributes.begin(), last, [&](Attribute other) {
        return draft_.schema->Find(other.id()) > draft_.schema->Find(id);
      });
  std::rotate(later, last, last + 1);
}

// What a proto spells out and text does not, or the reverse.
bool ComputationReader::AdjustToOperands() {
  if (const ComparisonType* type = draft_.Get(attr::kType);
      type != nullptr && !draft_.operands.empty() &&
      *type ==
          DefaultComparisonType(draft_.operands[0].shape().element_type())) {
    draft_.Remove(attr::kType);
  }
  if (const int64_t* number = draft_.Get(attr::kParameterNumber);
      number != nullptr && *number < 0) {
    return decoder_.Fail(DiagnosticCode::kParameterNumbering,
                         "a parameter's number cannot be negative");
  }
  const IntLists* run_together = draft_.Get(attr::kSliceSizesPerBuffer);
  if (run_together == nullptr) return true;
  std::optional<IntLists> sizes =
      CutSliceSizes(run_together->front(), draft_.operands);
  if (!sizes)
    return decoder_.FailValue("'slice_sizes' does not fit the operands");
  draft_.Remove(attr::kSliceSizesPerBuffer);
  AddInOrder(attr::kSliceSizesPerBuffer, *std::move(sizes));
  return true;
}

}  // namespace hlo::internal::proto
