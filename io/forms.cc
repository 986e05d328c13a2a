#include "hlo/io/internal/forms.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "hlo/base/diagnostic.h"
#include "hlo/io/internal/compression.h"
#include "hlo/io/internal/profile.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/message.h"
#include "hlo/io/proto/internal/module_reader.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/io/proto/internal/wire.h"
#include "hlo/io/read.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/opcode.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/pasted/embedded_text.h"
#include "hlo/stablehlo/stablehlo.h"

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

// Damage is left for the module's reader to report.
ModuleFile::Entry EntryOfModule(std::string_view module, Decoder&) {
  return {.id = static_cast<int64_t>(proto::LastInt(module, ModuleProto::kId)),
          .name = FirstBytes(module, ModuleProto::kName),
          .bytes = module};
}

// Two other messages differ from an HloProto only in their second field, which
// holds a config or the inputs of a run.
ModuleFile::Entry EntryOfHloProto(std::string_view bytes, Decoder& decoder) {
  Message message(decoder, "HloProto", bytes);
  message.Ignore({HloProto::kConfig, HloProto::kBufferAssignment});
  ModuleFile::Entry entry =
      EntryOfModule(message[HloProto::kModule].OnlyBytes(), decoder);
  entry.config = FirstBytes(bytes, HloProto::kConfig);
  entry.buffer_assignment = FirstBytes(bytes, HloProto::kBufferAssignment);
  return entry;
}

ModuleFile::Entry EntryOfSnapshot(std::string_view bytes, Decoder& decoder) {
  Message message(decoder, "HloSnapshot", bytes);
  message.Ignore({HloSnapshot::kArguments, HloSnapshot::kResult,
                  HloSnapshot::kExecutionPlatform});
  return EntryOfHloProto(message[HloSnapshot::kHlo].OnlyBytes(), decoder);
}

// An unoptimized snapshot is a proto after its length, and then raw arrays.
std::string_view AfterLength(std::string_view bytes) {
  proto::WireReader reader(bytes);
  uint64_t size = 0;
  if (!reader.NextVarint(size)) return {};
  return bytes.substr(reader.cursor() - bytes.data(), size);
}

ModuleFile::Entry EntryOfUnoptimizedSnapshot(std::string_view bytes,
                                             Decoder& decoder) {
  return EntryOfHloProto(AfterLength(bytes), decoder);
}

// The profile holds them in a map, which has no order.
std::vector<ModuleFile::Entry> ModulesOfProfile(std::string_view profile,
                                                Decoder& decoder) {
  std::vector<ModuleFile::Entry> entries;
  for (const auto [id, bytes] : FindHloProtos(profile, decoder)) {
    entries.push_back(EntryOfHloProto(bytes, decoder));
    entries.back().program_id = id;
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

bool IsUnoptimizedSnapshot(std::string_view bytes) {
  return IsWrappedModule<1>(AfterLength(bytes));
}

template <auto kEntryOf>
std::vector<ModuleFile::Entry> OneProto(std::string_view bytes,
                                        Decoder& decoder) {
  return {kEntryOf(bytes, decoder)};
}

// The module's own proto has no place for the counts of devices.
void AddCountsOfDevices(std::string_view config, Module& module) {
  ModuleData& data = Access::Data(module);
  for (const auto& [number, key] :
       {std::pair(proto::ConfigProto::kReplicaCount, attr::kReplicaCount),
        std::pair(proto::ConfigProto::kNumPartitions, attr::kNumPartitions)}) {
    const auto count = static_cast<int64_t>(proto::LastInt(config, number));
    if (count > 1) data.attributes.push_back(data.AddAttribute(key, count));
  }
}

ParseResult ReadProto(const Source& file, const ModuleFile::Entry& entry,
                      const ParseOptions& options) {
  ParseResult result =
      proto::ReadModuleProto(entry.bytes, file, NameOnly(file), options);
  for (Module& module : result.modules)
    AddCountsOfDevices(entry.config, module);
  return result;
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

std::vector<ModuleFile::Entry> WholeStablehlo(std::string_view text, Decoder&) {
  return {{.bytes = text}};
}

std::optional<Sharding> DecodeSharding(std::string_view bytes) {
  Decoder decoder{Source()};
  const proto::WireField field = {1, proto::WireType::length_delimited,
                                  bytes.size(), bytes};
  Sharding sharding =
      proto::Decoded<Sharding>({decoder, "OpSharding", field, bytes});
  return decoder.ok() ? std::optional(std::move(sharding)) : std::nullopt;
}

ParseResult ReadStablehlo(const Source& file, const ModuleFile::Entry&,
                          const ParseOptions& options) {
  return ParseStablehlo(file, {options, DecodeSharding});
}

constexpr FormInfo kForms[] = {
    {ModuleFile::Form::kModuleProto, IsModuleProto, OneProto<EntryOfModule>,
     ReadProto},
    {ModuleFile::Form::kHloProto, IsWrappedModule<1>, OneProto<EntryOfHloProto>,
     ReadProto},
    {ModuleFile::Form::kSnapshot, IsWrappedModule<2>, OneProto<EntryOfSnapshot>,
     ReadProto},
    // A profiler sees what runs.
    {ModuleFile::Form::kProfile, IsProfile, ModulesOfProfile, ReadProto,
     Stage::Kind::kAfter, /*names_module_in_messages=*/true},
    {ModuleFile::Form::kUnoptimizedSnapshot, IsUnoptimizedSnapshot,
     OneProto<EntryOfUnoptimizedSnapshot>, ReadProto},
    {ModuleFile::Form::kStablehlo, IsStablehlo, WholeStablehlo, ReadStablehlo},
    {ModuleFile::Form::kText, [](std::string_view) { return true; }, WholeText,
     ReadText},
};

}  // namespace

const FormInfo& FormOf(std::string_view bytes) {
  return *std::ranges::find_if(
      kForms, [&](const FormInfo& row) { return row.recognizes(bytes); });
}

std::optional<std::string_view> NameInStartOfProto(std::string_view start) {
  for (std::string_view bytes : {start, AfterLength(start)}) {
    constexpr int kMostWrappers = 2;
    for (int i = 0; i < kMostWrappers && !IsModuleProto(bytes); ++i)
      bytes = FirstBytes(bytes, HloProto::kModule);
    const std::string_view instruction =
        FirstBytes(FirstBytes(bytes, ModuleProto::kComputations),
                   proto::ComputationProto::kInstructions);
    if (OpcodeFromName(
            FirstBytes(instruction, proto::InstructionProto::kOpcode)))
      return FirstBytes(bytes, ModuleProto::kName);
  }
  return std::nullopt;
}

// Every proto that is read starts with one of its first few fields.
std::optional<std::string> WhyNoModuleStarts(std::string_view start) {
  constexpr size_t kLeastJudged = size_t{100} << 10;
  proto::WireReader reader(start);
  proto::WireField field;
  bool may_be_proto = reader.Next(field) &&
                      field.number <= ModuleProto::kComputations &&
                      field.HoldsBytes(field.number);
  while (may_be_proto && reader.Next(field)) {
  }
  may_be_proto &= reader.damage() != proto::WireReader::Damage::kMalformed;
  if (start.size() < kLeastJudged || may_be_proto ||
      IsUnoptimizedSnapshot(start) || IsCompressed(start) ||
      start.find("HloModule") != start.npos || start.find(" = ") != start.npos)
    return std::nullopt;
  // The last character may be cut in two.
  constexpr size_t kLongestCharacter = 4;
  for (size_t i = 0;
       i < kLongestCharacter && !absl::ascii_isascii(start.back()); ++i) {
    const bool is_lead = (start.back() & 0xC0) == 0xC0;
    start.remove_suffix(1);
    if (is_lead) break;
  }
  const std::optional<Diagnostic> fault =
      DiagnoseForeignFile(*Source::FromText(start));
  if (!fault || fault->code != DiagnosticCode::kNotText) return std::nullopt;
  return fault->message;
}

const FormInfo& InfoOf(ModuleFile::Form form) {
  return *std::ranges::find(kForms, form, &FormInfo::form);
}

}  // namespace hlo::internal
