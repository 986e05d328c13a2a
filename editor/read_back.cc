#include "hlo/editor/internal/read_back.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/module_writer.h"
#include "hlo/ir/internal/references.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"
#include "hlo/parser/parser.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

bool Reads(std::string_view text, absl::FunctionRef<bool(Reader&)> rule) {
  const absl::StatusOr<Source> source = Source::FromText(text);
  if (!source.ok()) return false;
  const ParseOptions options;
  Reader reader(*source, *source, options);
  return rule(reader);
}

bool HasSoundReferences(const RawText& raw) {
  size_t end = 0;
  for (const RawText::Reference& reference : raw.references) {
    if (reference.offset < end || reference.offset > raw.text.size() ||
        reference.size > raw.text.size() - reference.offset) {
      return false;
    }
    end = reference.offset + reference.size;
  }
  return true;
}

// Whether the parser would keep `text` as it is, for an attribute of `kind`.
bool StaysRaw(std::string_view text, ValueKind kind) {
  const auto is_one_value = [&](Reader& reader) {
    const char* start = reader.cursor();
    return SkipRawValue(reader) && reader.TextFrom(start) == text;
  };
  const auto is_foreign = [&](Reader& reader) {
    return !CanHoldReferences(kind) && !ReadValue(reader, kind) &&
           reader.TakeForeignValue();
  };
  return Reads(text, is_one_value) &&
         (kind == ValueKind::kRawText || Reads(text, is_foreign));
}

absl::StatusOr<AttributeValue> RawTextThatReadsBack(
    const AttributeSchema& schema, AttributeId id, RawText raw) {
  const auto is_key = [&](Reader& in) { return in.PeekKey() == raw.name; };
  if (id != AttributeId::kUnknown) {
    raw.name = AttributeName(id);
  } else if (raw.name.empty() || raw.name == "metadata" ||
             schema.Find(raw.name) || !Reads(Cat(raw.name, "=0"), is_key)) {
    return Refusal(Quoted(raw.name), " cannot name an unknown attribute");
  }
  if (!HasSoundReferences(raw) || !StaysRaw(raw.text, AttributeKind(id))) {
    return Refusal(Quoted(raw.text), " cannot be the raw text of ",
                   Quoted(raw.name));
  }
  return AttributeValue(std::move(raw));
}

// A dimension may have no label, which text writes as `?`.
bool LabelsEachDimensionOnce(const DimensionLabels& labels) {
  const auto is_sound = [](int64_t first, int64_t second, IntList spatial) {
    spatial.insert(spatial.end(), {first, second});
    std::ranges::sort(spatial);
    return spatial[0] >= 0 &&
           std::ranges::adjacent_find(spatial) == spatial.end();
  };
  return is_sound(labels.input_batch, labels.input_feature,
                  labels.input_spatial) &&
         is_sound(labels.kernel_input_feature, labels.kernel_output_feature,
                  labels.kernel_spatial) &&
         is_sound(labels.output_batch, labels.output_feature,
                  labels.output_spatial);
}

absl::StatusOr<AttributeValue> ReadBack(AttributeId id,
                                        const AttributeValue& value) {
  const auto* labels = value.As<DimensionLabels>();
  if (labels != nullptr && !LabelsEachDimensionOnce(*labels)) {
    return Refusal("dim_labels must label each dimension once");
  }
  const std::string text = PrintValue(value);
  absl::StatusOr<AttributeValue> read = ParseAttributeValue(id, text);
  if (!read.ok()) {
    return Refusal(Quoted(AttributeName(id)), " would not be read back:\n",
                   read.status().message());
  }
  // The parser simplifies devices, and makes modules anew.
  const bool may_differ = value.As<Sharding>() || value.As<ShardingDomain>() ||
                          value.As<ReplicaGroups>() ||
                          value.As<OriginRecoveryTable>();
  if (may_differ || *read == value) return read;
  return Refusal("text cannot hold this value of ", Quoted(AttributeName(id)),
                 "; the nearest is ", Quoted(text));
}

}  // namespace

absl::StatusOr<AttributeValue> ValueThatReadsBack(std::string_view owner,
                                                  const AttributeSchema& schema,
                                                  AttributeId id,
                                                  const AttributeValue& value) {
  if (id > AttributeId::kUnknown) return Refusal("there is no such attribute");
  if (id != AttributeId::kUnknown && !schema.allowed().Contains(id)) {
    return Refusal(owner, " does not take the attribute ",
                   Quoted(AttributeName(id)));
  }
  const bool is_in_parentheses =
      id != AttributeId::kUnknown &&
      schema.Find(id)->presence == Presence::kInParentheses;
  if (const auto* raw = value.As<RawText>(); raw && !is_in_parentheses) {
    return RawTextThatReadsBack(schema, id, *raw);
  }
  if (value.kind() != AttributeKind(id)) {
    return Refusal("the value is of the wrong kind for ",
                   Quoted(AttributeName(id)));
  }
  if (const auto* list = value.As<InstructionList>()) {
    return AttributeValue(WithoutRepeats(*list));
  }
  // A literal is sound by construction, and may be large.
  if (const auto* literal = value.As<Literal>()) {
    HLO_REFUSE_UNLESS(CheckReadsBack(literal->shape()));
    return Detached(value);
  }
  if (CanHoldReferences(value.kind()) || value.As<int64_t>()) {
    return Detached(value);
  }
  return ReadBack(id, value);
}

absl::Status CheckReadsBack(const Shape& shape) {
  if (shape.depth() > Shape::kMaxDepth ||
      shape.subshape_count() > Shape::kMaxSubshapes) {
    return Refusal("the shape has too many parts");
  }
  const std::string text = shape.ToString();
  const absl::StatusOr<Shape> read = ParseShape(text);
  if (read.ok() && *read == shape) return absl::OkStatus();
  return Refusal("text cannot hold all of the shape ", Quoted(text));
}

absl::Status CheckReadsBack(const Metadata& metadata) {
  if (metadata.unknown_fields.empty()) return absl::OkStatus();
  std::string text;
  for (const std::string& field : metadata.unknown_fields) {
    Append(&text, field, ' ');
  }
  const auto reads_back = [&](Reader& reader) {
    Metadata read;
    return Read(reader, read) && read.unknown_fields == metadata.unknown_fields;
  };
  if (metadata.unknown_fields.size() <= kMostAttributes &&
      Reads(Cat('{', text, '}'), reads_back)) {
    return absl::OkStatus();
  }
  return Refusal(Quoted(text), " would not be read back as unknown fields");
}

}  // namespace hlo::internal
