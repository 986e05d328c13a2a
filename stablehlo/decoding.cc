#include "hlo/stablehlo/internal/decoding.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/ir/values.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal::stablehlo {
namespace {

using Kind = Node::Kind;

// These repeat what others say, or say nothing that XLA heeds.
constexpr std::string_view kWithoutMeaning[] = {"jax.global_constant",
                                                "jax.result_info",
                                                "jax.token",
                                                "jax.uses_shape_polymorphism",
                                                "kernel_name",
                                                "known_expanding_dimensions",
                                                "known_nonexpanding_dimensions",
                                                "mhlo.is_dynamic",
                                                "result_layout",
                                                "shard_count",
                                                "stablehlo.mesh",
                                                "sym_visibility",
                                                "xla_shape"};

bool IsBlank(const Node& node) {
  return node.text == "false" || node.text == "[]" || node.text == "{}";
}

void FailValue(const Node& node, std::string_view wanted, Faults& faults) {
  faults.Fail(DiagnosticCode::kMalformedValue, node.text,
              Cat("this must be ", wanted));
}

// HLO's word may be in lower case, and have a prefix such as `rng_`.
template <typename Enum>
Enum EnumOf(const Node& node, Faults& faults) {
  const absl::Span<const std::string_view> words = SpellingsOf(Enum()).words;
  for (size_t i = 0; i < words.size(); ++i) {
    for (const std::string_view word :
         {words[i], words[i].substr(words[i].find('_') + 1)}) {
      if (absl::EqualsIgnoreCase(ToAbsl(word), ToAbsl(node.value)))
        return static_cast<Enum>(i);
    }
  }
  FailValue(node,
            Cat("a word such as ", absl::AsciiStrToUpper(ToAbsl(words.back()))),
            faults);
  return {};
}

// Groups of several sizes are padded with -1.
ReplicaGroups GroupsOf(const Node& node, Faults& faults) {
  ReplicaGroups groups = {.groups = RowsOf(node, faults)};
  for (IntList& group : groups.groups) std::erase(group, -1);
  std::erase(groups.groups, IntList());
  return groups;
}

PrecisionList PrecisionsOf(const Node& node, Faults& faults) {
  PrecisionList all;
  for (const Entry& item : node.items)
    all.push_back(EnumOf<Precision>(*item.node, faults));
  if (absl::c_count(all, Precision::kDefault) == std::ssize(all)) all.clear();
  if (all.size() == 1) all.push_back(Precision::kDefault);
  return all;
}

IntList IntegersInElements(const Node& node, Faults& faults) {
  // A splat of a few bytes could ask for any number.
  constexpr int64_t kMostRepeated = 1 << 12;
  const Literal literal = LiteralOf(node, faults);
  const int64_t count = ElementCount(*node.type).value_or(0);
  const bool is_splat = std::cmp_not_equal(literal.size(), count);
  const ElementType type = node.type->element_type();
  if (!faults.ok() || !literal.is_known() || IsFloating(type) ||
      IsComplex(type) || (is_splat && count > kMostRepeated)) {
    FailValue(node, "a list of integers", faults);
    return {};
  }
  const size_t width = ByteWidth(type);
  IntList integers(count);
  for (size_t i = 0; i < integers.size(); ++i)
    integers[i] = SignExtend(
        LoadBits(&literal.bytes()[is_splat ? 0 : i * width], width), width);
  return integers;
}

}  // namespace

const Node* Dictionary::Take(std::string_view name,
                             std::string_view other_name) {
  for (size_t i = 0; i < entries_.size(); ++i) {
    if (entries_[i].key != name &&
        (other_name.empty() || entries_[i].key != other_name))
      continue;
    is_taken_[i] = true;
    return entries_[i].node;
  }
  return nullptr;
}

std::string Dictionary::TakeRest() {
  std::string text;
  for (size_t i = 0; i < entries_.size(); ++i) {
    if (std::exchange(is_taken_[i], true)) continue;
    Append(&text, text.empty() ? "{" : ", ", entries_[i].key);
    if (entries_[i].node->kind != Kind::kUnit)
      Append(&text, " = ", entries_[i].node->text);
  }
  return text.empty() ? text : text + "}";
}

void Dictionary::WarnOfRest(Faults& faults) const {
  for (size_t i = 0; i < entries_.size(); ++i) {
    const auto [key, node] = entries_[i];
    if (is_taken_[i] || IsBlank(*node) ||
        absl::c_linear_search(kWithoutMeaning, key))
      continue;
    faults.Warn(DiagnosticCode::kIgnoredText,
                node->text.substr(0, node->text.find('\n')),
                Cat("the attribute ", Quoted(key),
                    " has no place in HLO, and is left out"));
  }
}

int64_t IntegerOf(const Node& written, Faults& faults) {
  // The index of a tuple's element is written as `[0]`.
  const Node& node = written.kind == Kind::kList && written.items.size() == 1
                         ? *written.items[0].node
                         : written;
  if (node.value == "true" || node.value == "false")
    return node.value == "true" ? 1 : 0;
  int64_t value = 0;
  if (node.kind != Kind::kNumber ||
      !absl::SimpleAtoi(ToAbsl(node.value), &value))
    FailValue(node, "an integer of 64 bits", faults);
  return value;
}

double RealOf(const Node& node, Faults& faults) {
  const bool has_type =
      node.type != nullptr && IsFloating(node.type->element_type());
  return ScalarOf(node,
                  has_type ? node.type->element_type() : ElementType::kF64,
                  faults)
      .ElementAsDouble(0)
      .value_or(0);
}

bool FlagOf(const Node& node, Faults& faults) {
  return node.kind == Kind::kUnit || IntegerOf(node, faults) != 0;
}

IntList IntegersOf(const Node& node, Faults& faults) {
  if (node.kind == Kind::kElements) return IntegersInElements(node, faults);
  if (node.kind != Kind::kList) return {IntegerOf(node, faults)};
  IntList integers;
  integers.reserve(node.items.size());
  for (const Entry& item : node.items) {
    if (item.node->kind != Kind::kList)
      integers.push_back(IntegerOf(*item.node, faults));
    for (const Entry& inner : item.node->items)
      integers.push_back(IntegerOf(*inner.node, faults));
  }
  return integers;
}

IntLists RowsOf(const Node& node, Faults& faults) {
  IntLists rows;
  if (node.kind == Kind::kList) {
    for (const Entry& item : node.items)
      rows.push_back(IntegersOf(*item.node, faults));
    return rows;
  }
  if (node.kind != Kind::kElements) {
    FailValue(node, "a matrix of integers", faults);
    return rows;
  }
  const IntList all = IntegersOf(node, faults);
  const int64_t width =
      node.type->rank() == 0 ? 1 : node.type->dimensions().back();
  for (auto row = all.begin(); row != all.end(); row += width)
    rows.emplace_back(row, row + width);
  return rows;
}

std::optional<AttributeValue> ValueOfKind(ValueKind kind, const Node& node,
                                          Faults& faults) {
  return VisitKind(
      kind,
      [&]<typename T>(std::type_identity<T>) -> std::optional<AttributeValue> {
        if constexpr (SpelledEnum<T>) {
          if (node.value != "NOTYPE") return EnumOf<T>(node, faults);
        } else if constexpr (std::is_same_v<T, bool>) {
          return FlagOf(node, faults);
        } else if constexpr (std::is_same_v<T, int64_t>) {
          return IntegerOf(node, faults);
        } else if constexpr (std::is_same_v<T, float>) {
          return static_cast<float>(RealOf(node, faults));
        } else if constexpr (std::is_same_v<T, std::string>) {
          return std::string(node.value);
        } else if constexpr (std::is_same_v<T, IntList>) {
          return IntegersOf(node, faults);
        } else if constexpr (std::is_same_v<T, IntLists>) {
          return RowsOf(node, faults);
        } else if constexpr (std::is_same_v<T, ReplicaGroups>) {
          return GroupsOf(node, faults);
        } else if constexpr (std::is_same_v<T, PrecisionList>) {
          if (PrecisionList all = PrecisionsOf(node, faults); !all.empty())
            return all;
        }
        return std::nullopt;
      });
}

}  // namespace hlo::internal::stablehlo
