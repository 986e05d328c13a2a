// The values of attributes. One matches another that means the same, however it
// is spelled, and in a map only the keys that are written must hold.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/analysis/pattern/internal/tree.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/references.h"
#include "hlo/ir/module.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/internal/checked_int.h"
#include "hlo/shape/internal/unchecked.h"

namespace hlo::internal {
namespace {

// More devices than this are compared as they are written.
constexpr int64_t kMostDevicesListed = 1 << 16;

template <typename T, typename Test>
ValueTest TestOfKind(Test test) {
  return [test = std::move(test)](const AttributeValue& value) {
    return value.As<T>() != nullptr && test(*value.As<T>());
  };
}

std::optional<IntLists> ListedGroups(const ReplicaGroups& groups) {
  if (groups.form == ReplicaGroups::Form::kList) return groups.groups;
  const int64_t count =
      groups.group_count().value_or(0) * groups.group_size().value_or(0);
  if (count > kMostDevicesListed) return std::nullopt;
  auto listed = groups.Expand();
  return listed.ok() ? std::optional(*std::move(listed)) : std::nullopt;
}

// With its devices listed, without metadata, and once if all leaves share it.
Sharding PlainSharding(Sharding sharding) {
  std::vector<Sharding>& leaves = sharding.elements;
  for (Sharding& leaf : leaves) leaf = PlainSharding(std::move(leaf));
  if (!leaves.empty() &&
      std::ranges::count(leaves, leaves[0]) == std::ssize(leaves)) {
    return leaves[0];
  }
  CheckedInt devices = Product(sharding.tile_counts);
  for (const Mesh::Axis& axis : sharding.named.mesh.axes)
    devices = devices * axis.size;
  if (leaves.empty() && !devices.overflowed() &&
      devices.value() <= kMostDevicesListed) {
    sharding = sharding.Expand().value_or(sharding);
  }
  sharding.metadata.clear();
  return sharding;
}

bool HasJsonKeys(const Json& actual, const Json& wanted) {
  if (!wanted.is_object() || !actual.is_object()) return actual == wanted;
  for (const auto& [key, value] : wanted.items()) {
    const auto found = actual.find(key);
    if (found == actual.end() || !HasJsonKeys(*found, value)) return false;
  }
  return true;
}

// Null if only an equal value means the same.
ValueTest TestOfMeaning(const AttributeValue& value) {
  if (const auto* groups = value.As<ReplicaGroups>()) {
    return TestOfKind<ReplicaGroups>(
        [wanted = ListedGroups(*groups)](const ReplicaGroups& actual) {
          return wanted && wanted == ListedGroups(actual);
        });
  }
  if (const auto* sharding = value.As<Sharding>()) {
    return TestOfKind<Sharding>(
        [wanted = PlainSharding(*sharding)](const Sharding& actual) {
          return wanted == PlainSharding(actual);
        });
  }
  if (const auto* map = value.As<FrontendAttributes>()) {
    return TestOfKind<FrontendAttributes>(
        [wanted = *map](const FrontendAttributes& actual) {
          return std::ranges::includes(actual, wanted);
        });
  }
  if (const auto* config = value.As<BackendConfig>()) {
    return TestOfKind<BackendConfig>(
        [wanted = ParseJson(config->text)](const BackendConfig& actual) {
          return !wanted.is_discarded() &&
                 HasJsonKeys(ParseJson(actual.text), wanted);
        });
  }
  return nullptr;
}

bool ReadNumbersPattern(Reader& reader, ValueTest& test) {
  using Number = std::optional<int64_t>;
  ListPattern<Number> numbers;
  if (!numbers.Read(reader, '{', '}', [&](Number& number) {
        return reader.TryConsumeWord("_") || reader.ReadInt(number.emplace());
      })) {
    return false;
  }
  test = TestOfKind<IntList>([numbers](const IntList& actual) {
    return numbers.MatchesList(actual.size(), [&](Number number, size_t i) {
      return !number || *number == actual[i];
    });
  });
  return true;
}

// Empty for `_`.
bool ReadCalleeName(Reader& reader, std::string_view& name) {
  name = reader.PeekName();
  if (name.empty()) return reader.Expected("the name of a computation, or '_'");
  reader.Consume(name);
  if (name == "_") name = {};
  return true;
}

bool ReadCalleesPattern(Reader& reader, ValueTest& test) {
  ListPattern<std::string_view> names;
  if (!names.Read(reader, '{', '}', [&](std::string_view& name) {
        return ReadCalleeName(reader, name);
      })) {
    return false;
  }
  test = TestOfKind<ComputationList>([names](const ComputationList& actual) {
    return names.MatchesList(actual.size(),
                             [&](std::string_view name, size_t i) {
                               return name.empty() || name == actual[i].name();
                             });
  });
  return true;
}

bool ReadPatternOfKind(Reader& reader, ValueKind kind, ValueTest& test) {
  if (kind == ValueKind::kIntList) return ReadNumbersPattern(reader, test);
  if (kind == ValueKind::kComputationList)
    return ReadCalleesPattern(reader, test);
  if (kind == ValueKind::kComputation) {
    std::string_view name;
    if (!ReadCalleeName(reader, name)) return false;
    test = TestOfKind<Computation>([name](Computation callee) {
      return name.empty() || callee.name() == name;
    });
    return true;
  }
  if (kind == ValueKind::kShape) {
    ShapeTest shape;
    if (!ReadShapePattern(reader, shape)) return false;
    test = TestOfKind<Shape>(std::move(shape));
    return true;
  }
  if (CanHoldReferences(kind)) return reader.Expected("'_' for this attribute");
  const std::optional<AttributeValue> value = ReadValue(reader, kind);
  if (!value) return false;
  test = [wanted = *value, means_the_same = TestOfMeaning(*value)](
             const AttributeValue& actual) {
    return actual == wanted || (means_the_same && means_the_same(actual));
  };
  return true;
}

// Those of the array that the braces ahead spell, going by its first rows.
DimensionVector SizesAhead(Lexer lexer) {
  DimensionVector sizes;
  while (lexer.TryConsume('{')) sizes.push_back(lexer.At('}') ? 0 : 1);
  // `level` rows are still open that began with the first element.
  size_t level = sizes.size();
  for (size_t depth = level; level > 0 && !lexer.AtEnd();) {
    const Token token = lexer.Next();
    if (token.Is("{") || token.Is("(")) ++depth;
    if (token.Is("}") || token.Is(")")) level = std::min(level, --depth);
    if (token.Is(",") && depth == level) ++sizes[level - 1];
  }
  return sizes;
}

}  // namespace

bool ReadValuePattern(Reader& reader, absl::Span<const AttributeId> ids,
                      ValueTest& test) {
  for (const AttributeId id : ids.subspan(1)) {
    if (reader.Try(
            [&] { return ReadPatternOfKind(reader, AttributeKind(id), test); }))
      return true;
    reader.TakeForeignValue();
  }
  return ReadPatternOfKind(reader, AttributeKind(ids[0]), test);
}

// The pattern has no element type, so the value is read once as each.
bool ReadLiteralPattern(Reader& reader, ValueTest& test) {
  const DimensionVector sizes = SizesAhead(reader);
  const auto read_as = [&](ElementType type, Literal& literal) {
    return ReadConstant(reader, UncheckedArray(type, sizes), literal);
  };
  const char* start = reader.cursor();
  const char* end = start;
  std::vector<Literal> readings;
  for (const ElementType type : AllElementTypes()) {
    Literal literal;
    if (IsArrayType(type) &&
        reader.Try([&] { return read_as(type, literal); })) {
      readings.push_back(std::move(literal));
      end = reader.previous_end();
      reader.AdvanceTo(start);
    }
  }
  // This reading fails again, and now says why.
  if (readings.empty())
    return read_as(ElementType::kF64, readings.emplace_back());
  reader.AdvanceTo(end);
  test = TestOfKind<Literal>([readings =
                                  std::move(readings)](const Literal& actual) {
    return std::ranges::any_of(readings, [&](const Literal& wanted) {
      return !wanted.is_known() ||
             (wanted.shape().element_type() == actual.shape().element_type() &&
              wanted.shape().dimensions() == actual.shape().dimensions() &&
              wanted.bytes() == actual.bytes());
    });
  });
  return true;
}

bool HasMetadataFields(Instruction instruction, const Metadata& wanted) {
  const Metadata actual = instruction.metadata();
  const Metadata blank;
  const auto holds = [&](auto Metadata::* field) {
    return field == nullptr || wanted.*field == blank.*field ||
           wanted.*field == actual.*field;
  };
  return holds(&Metadata::unknown_fields) &&
         std::ranges::all_of(
             kMetadataFields, [&](const MetadataFieldInfo& field) {
               return holds(field.text) && holds(field.optional_text) &&
                      holds(field.number) && holds(field.numbers);
             });
}

}  // namespace hlo::internal
