// The entry points for a part on its own, such as a shape or a window.

#include <optional>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/references.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/parser/internal/value_parser.h"
#include "hlo/parser/parser.h"

namespace hlo {
namespace {

using internal::Reader;

absl::Status ReadWhole(std::string_view text, const ParseOptions& options,
                       absl::FunctionRef<bool(Reader&)> rule) {
  const absl::StatusOr<Source> source = Source::FromText(text);
  if (!source.ok()) return source.status();
  Reader reader(*source, *source, options);
  if (rule(reader) && !reader.AtEnd()) reader.Expected("the end of the text");
  // With no attribute around it, a foreign value has nowhere to be kept.
  if (reader.TakeForeignValue()) {
    reader.diagnostics().back().severity = Severity::kError;
  }
  return reader.TakeDiagnostics().ToStatus();
}

template <typename T>
absl::StatusOr<T> ParsePart(
    std::string_view text, const ParseOptions& options = {},
    bool (*rule)(Reader&, T&) = [](Reader& reader, T& value) {
      return internal::Read(reader, value);
    }) {
  T value;
  absl::Status status = ReadWhole(
      text, options, [&](Reader& reader) { return rule(reader, value); });
  if (!status.ok()) return status;
  return value;
}

bool ReadShapesInAnyForm(Reader& reader, ShapeList& shapes) {
  if (reader.At('{')) return internal::Read(reader, shapes);
  if (reader.AtEnd()) return true;
  do {
    if (!internal::Read(reader, shapes.emplace_back())) return false;
  } while (reader.TryConsume(','));
  return true;
}

bool ReadWindowInAnyForm(Reader& reader, Window& window) {
  return reader.At('{') ? internal::Read(reader, window)
                        : internal::ReadWindowFields(reader, window);
}

}  // namespace

absl::StatusOr<Shape> ParseShape(std::string_view text,
                                 const ParseOptions& options) {
  return ParsePart<Shape>(text, options);
}

absl::StatusOr<ShapeList> ParseShapeList(std::string_view text) {
  return ParsePart<ShapeList>(text, {}, ReadShapesInAnyForm);
}

absl::StatusOr<Layout> ParseLayout(std::string_view text) {
  return ParsePart<Layout>(text);
}

absl::StatusOr<Sharding> ParseSharding(std::string_view text) {
  return ParsePart<Sharding>(text);
}

absl::StatusOr<Window> ParseWindow(std::string_view text) {
  return ParsePart<Window>(text, {}, ReadWindowInAnyForm);
}

absl::StatusOr<Padding> ParsePadding(std::string_view text) {
  return ParsePart<Padding>(text);
}

absl::StatusOr<DimensionLabels> ParseDimensionLabels(std::string_view text) {
  return ParsePart<DimensionLabels>(text);
}

absl::StatusOr<ReplicaGroups> ParseReplicaGroups(std::string_view text) {
  return ParsePart<ReplicaGroups>(text);
}

absl::StatusOr<FrontendAttributes> ParseFrontendAttributes(
    std::string_view text) {
  return ParsePart<FrontendAttributes>(text);
}

absl::StatusOr<Literal> ParseLiteral(std::string_view text) {
  return ParsePart<Literal>(text);
}

absl::StatusOr<AttributeValue> ParseAttributeValue(AttributeId id,
                                                   std::string_view text) {
  if (internal::CanHoldReferences(AttributeKind(id))) {
    return absl::InvalidArgumentError(internal::Cat(
        internal::Quoted(AttributeName(id)), " can only be read in a module"));
  }
  std::optional<AttributeValue> value;
  absl::Status status = ReadWhole(text, {}, [&](Reader& reader) {
    value = internal::ReadValue(reader, AttributeKind(id));
    return value.has_value();
  });
  if (!value || !status.ok()) return status;
  return *std::move(value);
}

}  // namespace hlo
