// Reads what a library call computes from its backend config.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
#include "hlo/analysis/facts/backend_config.h"
#include "hlo/analysis/facts/call_targets.h"
#include "hlo/analysis/facts/json_reader.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/analysis/matrix/internal/parts.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/values.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

// `config` has the dimension numbers of a dot, and of a ragged one its groups.
std::vector<MatrixProduct> GemmProducts(Instruction call, const Json& config) {
  const Json& numbers = Member(config, "dot_dimension_numbers");
  if (!numbers.is_object()) return {};
  return {ConfiguredDot(numbers, call.operands()[0].shape(),
                        call.operands()[1].shape(), call,
                        IntegersIn(Member(config, "rhs_group_dimensions")))};
}

// Both operands have any batch first, and the contracted dimension last.
MatrixProduct BlockScaledProduct(Instruction call) {
  const Shape& lhs = call.operands()[0].shape();
  const IntList batch = lhs.rank() == 3 ? IntList{0} : IntList{};
  const IntList contracting = {lhs.rank() - 1};
  return DotProduct({lhs, batch, contracting},
                    {call.operands()[1].shape(), batch, contracting},
                    FirstArray(call.shape()).element_type());
}

// The attributes are those of the forward convolution, whichever of its three
// arrays the call computes.
std::vector<MatrixProduct> ConvolutionProducts(Instruction call) {
  const Shape& first = call.operands()[0].shape();
  const Shape& second = call.operands()[1].shape();
  const Shape& result = FirstArray(call.shape());
  const Routine routine = RoutineOf(call);
  std::optional<MatrixProduct> product;
  if (routine == Routine::kConvolutionInputGradient) {
    product = ConvolutionProduct(call, result, second, first);
  } else if (routine == Routine::kConvolutionKernelGradient) {
    product = ConvolutionProduct(call, first, result, second);
  } else {
    product = ConvolutionProduct(call, first, second, result);
  }
  if (!product) return {};
  return {*product};
}

// Mosaic for GPUs puts the JSON in a string in a dictionary of MLIR's.
Json EmbeddedEstimate(std::string_view config) {
  constexpr std::string_view kOpening = "cost_estimate_json = \"";
  const size_t opening = config.find(kOpening);
  if (opening == std::string_view::npos) return {};
  config.remove_prefix(opening + kOpening.size());
  return ParseJson(
      absl::StrReplaceAll(ToAbsl(config.substr(0, config.find('}') + 1)),
                          {{"\\22", "\""}, {"\\\"", "\""}}));
}

}  // namespace

MatrixProduct ConfiguredDot(const Json& numbers, const Shape& lhs,
                            const Shape& rhs, Instruction call,
                            const IntList& groups) {
  const auto list = [&](const char* key) {
    return IntegersIn(Member(numbers, key));
  };
  return DotProduct(
      {lhs, list("lhs_batch_dimensions"), list("lhs_contracting_dimensions")},
      {rhs, list("rhs_batch_dimensions"), list("rhs_contracting_dimensions"),
       groups},
      FirstArray(call.shape()).element_type());
}

std::vector<MatrixProduct> LibraryProducts(Instruction call) {
  if (call.operands().size() < 2) return {};
  const auto config = [&] { return ParseJson(ConfigText(call)); };
  switch (RoutineOf(call)) {
    case Routine::kGemm:
      return GemmProducts(call, Unwrapped(config(), "gemm_backend_config"));
    case Routine::kGroupedGemm:
      return GemmProducts(
          call, Member(Unwrapped(config(), "grouped_gemm_backend_config"),
                       "ragged_dot_dimension_numbers"));
    case Routine::kBlockScaledDot:
      return {BlockScaledProduct(call)};
    case Routine::kConvolution:
    case Routine::kConvolutionInputGradient:
    case Routine::kConvolutionKernelGradient:
      return ConvolutionProducts(call);
    case Routine::kCudnnAttention:
    case Routine::kCudnnAttentionGradient:
      return CudnnAttentionProducts(call);
    case Routine::kEngineAttention:
    case Routine::kEngineAttentionGradient:
      return EngineAttentionProducts(call);
    default:
      return {};
  }
}

std::optional<StatedCost> StatedCostOf(Instruction call) {
  // Most of such a config is the kernel's code, which is dear to parse.
  const std::string_view text = ConfigText(call);
  if (text.find("cost_estimate") == std::string_view::npos) return std::nullopt;
  const Json config = ParseJson(text);
  const Json embedded = EmbeddedEstimate(text);
  const Json& estimate =
      embedded.is_object()
          ? embedded
          : Member(Unwrapped(config, "custom_call_config"), "cost_estimate");
  if (!estimate.is_object()) return std::nullopt;
  return StatedCost{IntegerIn(Member(estimate, "flops")),
                    IntegerIn(Member(estimate, "transcendentals")),
                    IntegerIn(Member(estimate, "bytes_accessed"))};
}

}  // namespace hlo::internal
