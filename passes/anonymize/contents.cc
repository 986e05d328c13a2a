// The free text and the data in a module: listing them, and removing them.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/analysis/internal/operations.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/editor/internal/edits.h"
#include "hlo/passes/anonymize/internal/parts.h"
#include "hlo/passes/internal/composer.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

// Integers and the simplest numbers shape a program, and tell nothing more.
bool IsData(const Literal& literal) {
  const Shape& shape = literal.shape();
  if (shape.is_tuple())
    return std::ranges::any_of(literal.tuple_elements(), IsData);
  if (!shape.is_scalar()) return literal.size() > 0;
  if (IsComplex(shape.element_type()))
    return literal.is_known() && literal != PlainScalar(shape.element_type());
  const double size = std::abs(literal.ElementAsDouble(0).value_or(0));
  return IsFloating(shape.element_type()) && std::isfinite(size) && size != 0 &&
         size != 1;
}

// XLA does not read `{...}` for a scalar.
Literal WithoutData(const Literal& literal) {
  const Shape& shape = literal.shape();
  if (!IsData(literal)) return literal;
  if (shape.is_scalar()) return PlainScalar(shape.element_type());
  if (!shape.is_tuple()) return Literal::Unknown(shape);
  std::vector<Literal> elements;
  for (const Literal& element : literal.tuple_elements())
    elements.push_back(WithoutData(element));
  return *Literal::Tuple(std::move(elements));
}

bool IsFeedConfig(Attribute attribute) {
  return attribute.id() == attr::kInfeedConfig ||
         attribute.id() == attr::kOutfeedConfig;
}

// A blank value is as good as none.
std::optional<AttributeValue> Blanked(Attribute attribute,
                                      const AnonymizeOptions& options) {
  const AttributeValue& value = attribute.value();
  if (options.remove_backend_configs) {
    if (value.As<BackendConfig>()) return BackendConfig();
    if (IsFeedConfig(attribute)) return std::string();
  }
  if (options.remove_frontend_attributes) {
    if (const auto* all = value.As<FrontendAttributes>()) {
      // Without it, an async computation may hold only one operation.
      constexpr char kGroup[] = "_collectives_group";
      return all->contains(kGroup) ? FrontendAttributes{{kGroup, ""}}
                                   : FrontendAttributes();
    }
    if (attribute.id() == attr::kIsComposite) return false;
  }
  const auto* literal = value.As<Literal>();
  if (options.remove_constants && literal != nullptr && IsData(*literal))
    return WithoutData(*literal);
  return std::nullopt;
}

absl::Status RenameTargets(const Module& module,
                           std::vector<NameChange>& changes) {
  Pseudonyms names(NameChange::Kind::kCustomCallTarget, "target_", changes);
  for (const Computation computation : module.computations()) {
    for (const Instruction call : ListOf(computation.instructions())) {
      const std::string* target = call.Get(attr::kCustomCallTarget);
      if (target == nullptr || IsMarker(call)) continue;
      HLO_REFUSE_UNLESS(
          SetAttribute(call, attr::kCustomCallTarget, names.Of(*target)));
    }
  }
  return absl::OkStatus();
}

class LeftoverCounter {
 public:
  using Kind = Leftover::Kind;

  void Add(Kind kind, std::string_view text, int64_t count) {
    if (!text.empty()) counts_[{kind, std::string(text)}] += count;
  }

  void Add(Attribute attribute, int64_t count) {
    const AttributeValue& value = attribute.value();
    if (const auto* config = value.As<BackendConfig>()) {
      Add(Kind::kBackendConfig, config->text, count);
    } else if (const auto* all = value.As<FrontendAttributes>()) {
      for (const auto& [key, text] : *all)
        Add(Kind::kFrontendAttribute, Cat(key, "=", text), count);
    } else if (const auto* literal = value.As<Literal>()) {
      if (IsData(*literal)) Add(Kind::kConstant, Summary(*literal), count);
    } else if (value.As<RawText>()) {
      Add(Kind::kOtherText, Cat(attribute.name(), "=", PrintValue(value)),
          count);
    } else if (const auto* text = value.As<std::string>()) {
      if (IsFeedConfig(attribute)) {
        Add(Kind::kBackendConfig, *text, count);
      } else if (attribute.id() != attr::kCustomCallTarget &&
                 *text != kMainThread) {
        Add(Kind::kOtherText, Cat(attribute.name(), "=", *text), count);
      }
    }
  }

  std::vector<Leftover> Sorted() const {
    std::vector<Leftover> all;
    for (const auto& [key, count] : counts_)
      all.push_back({key.first, key.second, count});
    std::ranges::stable_sort(all, {}, [](const Leftover& leftover) {
      return std::pair(leftover.kind, -leftover.uses);
    });
    return all;
  }

 private:
  static std::string Summary(const Literal& literal) {
    constexpr size_t kMostElements = 10;
    const bool is_short =
        !literal.shape().is_tuple() && literal.size() <= kMostElements;
    return is_short ? PrintValue(literal) : literal.shape().ToString();
  }

  std::map<std::pair<Kind, std::string>, int64_t> counts_;
};

}  // namespace

absl::Status RemoveContents(Module& module, const AnonymizeOptions& options,
                            std::vector<NameChange>& changes) {
  if (options.remove_custom_call_targets)
    HLO_REFUSE_UNLESS(RenameTargets(module, changes));
  return RewriteValues(
      module, [&](Attribute attribute) { return Blanked(attribute, options); });
}

std::vector<Leftover> ListLeftovers(const Module& module,
                                    const AnonymizeOptions& options) {
  LeftoverCounter counter;
  // Counted by value first, so that a long text that many share is read once.
  absl::flat_hash_map<const AttributeRecord*, int64_t> uses;
  const auto count = [&](absl::Span<const Attribute> attributes) {
    for (const Attribute attribute : attributes)
      ++uses[&Access::Record(attribute)];
  };
  count(module.attributes());
  for (const Computation computation : module.computations()) {
    count(computation.attributes());
    for (const Instruction instruction : computation.instructions()) {
      count(instruction.attributes());
      if (instruction.opcode() == Opcode::kUnknown)
        counter.Add(Leftover::Kind::kOtherText, instruction.opcode_name(), 1);
      const std::string* target = instruction.Get(attr::kCustomCallTarget);
      if (target != nullptr &&
          (!options.remove_custom_call_targets || IsMarker(instruction)))
        counter.Add(Leftover::Kind::kCustomCallTarget, *target, 1);
    }
  }
  for (const auto& [record, times] : uses)
    counter.Add(Access::Handle(record), times);
  return counter.Sorted();
}

}  // namespace hlo::internal
