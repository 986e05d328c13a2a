// One pass over the instructions. Nearly all of them repeat the opcode, shapes
// and attributes of an earlier one, and cost one lookup by their ids.

#include "hlo/verifier/verifier.h"

#include <algorithm>
#include <atomic>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/base/optimization.h"
#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/base/internal/threads.h"
#include "hlo/infer/internal/exactness.h"
#include "hlo/infer/internal/operation.h"
#include "hlo/ir/internal/batches.h"
#include "hlo/ir/internal/entry_layout.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"
#include "hlo/shape/validate.h"
#include "hlo/verifier/internal/callee_checker.h"
#include "hlo/verifier/internal/checks.h"
#include "hlo/verifier/internal/layout_checker.h"
#include "hlo/verifier/internal/reporter.h"
#include "hlo/verifier/internal/shape_table.h"
#include "hlo/verifier/internal/summarizer.h"
#include "hlo/verifier/internal/verdict_cache.h"

namespace hlo {
namespace internal {
namespace {

// A bit for each opcode, to keep calls out of the loop over instructions.
using OpcodeSet = std::bitset<kOpcodeCount>;

template <typename Predicate>
OpcodeSet OpcodesThat(Predicate holds) {
  OpcodeSet set;
  for (const Opcode opcode : AllOpcodes()) {
    set[static_cast<size_t>(opcode)] = holds(opcode);
  }
  return set;
}

// Whether CheckOpcode() has a case for it.
bool HasOwnCheck(Opcode opcode) {
  constexpr Opcode kOpcodes[] = {
      Opcode::kAllReduce,  Opcode::kAllReduceStart, Opcode::kAsyncDone,
      Opcode::kAsyncStart, Opcode::kCall,           Opcode::kConditional,
      Opcode::kCustomCall, Opcode::kFusion,         Opcode::kRecv,
      Opcode::kSend,       Opcode::kWhile};
  return std::ranges::count(kOpcodes, opcode) > 0;
}

// Of the constants among its operands and the roots of its callees.
ShapeDetails OptionalDetailsOfInputs(Instruction instruction) {
  ShapeDetails details = kNoDetails;
  for (const Instruction operand : instruction.operands())
    details |= OptionalDetailsOf(operand);
  ForEachCallee(instruction, [&](Computation callee) {
    details |= OptionalDetailsOf(callee.root());
  });
  return details;
}

// What the verifier of a thread leaves to that of the whole module.
struct PutOff {
  std::vector<const ComputationRecord*> all_used;
  std::vector<Instruction> own_checks;
};

class Verifier {
 public:
  Verifier(const Module& module, const VerifyOptions& options, Caching caching)
      : module_(module),
        data_(Access::Data(module)),
        options_(options),
        caching_(caching),
        devices_{DeviceCount(attr::kReplicaCount),
                 DeviceCount(attr::kNumPartitions)},
        reporter_(data_, options.max_errors),
        shapes_(data_),
        callees_(module),
        summarizer_(data_),
        verdicts_(caching),
        sharding_verdicts_(caching) {}

  Diagnostics Run() && {
    for (const Attribute attribute : data_.attributes) {
      if (const Finding finding = CheckUnderstood(attribute, ModuleSchema())) {
        reporter_.ReportInHeader(*finding);
      }
    }
    if (!VerifyOnThreads()) VerifyComputations(module_.computations());
    if (!data_.is_damaged && !reporter_.is_full()) VerifyWholeModule();
    return std::move(reporter_).Finish();
  }

 private:
  int64_t DeviceCount(AttributeKey<int64_t> key) const {
    const int64_t* count = module_.Get(key);
    return count == nullptr ? 1 : std::max<int64_t>(*count, 1);
  }

  // Each thread has a verifier of its own, which puts off the checks that look
  // beyond one computation. False if any finds a fault: what that hides in
  // others depends on their order, so one verifier must then see them all.
  bool VerifyOnThreads() {
    const size_t threads = ThreadsFor(module_, options_.jobs);
    if (threads == 1 || data_.is_damaged || !reporter_.is_empty()) return false;
    const auto batches = InBatches(module_.computations(), threads);
    std::vector<PutOff> put_off(batches.size());
    // The last go first, since the largest computation is mostly the last.
    std::atomic<ptrdiff_t> left = std::ssize(batches);
    std::atomic<bool> is_clean = true;
    RunOnThreads(std::min(threads, batches.size()), [&] {
      Verifier own(module_, options_, caching_);
      for (ptrdiff_t i = --left; i >= 0 && is_clean; i = --left) {
        own.put_off_ = &put_off[i];
        own.VerifyComputations(batches[i]);
        if (!own.reporter_.is_empty()) is_clean = false;
      }
    });
    if (!is_clean) return false;
    for (const PutOff& batch : put_off) CatchUp(batch);
    return true;
  }

  void CatchUp(const PutOff& put_off) {
    for (const ComputationRecord* computation : put_off.all_used)
      callees_.MarkAllUsed(*computation);
    for (const Instruction instruction : put_off.own_checks) {
      if (!reporter_.is_full()) Report(instruction, CheckOpcode(instruction));
    }
  }

  void VerifyComputations(absl::Span<const Computation> computations) {
    for (const Computation computation : computations) {
      if (!reporter_.is_full()) VerifyComputation(computation);
    }
  }

  void VerifyWholeModule() {
    // These take every instruction's shapes and attributes on trust.
    if (!reporter_.has_errors() &&
        (shapes_.has_buffers() || has_buffer_calls_)) {
      CheckBuffers(module_, reporter_);
    }
    CheckHostChannels(transfers_, reporter_);
    if (!summarizer_.IsUnsound(*data_.entry))
      CheckHeader(module_, shapes_, options_, reporter_);
  }

  void VerifyComputation(Computation computation) {
    const ComputationRecord& record = Access::Record(computation);
    for (const Attribute attribute : record.attributes) {
      if (Finding finding = CheckUnderstood(attribute, ComputationSchema())) {
        reporter_.Report(computation, *finding);
      }
    }
    const size_t used_before = summarizer_.used_count();
    bool has_async_pairs = false;
    for (const Instruction instruction : computation.instructions()) {
      const auto opcode =
          static_cast<size_t>(Access::Record(instruction).opcode);
      has_async_pairs |= is_start_or_done_[opcode];
      VerifyInstruction(instruction, has_own_check_[opcode]);
      if (ABSL_PREDICT_FALSE(reporter_.is_full())) return;
    }
    if (record.is_damaged) return summarizer_.MarkUnsound(record);
    if (reporter_.has_errors() && HasWrongSignature(computation)) {
      summarizer_.MarkUnsound(record);
    }
    if (has_async_pairs) CheckAsyncPairs(computation, reporter_);
    const size_t used = summarizer_.used_count() - used_before;
    if (used + 1 == record.instructions.size() &&
        !summarizer_.IsUsed(*record.root)) {
      put_off_ != nullptr ? put_off_->all_used.push_back(&record)
                          : callees_.MarkAllUsed(record);
    }
  }

  bool HasWrongShape(Instruction instruction) const {
    return summarizer_.IsUnsound(Access::Record(instruction)) ||
           corrected_.contains(instruction);
  }

  bool HasWrongSignature(Computation computation) const {
    const auto is_wrong = [&](Instruction i) { return HasWrongShape(i); };
    return is_wrong(computation.root()) ||
           std::ranges::any_of(computation.parameters(), is_wrong);
  }

  void VerifyInstruction(Instruction instruction, bool has_own_check) {
    const InstructionRecord& record = Access::Record(instruction);
    if (ABSL_PREDICT_FALSE(record.is_damaged))
      return summarizer_.MarkUnsound(record);
    Summary summary;
    summarizer_.Summarize(record, summary);
    if (ABSL_PREDICT_FALSE(!shapes_.IsValid(*record.shape)) &&
        ReportShape(instruction) == Severity::kError) {
      summarizer_.MarkUnsound(record);
    } else if (ABSL_PREDICT_FALSE(record.opcode == Opcode::kUnknown ||
                                  summary.has_raw_text)) {
      ReportOtherDialect(instruction);
    } else if (!summary.has_unsound_input &&
               (verdicts_.Contains(summary.key) ||
                VerifyOperation(instruction, summary.key))) {
      if (has_own_check || summary.has_operand_aliases || summary.has_origin) {
        VerifyUncached(instruction, has_own_check, summary);
      }
    }
    if (summary.sharding != nullptr)
      VerifySharding(instruction, *summary.sharding);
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
  Finding ApplyRule(const InstructionRecord& record, Inferred& inferred,
                    ShapeDetails ignored = kNoDetails) const {
    Operation operation({.opcode = record.opcode,
                         .operands = operands_,
                         .written = record.attributes(),
                         .declared = &record.shape->shape,
                         .layout_sensitive = options_.layout_sensitive,
                         .ignored = ignored});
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
    Finding finding = ApplyRule(record, inferred);
    if (!IsError(finding)) {
      if (!Report(instruction, finding)) verdicts_.Insert(key);
      return true;
    }
    if (PassesAsXlaReadsIt(instruction) || IsCompletedLater(instruction))
      return true;
    if (FollowsFromEarlierError(record)) return false;
    if (finding->code == DiagnosticCode::kResultShape) {
      if (inferred && ValidateShape(*inferred).ok()) {
        finding->right_shape = inferred;
        corrected_.emplace(instruction, *std::move(inferred));
      } else {
        summarizer_.MarkUnsound(record);
      }
    }
    Report(instruction, finding);
    return false;
  }

  // Not cached, since a key does not say which inputs are constants.
  bool PassesAsXlaReadsIt(Instruction instruction) const {
    const ShapeDetails ignored = OptionalDetailsOfInputs(instruction);
    Inferred unused;
    return ignored != kNoDetails &&
           !IsError(ApplyRule(Access::Record(instruction), unused, ignored));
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
    if (sharding_verdicts_.Contains(key) || HasWrongShape(instruction)) return;
    const Finding finding = CheckSharding(*sharding.value.As<Sharding>(),
                                          instruction.shape(), devices_);
    if (!Report(instruction, finding)) sharding_verdicts_.Insert(key);
  }

  // What depends on more than the summary's key.
  void VerifyUncached(Instruction instruction, bool has_own_check,
                      const Summary& summary) {
    if (has_own_check && put_off_ != nullptr) {
      put_off_->own_checks.push_back(instruction);
    } else if (has_own_check) {
      Report(instruction, CheckOpcode(instruction));
    }
    if (summary.has_operand_aliases) {
      const Finding finding = CheckOperandAliases(instruction, options_);
      if (finding && !IsCompletedLater(instruction))
        Report(instruction, finding);
    }
    if (summary.has_origin) {
      Report(instruction,
             CheckOrigin(*instruction.Get(attr::kOrigin), instruction.shape()));
    }
  }

  Finding CheckOpcode(Instruction instruction) {
    if (LayoutChecker::HasCheckFor(instruction.opcode()))
      return layouts_.Check(instruction);
    Finding finding;
    switch (instruction.opcode()) {
      case Opcode::kAsyncDone:
        return CheckAsyncDone(instruction);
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

  Finding CheckAsyncDone(Instruction done) const {
    const auto found = data_.async_starts.find(done.operands()[0].id());
    if (found == data_.async_starts.end()) return std::nullopt;
    const Instruction start = Access::Handle(found->second);
    const Computation* wrapped = start.Get(attr::kCalls);
    if (wrapped == nullptr || HasWrongShape(start) ||
        HasWrongShape(done.operands()[0]) ||
        summarizer_.IsUnsound(Access::Record(*wrapped))) {
      return std::nullopt;
    }
    return CheckAllBound(done, *wrapped, options_);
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
  const Caching caching_;
  const DeviceCounts devices_;
  const OpcodeSet is_start_or_done_ = OpcodesThat(
      [](Opcode opcode) { return AsyncRoleOf(opcode) != AsyncRole::kNone; });
  const OpcodeSet has_own_check_ = OpcodesThat([this](Opcode opcode) {
    return HasOwnCheck(opcode) ||
           (options_.layout_sensitive && LayoutChecker::HasCheckFor(opcode));
  });
  Reporter reporter_;
  ShapeTable shapes_;
  CalleeChecker callees_;
  LayoutChecker layouts_;
  Summarizer summarizer_;
  VerdictCache verdicts_;
  VerdictCache sharding_verdicts_;

  // The shapes that instructions should have been declared with.
  absl::flat_hash_map<Instruction, Shape> corrected_;
  std::vector<const Shape*> operands_;

  std::vector<Instruction> transfers_;
  std::optional<Instruction> first_all_reduce_;
  bool has_buffer_calls_ = false;
  PutOff* put_off_ = nullptr;  // Only on a thread.
};

}  // namespace

Diagnostics Verify(const Module& module, const VerifyOptions& options,
                   Caching caching) {
  return Verifier(module, options, caching).Run();
}

}  // namespace internal

Diagnostics Verify(const Module& module, const VerifyOptions& options) {
  return internal::Verify(module, options, internal::Caching::kOn);
}

}  // namespace hlo
