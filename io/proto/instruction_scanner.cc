#include "hlo/io/proto/internal/instruction_scanner.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/io/proto/internal/message.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/names.h"
#include "hlo/lexer/block_scanner.h"
#include "hlo/parser/internal/old_spellings.h"

namespace hlo::internal::proto {
namespace {

constexpr const char* kInstructionType = "HloInstructionProto";

// One occurrence of a field that holds `bytes`.
Field BytesField(Decoder& decoder, uint32_t number, std::string_view bytes) {
  return {
      decoder,
      kInstructionType,
      {.number = number, .type = WireType::length_delimited, .bytes = bytes},
      bytes};
}

// Whether text would read it as an opcode of another dialect.
bool StaysUnknown(std::string_view opcode) {
  const auto is_letter = [](char c) {
    return absl::ascii_isalnum(c) || c == '-' || c == '_';
  };
  const auto is_sugar = [&](Opcode link) {
    return opcode.ends_with(AsyncSuffix(link)) &&
           OpcodeFromName(
               opcode.substr(0, opcode.size() - AsyncSuffix(link).size()));
  };
  return !opcode.empty() && absl::ascii_isalpha(opcode[0]) &&
         std::ranges::all_of(opcode, is_letter) &&
         !is_sugar(Opcode::kAsyncStart) && !is_sugar(Opcode::kAsyncUpdate) &&
         !is_sugar(Opcode::kAsyncDone);
}

}  // namespace

PaddedText LegalName(std::string_view name, Arena& arena) {
  const bool is_legal =
      !name.empty() && absl::ascii_isalpha(name[0]) &&
      SkipNameCharacters(name.data()) >= name.data() + name.size() &&
      !IsReservedName(name);
  return is_legal ? PaddedText(name) : arena.CopyText(SanitizeName(name));
}

HLO_FLATTEN bool InstructionScanner::Scan(std::string_view bytes,
                                          ScannedInstruction& into) {
  const auto ends = [this] {
    return std::array{static_cast<uint32_t>(operands_.size()),
                      static_cast<uint32_t>(predecessors_.size()),
                      static_cast<uint32_t>(callees_.size())};
  };
  const auto before = ends();
  Parts parts;
  decoder_.instruction.reset();
  // Each length leads to the next field, so a load that misses holds up all.
  constexpr size_t kAhead = 1024;
  for (const size_t line : {0, 64, 128})
    __builtin_prefetch(bytes.data() + kAhead + line);
  into.id = 0;
  into.opcode_text = {};
  if (!Split(bytes, parts, into.id)) return false;
  const auto after = ends();
  into.operands = {before[0], after[0]};
  into.predecessors = {before[1], after[1]};
  into.callees = {before[2], after[2]};
  into.name = LegalName(parts.name, module_.arena);
  decoder_.instruction = into.name;
  into.opcode = parts.opcode.empty() ? Opcode::kUnknown
                                     : FindOpcode(PaddedText(parts.opcode));
  if (into.opcode == Opcode::kUnknown) ReadForeignOpcode(parts.opcode, into);
  into.shape = ShapeOf(parts.shape);
  into.metadata = parts.metadata.empty() ? absl::Span<const MetadataEntry>()
                                         : MetadataOf(parts.metadata);
  if (into.opcode != Opcode::kConstant && !parts.literal.empty())
    attribute_fields_ += parts.literal;
  into.attributes = AttributesOf(into.opcode);
  if (into.opcode == Opcode::kConstant && decoder_.ok())
    AddConstantValue(parts.literal, into);
  return decoder_.ok();
}

void InstructionScanner::ClearIds() {
  operands_.clear();
  predecessors_.clear();
  callees_.clear();
}

bool InstructionScanner::Split(std::string_view bytes, Parts& parts,
                               int64_t& id) {
  using enum InstructionProto::Number;
  attribute_fields_.clear();
  WireReader reader(bytes);
  // XLA writes fields in the order of their numbers, and most instructions have
  // the same. To expect them spares the jump on each number.
  if (reader.TakeBytes<kName>(parts.name)) decoder_.instruction = parts.name;
  reader.TakeBytes<kOpcode>(parts.opcode);
  reader.TakeBytes<kShape>(parts.shape);
  reader.TakeBytes<kMetadata>(parts.metadata);
  for (WireField field; TakeUsualEnd(reader, id), !reader.is_at_end();) {
    const char* start = reader.cursor();
    if (!reader.Next(field)) break;
    const std::string_view extent(start, reader.cursor());
    const auto take = [&](std::string_view& part, std::string_view value) {
      if (field.type != WireType::length_delimited || !part.empty())
        RefuseField(field.number, field.type);
      part = value;
    };
    switch (field.number) {
      case kName:
        take(parts.name, field.bytes);
        decoder_.instruction = parts.name;
        break;
      case kOpcode:
        take(parts.opcode, field.bytes);
        break;
      case kShape:
        take(parts.shape, field.bytes);
        break;
      case kMetadata:
        take(parts.metadata, field.bytes);
        break;
      case kLiteral:
        take(parts.literal, extent);
        break;
      case kId:
        if (field.type != WireType::varint)
          RefuseField(field.number, field.type);
        id = static_cast<int64_t>(field.integer);
        break;
      case kOperandIds:
        AppendIds(field, operands_);
        break;
      case kControlPredecessorIds:
        AppendIds(field, predecessors_);
        break;
      case kCalleeIds:
        AppendIds(field, callees_);
        break;
      default:
        attribute_fields_ += extent;
    }
  }
  return reader.damage() == WireReader::Damage::kNone
             ? decoder_.ok()
             : FailDamaged(decoder_, kInstructionType, reader.damage());
}

void InstructionScanner::TakeUsualEnd(WireReader& reader, int64_t& id) {
  using enum InstructionProto::Number;
  if (uint64_t own = 0; reader.TakeInt<kId>(own)) {
    id = static_cast<int64_t>(own);
    WireField list = {.number = kOperandIds,
                      .type = WireType::length_delimited};
    if (reader.TakeBytes<kOperandIds>(list.bytes)) AppendIds(list, operands_);
  }
  // XLA writes both on every instruction.
  reader.SkipIfEmpty<kFrontendAttributes>();
  reader.SkipIfEmpty<kStatistics>();
}

void InstructionScanner::RefuseField(uint32_t number, WireType type) {
  const bool is_repeated =
      type == WireType::length_delimited && number != InstructionProto::kId;
  BytesField(decoder_, number, {})
      .Fail(is_repeated ? "is given more than once"
                        : "does not hold a value of its type");
}

void InstructionScanner::AppendIds(const WireField& field,
                                   std::vector<int64_t>& ids) {
  if (field.type == WireType::varint)
    return ids.push_back(static_cast<int64_t>(field.integer));
  WireReader list(field.bytes);
  for (uint64_t id = 0; list.NextVarint(id);)
    ids.push_back(static_cast<int64_t>(id));
  if (field.type != WireType::length_delimited ||
      list.damage() != WireReader::Damage::kNone) {
    RefuseField(field.number, WireType::unknown);
  }
}

void InstructionScanner::ReadForeignOpcode(std::string_view text,
                                           ScannedInstruction& into) {
  const OldOpcode* old = strict_ ? nullptr : FindOldOpcode(text);
  if (old != nullptr && old->modern != Opcode::kUnknown) {
    into.opcode = old->modern;
    if (old->direction) {
      Encoder direction;
      Encode(direction, Owner::Of(into.opcode).FieldOf(attr::kDirection).number,
             *old->direction);
      attribute_fields_ += direction.bytes();
    }
    return decoder_.Warn(
        DiagnosticCode::kOldSyntax,
        Cat(Quoted(text), " is from ", old->years, "; today it is ",
            Quoted(OpcodeName(old->modern))));
  }
  std::string message = Cat("unknown opcode ", Quoted(text));
  if (strict_ || !StaysUnknown(text))
    decoder_.Fail(DiagnosticCode::kUnknownOpcode, message);
  decoder_.Warn(DiagnosticCode::kUnknownOpcode, std::move(message));
  into.opcode_text = module_.arena.CopyText(text);
}

const ShapeRecord* InstructionScanner::ShapeOf(std::string_view bytes) {
  if (bytes.empty()) {
    decoder_.Fail(DiagnosticCode::kMissingShape,
                  "this instruction has no shape");
    return nullptr;
  }
  const Spelling key(bytes);
  const ShapeRecord** known = shapes_.Find(key);
  return known != nullptr ? *known : ReadShape(key);
}

const ShapeRecord* InstructionScanner::ReadShape(const Spelling& key) {
  const std::string_view bytes = key.text;
  const auto shape =
      Decoded<Shape>(BytesField(decoder_, InstructionProto::kShape, bytes));
  const ShapeRecord* record = module_.AddShape(shape);
  shapes_.Insert(key, record);
  return record;
}

absl::Span<const MetadataEntry> InstructionScanner::MetadataOf(
    std::string_view bytes) {
  const Spelling key(bytes);
  const auto* known = metadata_.Find(key);
  return known != nullptr ? *known : ReadMetadata(key);
}

absl::Span<const MetadataEntry> InstructionScanner::ReadMetadata(
    const Spelling& key) {
  const std::string_view bytes = key.text;
  IntList profile_types;
  MetadataEntries entries = DecodeMetadata(decoder_, bytes, profile_types);
  for (MetadataEntry& entry : entries) {
    const MetadataFieldInfo& info = InfoOf(entry.field());
    if (info.numbers != nullptr) {
      entry = {entry.field(), module_.arena.Copy(entry.numbers())};
    } else if (info.text != nullptr) {
      const std::string_view text = entry.text();
      entry = {entry.field(), text,
               SkipPlainCharacters(text.data()) >= text.data() + text.size()};
    } else if (info.optional_text != nullptr &&
               decoder_.Expand(entry.text().size())) {
      entry = {entry.field(), module_.arena.CopyText(entry.text())};
    }
  }
  const absl::Span<const MetadataEntry> copy =
      module_.arena.Copy<MetadataEntry>(entries);
  metadata_.Insert(key, copy);
  return copy;
}

absl::Span<const Attribute> InstructionScanner::AttributesOf(Opcode opcode) {
  const size_t size = attribute_fields_.size();
  if (size == 0) {
    auto& known = blank_sets_[static_cast<size_t>(opcode)];
    if (!known) known = ReadAttributes({}, opcode);
    return *known;
  }
  // The opcode, and padding for the key.
  attribute_fields_.append(kShortTextSize, static_cast<char>(opcode));
  Spelling key({attribute_fields_.data(), size + 1});
  if (const auto* known = attribute_sets_.Find(key)) return *known;
  key.text = scratch_.CopyText(key.text);
  const absl::Span<const Attribute> attributes =
      ReadAttributes({key.text.data(), size}, opcode);
  attribute_sets_.Insert(key, attributes);
  return attributes;
}

absl::Span<const Attribute> InstructionScanner::ReadAttributes(
    std::string_view fields, Opcode opcode) {
  Message in(decoder_, kInstructionType, fields);
  const AttributeList attributes = attributes_.Read(in, Owner::Of(opcode));
  in.ForEachUnread([&](const Field& field) {
    if (!IsAttributeField(field.number())) {
      decoder_.WarnOfField(kInstructionType, field.number(), "is unknown");
    } else if (!field.is_blank()) {
      decoder_.WarnOfField(kInstructionType, field.number(),
                           "does not go with this opcode");
    }
  });
  return scratch_.Copy<Attribute>(attributes);
}

// A constant may come without its value, as `{...}` does in text.
void InstructionScanner::AddConstantValue(std::string_view literal,
                                          ScannedInstruction& into) {
  const Shape& shape = into.shape->shape;
  // A few scalars make up most constants, and the large ones are all different.
  constexpr size_t kLongestCached = 256;
  const bool is_cached = !literal.empty() && literal.size() <= kLongestCached;
  const Attribute* known =
      is_cached ? literals_.Find(Spelling(literal)) : nullptr;
  AttributeList all(into.attributes.begin(), into.attributes.end());
  if (known != nullptr && known->value().As<Literal>()->shape() == shape) {
    all.insert(all.begin(), *known);
  } else {
    Literal value = Literal::Unknown(shape);
    if (!literal.empty()) {
      Decode(BytesField(decoder_, InstructionProto::kLiteral,
                        FirstBytes(literal, InstructionProto::kLiteral)),
             value);
      if (value.shape() != shape) value = WithShape(value, shape);
    }
    all.insert(all.begin(),
               module_.AddAttribute(attr::kLiteral, std::move(value)));
    if (is_cached) literals_.Insert(Spelling(literal), all.front());
  }
  into.attributes = scratch_.Copy<Attribute>(all);
}

}  // namespace hlo::internal::proto
