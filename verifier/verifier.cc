// One pass over the instructions. Nearly all of them repeat the opcode, shapes
// and attributes of an earlier one, and cost one lookup by their ids.

#include "hlo/verifier/verifier.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/base/optimization.h"
#include "absl/container/flat_hash_map.h"
#include "hlo/infer/internal/operation.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/shape/validate.h"
#include "hlo/verifier/internal/callee_checker.h"
#include "hlo/verifier/internal/checks.h"
#include "hlo/verifier/internal/reporter.h"
#include "hlo/verifier/internal/shape_table.h"
#include "hlo/verifier/internal/surveyor.h"
#include "hlo/verifier/internal/verdict_cache.h"

namespace hlo {
namespace internal {
namespace {

// The opcodes that need more than their shape rule.
struct OpcodeNeeds {
  bool has_own_check = false;  // In CheckOpcode().
  bool is_start_or_done = false;
};
using NeedsTable = std::array<OpcodeNeeds, kOpcodeCount>;

NeedsTable MakeNeedsTable() {
  NeedsTable table;
  for (const Opcode opcode : AllOpcodes()) {
    table[static_cast<size_t>(opcode)].is_start_or_done = IsStartOrDone(opcode);
  }
  for (const Opcode opcode :
       {Opcode::kAllReduce, Opcode::kAllReduceStart, Opcode::kAsyncStart,
        Opcode::kCall, Opcode::kConditional, Opcode::kCustomCall,
        Opcode::kFusion, Opcode::kRecv, Opcode::kSend, Opcode::kWhile}) {
    table[static_cast<size_t>(opcode)].has_own_check = true;
  }
  return table;
}

class Verifier {
 public:
  Verifier(const Module& module, const VerifyOptions& options)
      : module_(module),
        data_(Access::Data(module)),
        options_(options),
        devices_{DeviceCount(attr::kReplicaCount),
                 DeviceCount(attr::kNumPartitions)},
        reporter_(data_, options.max_errors),
        shapes_(data_),
        callees_(module),
        surveyor_(data_) {}

  Diagnostics Run() && {
    for (const Attribute attribute : data_.attributes) {
      if (const Finding finding = CheckUnderstood(attribute, ModuleSchema())) {
        reporter_.ReportInHeader(*finding);
      }
    }
    for (const Computation computation : data_.computations) {
      if (!reporter_.is_full()) VerifyComputation(computation);
    }
    if (!data_.is_damaged && !reporter_.is_full()) VerifyWholeModule();
    return std::move(reporter_).Finish();
  }

 private:
  int64_t DeviceCount(AttributeKey<int64_t> key) const {
    const int64_t* count = module_.Get(key);
    return count == nullptr ? 1 : std::max<int64_t>(*count, 1);
  }

  void VerifyWholeModule() {
    // These take every instruction's shapes and attributes on trust.
    if (!reporter_.has_errors() &&
        (shapes_.has_buffers() || has_buffer_calls_)) {
      CheckBuffers(module_, reporter_);
    }
    CheckHostChannels(transfers_, reporter_);
    if (!surveyor_.IsUnsound(*data_.entry))
      CheckHeader(module_, shapes_, options_, reporter_);
  }

  void VerifyComputation(Computation computation) {
    const ComputationRecord& record = Access::Record(computation);
    for (const Attribute attribute : record.attributes) {
      if (Finding finding = CheckUnderstood(attribute, ComputationSchema())) {
        reporter_.Report(computation, *finding);
      }
    }
    const size_t used_before = surveyor_.used_count();
    bool has_async_pairs = false;
    for (const Instruction instruction : record.instructions.span()) {
      const OpcodeNeeds needs =
          needs_[static_cast<size_t>(Access::Record(instruction).opcode)];
      has_async_pairs |= needs.is_start_or_done;
      VerifyInstruction(instruction, needs);
      if (ABSL_PREDICT_FALSE(reporter_.is_full())) return;
    }
    if (record.is_damaged) return surveyor_.MarkUnsound(record);
    if (reporter_.has_errors() && HasDoubtfulSignature(computation)) {
      surveyor_.MarkUnsound(record);
    }
    if (has_async_pairs) CheckAsyncPairs(computation, reporter_);
    const size_t used = surveyor_.used_count() - used_before;
    if (used + 1 == record.instructions.size() &&
        !surveyor_.IsUsed(*record.root)) {
      callees_.MarkTidy(record);
    }
  }

  bool HasDoubtfulShape(Instruction instruction) const {
    return surveyor_.IsUnsound(Access::Record(instruction)) ||
           corrected_.contains(instruction);
  }

  bool HasDoubtfulSignature(Computation computation) const {
    return HasDoubtfulShape(computation.root()) ||
           std::ranges::any_of(computation.parameters(),
                               [&](Instruction parameter) {
                                 return HasDoubtfulShape(parameter);
                               });
  }

  void VerifyInstruction(Instruction instruction, OpcodeNeeds needs) {
    const InstructionRecord& record = Access::Record(instruction);
    if (ABSL_PREDICT_FALSE(record.is_damaged))
      return surveyor_.MarkUnsound(record);
    Survey survey;
    surveyor_.Take(record, survey);
    if (ABSL_PREDICT_FALSE(!shapes_.IsValid(*record.shape)) &&
        ReportShape(instruction) == Severity::kError) {
      surveyor_.MarkUnsound(record);
    } else if (ABSL_PREDICT_FALSE(record.opcode == Opcode::kUnknown ||
                                  survey.has_raw_text)) {
      ReportOtherDialect(instruction);
    } else if (!survey.has_unsound_input &&
               (verdicts_.Contains(survey.key) ||
                VerifyOperation(instruction, survey.key))) {
      if (needs.has_own_check || survey.has_operand_aliases ||
          survey.has_origin) {
        VerifyUncached(instruction, needs, survey);
      }
    }
    if (survey.sharding != nullptr)
      VerifySharding(instruction, *survey.sharding);
    if (record.metadata_count != 0 &&
        record.metadata().back().field() == MetadataField::kUnknown) {
      Report(instruction, CheckMetadataFields(record));
    }
  }

  Severity ReportShape(Instruction instruction) {
    Fault fault = *shapes_.Check(instruction.shape());
    if (LayoutHasEffect(instruction)) fault.severity = Severity::kError;
    reporter_.Report(instruction, fault);
    return fault.severity;
  }

  // Other layouts are overwritten when a compiler assigns its own.
  bool LayoutHasEffect(Instruction instruction) const {
    const Opcode opcode = instruction.opcode();
    if (options_.layout_sensitive || opcode == Opcode::kConstant) return true;
    return instruction.parent().is_entry() &&
           (opcode == Opcode::kParameter || instruction.is_root()) &&
           !module_.Has(attr::kEntryComputationLayout) &&
           !ResetsEntryLayout(module_);
  }

  // Applies the shape rule to the operands as `operands_` has them.
  Finding ApplyRule(const InstructionRecord& record, Inferred& inferred) const {
    Operation operation({.opcode = record.opcode,
                         .operands = operands_,
                         .written = record.attributes(),
                         .declared = &record.shape->shape,
                         .layout_sensitive = options_.layout_sensitive});
    Finding finding = CheckOperation(operation, options_, inferred);
    if (IsError(finding) || !IsCollective(record.opcode)) return finding;
    return CheckParticipants(operation, devices_);
  }

  bool VerifyOperation(Instruction instruction, const VerdictKey& key) {
    const InstructionRecord& record = Access::Record(instruction);
    operands_.clear();
    for (const Instruction operand : record.operands()) {
      operands_.push_back(&Access::Record(operand).shape->shape);
    }
    Inferred inferred;
    const Finding finding = ApplyRule(record, inferred);
    if (!IsError(finding)) {
      Report(instruction, finding);
      verdicts_.Insert(key);
      return true;
    }
    if (FollowsFromEarlierError(record)) return false;
    Report(instruction, finding);
    if (finding->code == DiagnosticCode::kResultShape) {
      if (inferred && ValidateShape(*inferred).ok()) {
        corrected_.emplace(instruction, *std::move(inferred));
      } else {
        surveyor_.MarkUnsound(record);
      }
    }
    return false;
  }

  // Whether the instruction would pass if its operands were declared rightly.
  bool FollowsFromEarlierError(const InstructionRecord& record) {
    bool is_affected = false;
    for (size_t i = 0; i < operands_.size(); ++i) {
      const auto correction = corrected_.find(record.operands()[i]);
      if (correction == corrected_.end()) continue;
      operands_[i] = &correction->second;
      is_affected = true;
    }
    Inferred unused;
    return is_affected && !IsError(ApplyRule(record, unused));
  }

  void VerifySharding(Instruction instruction,
                      const AttributeRecord& sharding) {
    VerdictKey key;
    key.Add(sharding.id);
    key.Add(Access::Record(instruction).shape->id);
    if (sharding_verdicts_.Contains(key) || HasDoubtfulShape(instruction))
      return;
    const Finding finding = CheckSharding(*sharding.value.As<Sharding>(),
                                          instruction.shape(), devices_);
    if (!Report(instruction, finding)) sharding_verdicts_.Insert(key);
  }

  // What depends on more than the survey's key.
  void VerifyUncached(Instruction instruction, OpcodeNeeds needs,
                      const Survey& survey) {
    if (needs.has_own_check) Report(instruction, CheckOpcode(instruction));
    if (survey.has_operand_aliases) {
      Report(instruction, CheckOperandAliases(instruction, options_));
    }
    if (survey.has_origin) {
      Report(instruction,
             CheckOrigin(*instruction.Get(attr::kOrigin), instruction.shape()));
    }
  }

  Finding CheckOpcode(Instruction instruction) {
    Finding finding;
    switch (instruction.opcode()) {
      case Opcode::kAsyncStart:
        return CalleeChecker::CheckAsyncStart(instruction);
      case Opcode::kCall:
        return CheckComposite(instruction);
      case Opcode::kCustomCall:
        has_buffer_calls_ |= IsBufferCall(instruction);
        return CheckCustomCallTarget(instruction);
      case Opcode::kRecv:
      case Opcode::kSend:
        transfers_.push_back(instruction);
        return std::nullopt;
      case Opcode::kAllReduce:
      case Opcode::kAllReduceStart:
        if (!first_all_reduce_) first_all_reduce_ = instruction;
        return CheckAllReduce(instruction, *first_all_reduce_);
      case Opcode::kFusion:
        finding = callees_.CheckFusion(instruction);
        break;
      default:
        finding = CheckShardingsAgree(instruction);
    }
    return finding ? finding : callees_.CheckThreads(instruction);
  }

  void ReportOtherDialect(Instruction instruction) {
    if (instruction.opcode() == Opcode::kUnknown) {
      return reporter_.Report(instruction, UnknownOpcodeFault(instruction));
    }
    for (const Attribute attribute : instruction.attributes()) {
      Report(instruction,
             CheckUnderstood(attribute, SchemaOf(instruction.opcode())));
    }
  }

  bool Report(Instruction instruction, const Finding& finding) {
    if (finding) reporter_.Report(instruction, *finding);
    return finding.has_value();
  }

  const Module& module_;
  const ModuleData& data_;
  const VerifyOptions& options_;
  const DeviceCounts devices_;
  const NeedsTable needs_ = MakeNeedsTable();
  Reporter reporter_;
  ShapeTable shapes_;
  CalleeChecker callees_;
  Surveyor surveyor_;
  VerdictCache verdicts_;
  VerdictCache sharding_verdicts_;

  // The shapes that instructions should have been declared with.
  absl::flat_hash_map<Instruction, Shape> corrected_;
  std::vector<const Shape*> operands_;

  std::vector<Instruction> transfers_;
  std::optional<Instruction> first_all_reduce_;
  bool has_buffer_calls_ = false;
};

}  // namespace
}  // namespace internal

Diagnostics Verify(const Module& module, const VerifyOptions& options) {
  return internal::Verifier(module, options).Run();
}

}  // namespace hlo
