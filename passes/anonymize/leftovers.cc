#include "hlo/passes/anonymize/internal/leftovers.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/passes/anonymize/internal/constants.h"
#include "hlo/passes/anonymize/internal/scrubber.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {
namespace {

class LeftoverCounter {
 public:
  using enum ContentKind;

  LeftoverCounter(absl::Span<const NameChange> names,
                  const AnonymizeOptions& options)
      : options_(options) {
    for (const NameChange& name : names) {
      if (name.kind == NameChange::Kind::kCustomCallTarget)
        new_targets_.insert(name.after);
    }
  }

  void Add(ContentKind kind, std::string_view text, int64_t count) {
    if (kind == kKernel && !options_.Keeps(kind)) kind = kBackendConfig;
    if (!text.empty() && (kind != kOtherText || options_.Keeps(kind)))
      counts_[{kind, std::string(text)}] += count;
  }

  void Add(Attribute attribute, ContentKind config_kind, int64_t count) {
    const AttributeValue& value = attribute.value();
    if (const auto* config = value.As<BackendConfig>()) {
      Add(config_kind, config->text, count);
    } else if (const auto* all = value.As<FrontendAttributes>()) {
      for (const auto& [key, text] : *all)
        Add(kFrontendAttribute, Cat(key, "=", text), count);
    } else if (const auto* literal = value.As<Literal>()) {
      if (IsData(*literal)) Add(kConstant, Summary(*literal), count);
    } else if (value.As<RawText>()) {
      Add(kOtherText, Cat(attribute.name(), "=", PrintValue(value)), count);
    } else if (const auto* text = value.As<std::string>()) {
      AddString(attribute, *text, count);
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
  void AddString(Attribute attribute, const std::string& text, int64_t count) {
    if (IsFeedConfig(attribute.id())) {
      Add(kBackendConfig, text, count);
    } else if (attribute.id() == attr::kCustomCallTarget) {
      if (!new_targets_.contains(text)) Add(kCustomCallTarget, text, count);
    } else if (text != kMainThread) {
      Add(kOtherText, Cat(attribute.name(), "=", text), count);
    }
  }

  static std::string Summary(const Literal& literal) {
    const bool is_short =
        !literal.shape().is_tuple() && literal.size() <= kMostElementsKept;
    return is_short ? PrintValue(literal) : literal.shape().ToString();
  }

  const AnonymizeOptions& options_;
  absl::flat_hash_set<std::string_view> new_targets_;
  std::map<std::pair<ContentKind, std::string>, int64_t> counts_;
};

}  // namespace

std::vector<Leftover> ListLeftovers(const Module& module,
                                    absl::Span<const NameChange> names,
                                    const AnonymizeOptions& options) {
  LeftoverCounter counter(names, options);
  // Counted by value first, so that a long text that many share is read once.
  absl::flat_hash_map<std::pair<const AttributeRecord*, ContentKind>, int64_t>
      uses;
  const auto count = [&](absl::Span<const Attribute> attributes,
                         AttributeOwner owner) {
    for (const Attribute attribute : attributes)
      ++uses[{&Access::Record(attribute), owner.config_kind()}];
  };
  count(module.attributes(), {});
  for (const Computation computation : module.computations()) {
    count(computation.attributes(), {});
    for (const Instruction instruction : computation.instructions()) {
      count(instruction.attributes(), AttributeOwner::Of(instruction));
      if (instruction.opcode() == Opcode::kUnknown)
        counter.Add(ContentKind::kOtherText, instruction.opcode_name(), 1);
    }
  }
  for (const auto& [use, times] : uses)
    counter.Add(Access::Handle(use.first), use.second, times);
  return counter.Sorted();
}

}  // namespace hlo::internal
