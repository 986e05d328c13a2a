// What any operation, argument or result may carry: shardings, frontend
// attributes, and a layout or a kind of memory.

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/ir/attribute.h"
#include "hlo/parser/parser.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/translator.h"

namespace hlo::internal::stablehlo {

void TakeFrontendAttributes(Dictionary& attributes, FrontendAttributes& into) {
  const Node* all = attributes.Take("mhlo.frontend_attributes",
                                    "stablehlo.frontend_attributes");
  if (all == nullptr) return;
  for (const auto& [key, node] : all->items)
    into.emplace(key,
                 node->kind == Node::Kind::kString ? node->value : node->text);
}

// It is HLO's text, or else the bytes of XLA's proto.
std::optional<Sharding> Translator::ShardingOf(const Node& node) {
  if (node.value.starts_with('{')) {
    absl::StatusOr<Sharding> sharding = ParseSharding(node.value);
    if (sharding.ok()) return *std::move(sharding);
  } else if (node.kind == Node::Kind::kString &&
             options_.decode_sharding != nullptr) {
    if (std::optional<Sharding> sharding = options_.decode_sharding(node.value))
      return sharding;
  }
  faults_.Fail(DiagnosticCode::kMalformedValue, node.text,
               "this is no sharding of XLA's");
  return std::nullopt;
}

// Shardy's own words are kept as XLA keeps them, beside what they mean in HLO.
void Translator::TakeAnnotations(Dictionary& attributes, bool is_tuple,
                                 std::vector<Attribute>& into,
                                 FrontendAttributes frontend) {
  std::optional<Attribute> sharding;
  if (const Node* node = attributes.Take("sdy.sharding")) {
    sharding =
        is_tuple ? std::nullopt : Shared(attr::kSharding, node->text, [&] {
          return meshes_.ShardingOf(*node, false, faults_);
        });
    if (const auto of_tuple =
            is_tuple ? meshes_.ShardingOf(*node, true, faults_) : std::nullopt)
      sharding = MakeAttribute(attr::kSharding, *of_tuple);
    frontend.emplace("xla.sdy.sharding", node->text);
  }
  if (const Node* node = attributes.Take("mhlo.sharding"))
    sharding =
        Shared(attr::kSharding, node->text, [&] { return ShardingOf(*node); });
  if (sharding) into.push_back(*sharding);
  if (const Node* rule = attributes.Take("sdy.sharding_rule"))
    frontend.emplace("xla.sdy.sharding_rule", rule->text);
  TakeFrontendAttributes(attributes, frontend);
  if (!frontend.empty())
    into.push_back(
        MakeAttribute(attr::kFrontendAttributes, std::move(frontend)));
}

// JAX writes "default", "auto" or a layout, and names the kind of memory.
Shape Translator::PlacedShape(const Shape& shape, Dictionary& attributes) {
  constexpr int64_t kHostMemorySpace = 5;
  const Node* mode = attributes.Take("mhlo.layout_mode");
  const Node* memory = attributes.Take("mhlo.memory_kind");
  const bool has_layout = mode != nullptr && mode->value.starts_with('{');
  const bool is_on_host = memory != nullptr && memory->value.ends_with("host");
  if (!shape.is_array() || (!has_layout && !is_on_host)) return shape;
  absl::StatusOr<Layout> layout =
      has_layout ? ParseLayout(mode->value) : shape.layout();
  if (!layout.ok()) {
    faults_.Fail(DiagnosticCode::kMalformedValue, mode->text,
                 "this is no layout of XLA's");
    return shape;
  }
  if (is_on_host) layout->memory_space = kHostMemorySpace;
  return Checked(MakeArrayShape(shape.element_type(), shape.dimensions(),
                                *layout, shape.dynamic_dimensions()));
}

}  // namespace hlo::internal::stablehlo
