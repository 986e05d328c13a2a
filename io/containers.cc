#include "hlo/io/internal/containers.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/io/internal/profile.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/message.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/io/proto/internal/wire.h"
#include "hlo/io/read.h"

namespace hlo::internal {
namespace {

using proto::AnyBytes;
using proto::Decoder;
using proto::FirstBytes;
using proto::HloProto;
using proto::HloSnapshot;
using proto::Message;
using proto::ModuleProto;

// Where a module has an instruction, the other forms have no string at all.
bool IsModuleProto(std::string_view bytes) {
  const auto is_instruction = [](std::string_view instruction) {
    return !FirstBytes(instruction, proto::InstructionProto::kName).empty() ||
           !FirstBytes(instruction, proto::InstructionProto::kShape).empty();
  };
  return AnyBytes(bytes, ModuleProto::kComputations, [&](std::string_view c) {
    return AnyBytes(c, proto::ComputationProto::kInstructions, is_instruction);
  });
}

std::string_view InsideHloProto(std::string_view bytes, Decoder& decoder) {
  Message message(decoder, "HloProto", bytes);
  message.Ignore({HloProto::kBufferAssignment});
  return message[HloProto::kModule].OnlyBytes();
}

std::string_view InsideSnapshot(std::string_view bytes, Decoder& decoder) {
  Message message(decoder, "HloSnapshot", bytes);
  message.Ignore({HloSnapshot::kArguments, HloSnapshot::kResult,
                  HloSnapshot::kExecutionPlatform});
  return InsideHloProto(message[HloSnapshot::kHlo].OnlyBytes(), decoder);
}

// Damage is left for the module's reader to report.
ModuleFile::Entry EntryFor(std::string_view module) {
  ModuleFile::Entry entry = {.id = 0, .bytes = module};
  proto::WireReader reader(module);
  for (proto::WireField field; reader.Next(field);) {
    if (field.HoldsBytes(ModuleProto::kName)) entry.name = field.bytes;
    if (field.HoldsInt(ModuleProto::kId)) {
      entry.id = static_cast<int64_t>(field.integer);
    }
  }
  return entry;
}

// The profile holds them in a map, which has no order.
std::vector<ModuleFile::Entry> ModulesOfProfile(std::string_view profile,
                                                Decoder& decoder) {
  std::vector<ModuleFile::Entry> entries;
  for (const std::string_view bytes : FindHloProtos(profile, decoder)) {
    entries.push_back(EntryFor(InsideHloProto(bytes, decoder)));
  }
  std::ranges::stable_sort(entries, {}, [](const ModuleFile::Entry& entry) {
    return std::tie(entry.id, entry.name);
  });
  if (entries.empty()) {
    decoder.Fail(DiagnosticCode::kNotHlo,
                 "this profile holds no HLO; the profiler records it with the "
                 "option enable_hlo_proto");
  }
  return entries;
}

}  // namespace

ModuleFile::Form FormOf(std::string_view bytes) {
  using enum ModuleFile::Form;
  std::string_view inner = bytes;
  // Each of these has the one before as its first field.
  for (const ModuleFile::Form form : {kModuleProto, kHloProto, kSnapshot}) {
    if (IsModuleProto(inner)) return form;
    inner = FirstBytes(inner, HloProto::kModule);
  }
  return IsProfile(bytes) ? kProfile : kText;
}

std::vector<ModuleFile::Entry> FindModules(std::string_view bytes,
                                           ModuleFile::Form form,
                                           Decoder& decoder) {
  using enum ModuleFile::Form;
  if (form == kProfile) return ModulesOfProfile(bytes, decoder);
  return {EntryFor(form == kSnapshot   ? InsideSnapshot(bytes, decoder)
                   : form == kHloProto ? InsideHloProto(bytes, decoder)
                                       : bytes)};
}

}  // namespace hlo::internal
