#include "hlo/io/internal/forms.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/io/internal/profile.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/message.h"
#include "hlo/io/proto/internal/module_reader.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/io/proto/internal/wire.h"
#include "hlo/io/read.h"
#include "hlo/lexer/lexer.h"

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

// A proto has no signature, so it is known by the nesting of its fields. Each
// wrapper has what it wraps as its first field.
template <int kWrappers>
bool IsWrappedModule(std::string_view bytes) {
  for (int i = 0; i < kWrappers; ++i)
    bytes = FirstBytes(bytes, HloProto::kModule);
  return IsModuleProto(bytes);
}

std::string_view Itself(std::string_view bytes, Decoder&) { return bytes; }

template <auto kUnwrap>
std::vector<ModuleFile::Entry> OneProto(std::string_view bytes,
                                        Decoder& decoder) {
  return {EntryFor(kUnwrap(bytes, decoder))};
}

ParseResult ReadProto(const Source& file, const ModuleFile::Entry& entry,
                      const ParseOptions& options) {
  return proto::ReadModuleProto(entry.bytes, file, NameOnly(file), options);
}

std::vector<ModuleFile::Entry> WholeText(std::string_view text, Decoder&) {
  Lexer lexer(text);
  return {{.name = lexer.TryConsumeWord("HloModule") ? lexer.PeekName() : "",
           .bytes = text}};
}

ParseResult ReadText(const Source& file, const ModuleFile::Entry&,
                     const ParseOptions& options) {
  return ParseKeepingDamagedModules(file, options);
}

constexpr FormInfo kForms[] = {
    {ModuleFile::Form::kModuleProto, IsModuleProto, OneProto<Itself>,
     ReadProto},
    {ModuleFile::Form::kHloProto, IsWrappedModule<1>, OneProto<InsideHloProto>,
     ReadProto},
    {ModuleFile::Form::kSnapshot, IsWrappedModule<2>, OneProto<InsideSnapshot>,
     ReadProto},
    // A profiler sees what runs.
    {ModuleFile::Form::kProfile, IsProfile, ModulesOfProfile, ReadProto,
     Stage::Kind::kAfter, /*names_module_in_messages=*/true},
    {ModuleFile::Form::kText, [](std::string_view) { return true; }, WholeText,
     ReadText},
};

}  // namespace

const FormInfo& FormOf(std::string_view bytes) {
  return *std::ranges::find_if(
      kForms, [&](const FormInfo& row) { return row.recognizes(bytes); });
}

const FormInfo& InfoOf(ModuleFile::Form form) {
  return *std::ranges::find(kForms, form, &FormInfo::form);
}

}  // namespace hlo::internal
