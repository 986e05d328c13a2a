#include "hlo/io/proto/proto.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/attribute_fields.h"
#include "hlo/io/proto/internal/attribute_writer.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/io/proto/internal/encoder.h"
#include "hlo/io/proto/internal/loss_report.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/io/proto/internal/slice_sizes.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/async_plan.h"
#include "hlo/printer/internal/unique_names.h"
#include "hlo/printer/internal/xla_losses.h"
#include "hlo/printer/printer.h"

namespace hlo {
namespace internal::proto {
namespace {

class ProtoWriter {
 public:
  ProtoWriter(const Module& module, Encoder& out, LossReport& losses,
              bool is_nested)
      : module_(module),
        names_(UniqueNames(module)),
        out_(out),
        losses_(losses),
        is_nested_(is_nested),
        async_(module, xla_options_),
        computation_ids_(module.computation_id_limit()),
        instruction_ids_(module.instruction_id_limit()) {}

  void Write() {
    using enum ModuleProto::Number;
    out_.String(kName, module_.name());
    out_.String(kEntryName, names_.Of(module_.entry()));
    AssignIds();
    for (const Computation computation : module_.computations()) {
      out_.Message(kComputations, [&] { WriteComputation(computation); });
    }
    MoveTo(module_.source_range(), std::nullopt);
    if (!module_.Has(attr::kEntryComputationLayout))
      Encode(out_, kProgramShape, XlaEntryLayout(module_));
    out_.Int(kEntryId, IdOf(module_.entry()));
    if (const bool* is_scheduled = module_.Get(attr::kIsScheduled);
        is_scheduled != nullptr && *is_scheduled) {
      out_.Message(kSchedule, [&] { WriteSchedule(); });
    }
    if (module_.stack_frame_tables() != StackFrameTables())
      Encode(out_, kStackFrameIndex, module_.stack_frame_tables());
    losses_.AddRefusal(out_, "the header");
    WriteAttributes(out_, losses_, {ModuleSchema()}, module_.attributes());
    if (const OriginRecoveryTable* table =
            module_.Get(attr::kOriginRecoveryTable)) {
      out_.Message(kRecoveryTable, [&] { WriteRecoveryTable(*table); });
    }
  }

 private:
  // XLA restores the order of definition from the ids. That of an instruction
  // has its computation's in the high half.
  void AssignIds() {
    XlaDefinitionOrder order(module_);
    int64_t count = 0;
    for (const Computation computation : order.computations()) {
      int64_t id = count << 32;
      computation_ids_[computation.id()] = count++;
      for (const Instruction instruction : order.Of(computation))
        instruction_ids_[instruction.id()] = id++;
    }
  }

  int64_t IdOf(Computation computation) const {
    return computation_ids_[computation.id()];
  }
  int64_t IdOf(Instruction instruction) const {
    return instruction_ids_[instruction.id()];
  }

  template <typename Handles>
  void WriteIds(uint32_t number, const Handles& handles) {
    ids_.clear();
    for (const auto handle : handles) ids_.push_back(IdOf(handle));
    out_.Ints(number, ids_);
  }

  static bool IsFused(Computation computation) {
    return std::ranges::count(computation.callers(), Opcode::kFusion,
                              &Instruction::opcode) > 0;
  }

  // A recovery module has a source of its own, so the header stands for it.
  void MoveTo(std::optional<SourceRange> range,
              std::optional<Instruction> instruction) {
    if (is_nested_) return;
    losses_.range = range;
    losses_.instruction = instruction;
  }

  void WriteComputation(Computation computation) {
    using enum ComputationProto::Number;
    out_.String(kName, names_.Of(computation));
    for (const Instruction instruction : computation.instructions()) {
      MoveTo(instruction.source_range(), instruction);
      out_.Message(kInstructions, [&] { WriteInstruction(instruction); });
    }
    out_.Message(kProgramShape, [&] { WriteSignature(computation); });
    out_.Int(kId, IdOf(computation));
    out_.Int(kRootId, IdOf(computation.root()));
    EncodeUnlessBlank(out_, kIsFusion, IsFused(computation));
    MoveTo(computation.source_range(), std::nullopt);
    WriteAttributes(out_, losses_, {ComputationSchema()},
                    computation.attributes());
  }

  void WriteSignature(Computation computation) {
    for (const Instruction parameter : computation.parameters())
      WriteShapeOf(parameter, ProgramShapeProto::kParameters);
    WriteShapeOf(computation.root(), ProgramShapeProto::kResult);
    for (const Instruction parameter : computation.parameters()) {
      out_.String(ProgramShapeProto::kParameterNames, names_.Of(parameter));
    }
  }

  // The shape that XLA gives a constant in text, if that is not the one
  // written.
  static std::optional<Shape> PlainShapeOf(Instruction instruction) {
    if (instruction.opcode() != Opcode::kConstant || IsFromProto(instruction))
      return std::nullopt;
    Shape plain = XlaConstantShape(instruction.shape());
    return plain == instruction.shape() ? std::nullopt
                                        : std::optional(std::move(plain));
  }

  void WriteShapeOf(Instruction instruction, uint32_t number) {
    if (const std::optional<Shape> plain = PlainShapeOf(instruction))
      return Encode(out_, number, *plain);
    const ShapeRecord& record = *Access::Record(instruction).shape;
    if (record.id >= shapes_.size()) shapes_.resize(record.id + size_t{1});
    std::string& bytes = shapes_[record.id];
    if (bytes.empty()) {
      Encoder alone;
      Encode(alone, kOnlyField, record.shape);
      bytes = FirstBytes(alone.bytes(), kOnlyField);
      out_.Refuse(alone.TakeRefusal());
    }
    out_.Bytes(number, bytes);
    losses_.AddRefusal(out_, "a shape");
  }

  void WriteInstruction(Instruction instruction) {
    using enum InstructionProto::Number;
    if (instruction.opcode() == Opcode::kUnknown) {
      return losses_.Add(
          Severity::kError,
          Cat(OpcodeFromName(instruction.opcode_name()) ? "an old form of "
                                                        : "the unknown opcode ",
              Quoted(instruction.opcode_name())));
    }
    out_.String(kName, names_.Of(instruction));
    out_.Bytes(kOpcode, instruction.opcode_name());
    WriteShapeOf(instruction, kShape);
    const AsyncPlan::Annotations* wrapped = async_.Overwritten(instruction);
    if (wrapped != nullptr) WarnIfReplaced(instruction, *wrapped);
    EncodeMetadata(
        out_, kMetadata,
        wrapped ? wrapped->metadata : Access::Record(instruction).metadata());
    losses_.AddRefusal(out_, "metadata");
    if (instruction.opcode() == Opcode::kConstant) WriteValue(instruction);
    EncodeUnlessBlank(out_, kId, IdOf(instruction));
    WriteIds(kOperandIds, instruction.operands());
    WriteIds(kControlPredecessorIds, instruction.control_predecessors());
    WriteIds(kCalleeIds, instruction.callees());
    CheckSliceSizes(instruction);
    WriteAttributes(out_, losses_, Owner::Of(instruction.opcode()),
                    wrapped ? absl::MakeConstSpan(wrapped->attributes)
                            : instruction.attributes());
  }

  void WriteValue(Instruction constant) {
    const Literal& value = *constant.Get(attr::kLiteral);
    const std::optional<Shape> plain =
        value.is_known() ? PlainShapeOf(constant) : std::nullopt;
    if (plain) {
      losses_.Say(Severity::kWarning,
                  "as in XLA, a constant in text loses its element size and "
                  "dynamic dimensions");
      Encode(out_, InstructionProto::kLiteral, WithShape(value, *plain));
    } else {
      Encode(out_, InstructionProto::kLiteral, value);
    }
    losses_.AddRefusal(out_, "a constant");
  }

  // In text, what an async start or done is annotated with is also its
  // operation's.
  void WarnIfReplaced(Instruction operation,
                      const AsyncPlan::Annotations& now) {
    const auto warn = [&](std::string_view name) {
      losses_.Say(
          Severity::kWarning,
          Cat("as in XLA, the ", Quoted(name),
              " of an async instruction replaces that of its operation"));
    };
    for (const Attribute attribute : now.attributes) {
      if (operation.Has(attribute.id()) &&
          *operation.Find(attribute.id()) != attribute.value())
        warn(attribute.name());
    }
    if (const Metadata own = operation.metadata();
        own != Metadata() && own != FromEntries(now.metadata))
      warn("metadata");
  }

  void CheckSliceSizes(Instruction instruction) {
    const IntLists* sizes = instruction.Get(attr::kSliceSizesPerBuffer);
    if (sizes == nullptr || sizes->empty()) return;
    IntList all;
    for (const IntList& list : *sizes)
      all.insert(all.end(), list.begin(), list.end());
    if (CutSliceSizes(all, instruction.operands()) != *sizes) {
      losses_.Add(Severity::kError,
                  "'slice_sizes' that do not fit the operands");
    }
  }

  void WriteSchedule() {
    for (const Computation computation : module_.computations()) {
      if (IsFused(computation)) continue;
      out_.Message(kOnlyField, [&] {
        out_.Int(MapEntry::kKey, IdOf(computation));
        out_.Message(MapEntry::kValue,
                     [&] { WriteIds(kOnlyField, computation.instructions()); });
      });
    }
  }

  void WriteRecoveryTable(const OriginRecoveryTable& table) {
    for (const OriginRecovery& recovery : table) {
      out_.Message(kOnlyField, [&] {
        Encode(out_, RecoveryProto::kOriginal, recovery.original);
        Encode(out_, RecoveryProto::kReplacement, recovery.replacement);
        losses_.AddRefusal(out_, AttributeName(attr::kOriginRecoveryTable));
        if (recovery.module == nullptr) return;
        out_.Message(RecoveryProto::kModule, [&] {
          ProtoWriter(*recovery.module, out_, losses_, /*is_nested=*/true)
              .Write();
        });
      });
    }
  }

  const Module& module_;
  const Renamings names_;
  Encoder& out_;
  LossReport& losses_;
  bool is_nested_;
  const PrintOptions xla_options_ = PrintOptions::Xla();
  const AsyncPlan async_;
  IntList computation_ids_;
  IntList instruction_ids_;
  IntList ids_;
  std::vector<std::string>
      shapes_;  // Each ShapeProto, by the id of its record.
};

}  // namespace
}  // namespace internal::proto

ProtoResult ToProto(const Module& module) {
  namespace proto = internal::proto;
  proto::Encoder out;
  proto::LossReport losses(module.source());
  proto::ProtoWriter(module, out, losses, /*is_nested=*/false).Write();
  if (out.bytes().size() > proto::Encoder::kMaxSize ||
      !out.TakeRefusal().empty()) {
    losses.Add(Severity::kError, "more than 2 GiB");
  }
  return {losses.diagnostics.ok() ? std::move(out.bytes()) : "",
          std::move(losses.diagnostics)};
}

}  // namespace hlo
