// Finds the matrix products inside the fused attention of cuDNN and of
// Transformer Engine: two going forward, and four going backward.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/backend_config.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/matrix/internal/parts.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

// These number the operands of cuDNN's call, but for the scores, which are
// none.
enum AttentionArray : uint8_t {
  kQueries = 0,
  kKeys = 1,
  kValues = 2,
  kOutputGradient = 4,
  kScores,
};

constexpr struct {
  const char* key;
  AttentionArray lhs;
  AttentionArray rhs;
} kAttentionDots[] = {
    {"bmm1_dot_dimension_numbers", kQueries, kKeys},
    {"bmm2_dot_dimension_numbers", kScores, kValues},
    {"bmm1_grad_gemm1_dot_dimension_numbers", kScores, kQueries},
    {"bmm1_grad_gemm2_dot_dimension_numbers", kScores, kKeys},
    {"bmm2_grad_gemm1_dot_dimension_numbers", kScores, kOutputGradient},
    {"bmm2_grad_gemm2_dot_dimension_numbers", kOutputGradient, kValues},
};

// The config has the length of one page. The last operand is a table of each
// sequence's pages, with the shape [batch, 1, pages, 1].
std::vector<MatrixProduct> OverAllPages(std::vector<MatrixProduct> products,
                                        Instruction call) {
  const Shape& table = call.operands().back().shape();
  if (products.size() != 2 || table.rank() != 4 ||
      table.element_type() != ElementType::kS32)
    return {};
  const int64_t pages = SizeAlong(table, 2);
  products[0].n *= pages;
  products[1].k *= pages;
  for (MatrixProduct& product : products) product.flops *= pages;
  return products;
}

}  // namespace

std::vector<MatrixProduct> CudnnAttentionProducts(Instruction call) {
  const Json whole = ParseJson(ConfigText(call));
  const Json& config = Unwrapped(whole, "cudnn_fmha_backend_config");
  const absl::Span<const Instruction> operands = call.operands();
  const IntList sizes = IntegersIn(
      Member(Member(config, "intermediate_tensor_shape"), "dimensions"));
  const absl::StatusOr<Shape> scores =
      MakeArrayShape(operands[0].shape().element_type(), sizes);
  if (!scores.ok() || sizes.empty()) return {};
  const auto shape_of = [&](AttentionArray array) -> const Shape* {
    if (array == kScores) return &*scores;
    return array < operands.size() ? &operands[array].shape() : nullptr;
  };
  const bool is_backward = RoutineOf(call) == Routine::kCudnnAttentionGradient;
  const auto dots = absl::MakeConstSpan(kAttentionDots);
  std::vector<MatrixProduct> products;
  for (const auto& [key, lhs, rhs] :
       is_backward ? dots.subspan(2) : dots.first(2)) {
    const Json& numbers = Member(config, key);
    if (!numbers.is_object() || !shape_of(lhs) || !shape_of(rhs)) return {};
    products.push_back(
        ConfiguredDot(numbers, *shape_of(lhs), *shape_of(rhs), call));
  }
  return Member(config, "is_paged_attention") == true
             ? OverAllPages(products, call)
             : products;
}

std::vector<MatrixProduct> EngineAttentionProducts(Instruction call) {
  const std::string_view config = ConfigText(call);
  const auto size = [&](std::string_view key) -> Quantity {
    return IntegerInDictionary(config, key).value_or(0);
  };
  const Quantity heads = size("input_batch") * size("attn_heads");
  const Quantity queries = size("q_max_seqlen");
  const Quantity keys = size("kv_max_seqlen");
  // Older releases have one width for all three.
  const Quantity key_width = size("qk_head_dim") + size("head_dim");
  const Quantity value_width = size("v_head_dim") + size("head_dim");
  if (heads * queries * keys * key_width * value_width == 0) return {};
  const ElementType type = call.operands()[0].shape().element_type();
  const auto product = [&](Quantity m, Quantity n, Quantity k) {
    return MatrixProduct{heads, m,    n,    k,
                         type,  type, type, 2 * heads * m * n * k};
  };
  if (RoutineOf(call) == Routine::kEngineAttention)
    return {product(queries, keys, key_width),
            product(queries, value_width, keys)};
  return {product(keys, key_width, queries), product(queries, key_width, keys),
          product(keys, value_width, queries),
          product(queries, keys, value_width)};
}

}  // namespace hlo::internal
