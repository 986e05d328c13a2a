#include "hlo/io/proto/internal/module_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/attribute_reader.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/io/proto/internal/computation_reader.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/message.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"

namespace hlo::internal::proto {
namespace {

// What XLA keeps of a module and does not print.
constexpr std::pair<uint32_t, std::string_view> kModuleLeftOut[] = {
    {ModuleProto::kCrossProgramPrefetches, "cross_program_prefetches"},
    {ModuleProto::kIsDynamic, "is_dynamic"},
    {ModuleProto::kProfileInfo, "profile_info"},
    {ModuleProto::kUseAutoSpmdPartitioning, "use_auto_spmd_partitioning"},
};

Schedule DecodeSchedule(const Field& field) {
  Schedule schedule;
  Message in(field, "HloScheduleProto");
  in[kOnlyField].ForEach([&](const Field& one) {
    Message entry(one, "HloScheduleProto.SequencesEntry");
    Message sequence(entry[MapEntry::kValue], "InstructionSequence");
    schedule[entry[MapEntry::kKey].Int()] =
        Decoded<IntList>(sequence[kOnlyField]);
  });
  return schedule;
}

// A frame's caller comes before it, so there is no cycle.
void CheckIds(const StackFrameTables& tables, Decoder& decoder) {
  const auto check = [&](int32_t id, size_t count, std::string_view table) {
    if (id >= 1 && static_cast<size_t>(id) <= count) return;
    decoder.Fail(DiagnosticCode::kUndefinedName,
                 Cat("the table of ", table, " has no row ", id));
  };
  for (const StackFrameTables::Location& location : tables.file_locations) {
    check(location.file_name_id, tables.file_names.size(), "file names");
    check(location.function_name_id, tables.function_names.size(),
          "function names");
  }
  size_t earlier = 0;
  for (const StackFrameTables::Frame& frame : tables.stack_frames) {
    check(frame.file_location_id, tables.file_locations.size(),
          "file locations");
    if (frame.parent_frame_id != 0)
      check(frame.parent_frame_id, earlier,
            "stack frames, before a frame that it calls,");
    ++earlier;
  }
}

class ModuleReader {
 public:
  ModuleReader(Decoder& decoder, const ParseOptions& options, bool is_nested)
      : decoder_(decoder), options_(options), is_nested_(is_nested) {}

  // Absent after an error.
  std::optional<Module> Read(std::string_view bytes) && {
    using enum ModuleProto::Number;
    Message in(decoder_, "HloModuleProto", bytes);
    module_->source = decoder_.file();
    module_->proto = decoder_.proto;
    module_->name = LegalName(in[kName].Bytes(), module_->arena);
    module_->arena.Expect(bytes.size() / 2);
    decoder_.payloads.clear();
    in[kPayloads].ForEach(
        [&](const Field& one) { decoder_.payloads.push_back(one.Bytes()); });
    ReadComputations(in, bytes.size());
    ReadHeader(in);
    if (!decoder_.ok()) return std::nullopt;
    return Access::Own(std::move(module_));
  }

 private:
  void ReadComputations(Message& in, size_t size) {
    Schedule schedule = DecodeSchedule(in[ModuleProto::kSchedule]);
    ComputationReader reader(decoder_, *module_, attributes_, size,
                             options_.strict);
    in[ModuleProto::kComputations].ForEach(
        [&](const Field& one) { reader.Read(one, schedule); });
    if (!decoder_.ok()) return;
    reader.Finish();
    if (!in.Has(ModuleProto::kProgramShape)) {
      decoder_.Fail(
          DiagnosticCode::kMissingShape,
          "this module has no host_program_shape; the file may be cut short");
    }
    const int64_t entry = in[ModuleProto::kEntryId].Int();
    module_->entry = reader.Find(entry);
    if (module_->entry == nullptr) FailNoComputation("the entry", entry);
    if (!schedule.empty()) {
      FailNoComputation(
          "the schedule",
          std::ranges::min_element(schedule, {}, [](const auto& one) {
            return one.first;
          })->first);
    }
  }

  void FailNoComputation(std::string_view what, int64_t id) {
    decoder_.Fail(DiagnosticCode::kUndefinedName,
                  Cat(what, " has the id ", id, ", and no computation does"));
  }

  void ReadHeader(Message& in) {
    using enum ModuleProto::Number;
    // These say how the module was run, and every compiled one has them.
    in.Ignore({kEntryName, kId, kRuntimeId, kDeviceType, kDeviceAssignment,
               kSpmdOutputSharding, kSpmdParametersShardings,
               kRetiredParameterBinding});
    for (const auto& [number, name] : kModuleLeftOut) in[number].LeaveOut(name);
    Decode(in[kStackFrameIndex], module_->stack_frame_tables);
    CheckIds(module_->stack_frame_tables, decoder_);
    if (in.Has(kSchedule))
      module_->attributes.push_back(
          module_->AddAttribute(attr::kIsScheduled, true));
    for (const Attribute attribute : attributes_.Read(in, {ModuleSchema()}))
      module_->attributes.push_back(attribute);
    OriginRecoveryTable table = ReadRecoveryTable(in[kRecoveryTable]);
    if (table.empty()) return;
    if (const auto attribute = attributes_.Make(
            {ModuleSchema()}, attr::kOriginRecoveryTable, std::move(table))) {
      module_->attributes.push_back(*attribute);
    }
  }

  OriginRecoveryTable ReadRecoveryTable(const Field& field) {
    OriginRecoveryTable table;
    Message in(field, "OriginalValueRecoveryTableProto");
    if (is_nested_ && in.Has(kOnlyField)) {
      decoder_.Fail(
          DiagnosticCode::kLimitExceeded,
          "a recovery module may not have a recovery table of its own");
    }
    in[kOnlyField].ForEach([&](const Field& one) {
      Message entry(one, "OriginalValueRecoveryTableProto.Entry");
      OriginRecovery& recovery = table.emplace_back();
      Decode(entry[RecoveryProto::kOriginal], recovery.original);
      Decode(entry[RecoveryProto::kReplacement], recovery.replacement);
      if (!entry.Has(RecoveryProto::kModule)) return;
      std::optional<Module> module =
          ModuleReader(decoder_, options_, /*is_nested=*/true)
              .Read(entry[RecoveryProto::kModule].OnlyBytes());
      if (module)
        recovery.module = std::make_shared<Module>(*std::move(module));
    });
    return table;
  }

  Decoder& decoder_;
  const ParseOptions& options_;
  bool is_nested_;
  std::unique_ptr<ModuleData> module_ = std::make_unique<ModuleData>();
  AttributeReader attributes_{decoder_, *module_};
};

}  // namespace

ParseResult ReadModuleProto(std::string_view bytes, const Source& whole,
                            const Source& file, const ParseOptions& options) {
  Decoder decoder(file, bytes.size());
  decoder.proto = whole;
  // A module should not hold on to a profile, or to a snapshot's arguments.
  if (bytes.size() < whole.text().size() / 2) {
    decoder.proto = *Source::FromText(bytes);
    bytes = decoder.proto.text();
  }
  ParseResult result;
  if (auto module =
          ModuleReader(decoder, options, /*is_nested=*/false).Read(bytes)) {
    result.modules.push_back(*std::move(module));
  }
  result.diagnostics = decoder.TakeDiagnostics();
  return result;
}

}  // namespace hlo::internal::proto
