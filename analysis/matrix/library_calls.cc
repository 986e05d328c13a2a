// Reads what a library call computes from its backend config, which is the JSON
// of a proto: numbers may be quoted, and what is empty may be left out.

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

enum class Library : uint8_t { kNone, kGemm, kConvolution, kAttention };

std::string_view TargetOf(Instruction call) {
  const std::string* target = call.Get(attr::kCustomCallTarget);
  return target == nullptr ? std::string_view() : *target;
}

Library LibraryOf(Instruction call) {
  const std::string_view target = TargetOf(call);
  if (target == "__cublas$gemm" || target.starts_with("__cublas$lt$matmul")) {
    return Library::kGemm;
  }
  if (target.starts_with("__cudnn$conv")) return Library::kConvolution;
  return target.starts_with("__cudnn$fmha") ? Library::kAttention
                                            : Library::kNone;
}

std::string_view ConfigText(Instruction call) {
  const BackendConfig* config = call.Get(attr::kBackendConfig);
  return config == nullptr ? std::string_view() : config->text;
}

// Null if there is no such member, or no object.
const Json& Member(const Json& object, const char* key) {
  static const Json* const kNull = new Json();
  const auto member = object.find(key);
  return member == object.end() ? *kNull : *member;
}

// Older releases wrote a library's config with no wrapper around it.
const Json& Unwrapped(const Json& config, const char* wrapper) {
  return config.contains(wrapper) ? Member(config, wrapper) : config;
}

int64_t IntegerIn(const Json& value) {
  if (value.is_number_integer()) return value.get<int64_t>();
  int64_t number = 0;
  return value.is_string() &&
                 absl::SimpleAtoi(value.get<std::string>(), &number)
             ? number
             : 0;
}

IntList IntegersIn(const Json& list) {
  IntList numbers;
  for (const Json& value : list) numbers.push_back(IntegerIn(value));
  return numbers;
}

MatrixProduct ConfiguredDot(const Json& numbers, const Shape& lhs,
                            const Shape& rhs, Instruction call) {
  const auto list = [&](const char* key) {
    return IntegersIn(Member(numbers, key));
  };
  return DotProduct(
      {lhs, list("lhs_batch_dimensions"), list("lhs_contracting_dimensions")},
      {rhs, list("rhs_batch_dimensions"), list("rhs_contracting_dimensions")},
      FirstArray(call.shape()).element_type());
}

std::vector<MatrixProduct> GemmProducts(Instruction call) {
  const Json config = ParseJson(ConfigText(call));
  const Json& numbers =
      Member(Unwrapped(config, "gemm_backend_config"), "dot_dimension_numbers");
  if (!numbers.is_object()) return {};
  return {ConfiguredDot(numbers, call.operands()[0].shape(),
                        call.operands()[1].shape(), call)};
}

// The attributes are those of the forward convolution, whichever of its three
// arrays the call computes.
std::vector<MatrixProduct> ConvolutionProducts(Instruction call) {
  const Shape& first = call.operands()[0].shape();
  const Shape& second = call.operands()[1].shape();
  const Shape& result = FirstArray(call.shape());
  const std::string_view target = TargetOf(call);
  std::optional<MatrixProduct> product;
  if (target.ends_with("BackwardInput")) {
    product = ConvolutionProduct(call, result, second, first);
  } else if (target.ends_with("BackwardFilter")) {
    product = ConvolutionProduct(call, first, result, second);
  } else {
    product = ConvolutionProduct(call, first, second, result);
  }
  if (!product) return {};
  return {*product};
}

// The operands of attention, and the scores, which are none.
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

std::vector<MatrixProduct> AttentionProducts(Instruction call) {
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
  const bool is_backward =
      TargetOf(call).find("Backward") != std::string_view::npos;
  const auto dots = absl::MakeConstSpan(kAttentionDots);
  std::vector<MatrixProduct> products;
  for (const auto& [key, lhs, rhs] :
       is_backward ? dots.subspan(2) : dots.first(2)) {
    const Json& numbers = Member(config, key);
    if (!numbers.is_object() || !shape_of(lhs) || !shape_of(rhs)) return {};
    products.push_back(
        ConfiguredDot(numbers, *shape_of(lhs), *shape_of(rhs), call));
  }
  return products;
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

bool IsLibraryProduct(Instruction call) {
  return LibraryOf(call) != Library::kNone;
}

std::vector<MatrixProduct> LibraryProducts(Instruction call) {
  const Library library = LibraryOf(call);
  if (library == Library::kNone || call.operands().size() < 2) return {};
  if (library == Library::kGemm) return GemmProducts(call);
  return library == Library::kAttention ? AttentionProducts(call)
                                        : ConvolutionProducts(call);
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
