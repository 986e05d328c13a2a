#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/analysis/cost/cost.h"
#include "hlo/analysis/matrix/internal/window_pairs.h"
#include "hlo/analysis/matrix/products.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/ir/values.h"
#include "hlo/parser/parser.h"
#include "hlo/report/quantity.h"

namespace hlo::matrix_products_test {
namespace {

using internal::Append;
using internal::Cat;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

// The parameters are a, b, c and so on.
Module ModuleOf(const std::vector<std::string>& parameters,
                std::string_view root) {
  std::string text = "ENTRY e {\n";
  for (int i = 0; const std::string& shape : parameters) {
    Append(&text, static_cast<char>('a' + i), " = ", shape, " parameter(", i,
           ")\n");
    ++i;
  }
  return ParseModule(Cat(text, "ROOT r = ", root, "\n}")).value();
}

// "BATCH M N K FLOPS" of each.
std::vector<std::string> Products(const std::vector<std::string>& parameters,
                                  std::string_view root) {
  const Module module = ModuleOf(parameters, root);
  std::vector<std::string> texts;
  for (const MatrixProduct& p : MatrixProductsOf(module.entry().root())) {
    texts.push_back(Cat(p.batch.ToString(), " ", p.m.ToString(), " ",
                        p.n.ToString(), " ", p.k.ToString(), " ",
                        p.flops.ToString()));
  }
  return texts;
}

TEST(PairsOnInput, AgreesWithTryingEveryPair) {
  std::mt19937 random(1);  // NOLINT(cert-msc*)
  const auto between = [&](int64_t low, int64_t high) {
    return std::uniform_int_distribution(low, high)(random);
  };
  for (int i = 0; i < 20000; ++i) {
    const WindowDimension w = {between(0, 9), between(1, 6), between(-9, 20), 0,
                               between(1, 6), between(1, 6)};
    const int64_t inputs = between(0, 12);
    const int64_t outputs = between(0, 12);
    int64_t pairs = 0;
    for (int64_t o = 0; o < outputs; ++o) {
      for (int64_t k = 0; k < w.size; ++k) {
        const int64_t at = o * w.stride + k * w.window_dilation - w.padding_low;
        if (at >= 0 && at % w.base_dilation == 0 &&
            at / w.base_dilation < inputs)
          ++pairs;
      }
    }
    ASSERT_EQ(internal::PairsOnInput(w, inputs, outputs), Quantity(pairs)) << i;
  }
}

TEST(PairsOnInput, TakesAnySize) {
  constexpr int64_t kHuge = int64_t{1} << 50;
  EXPECT_EQ(internal::PairsOnInput({.size = kHuge}, 2 * kHuge - 1, kHuge),
            Quantity(kHuge) * kHuge);
  EXPECT_EQ(internal::PairsOnInput({.stride = 0}, 4, 4), std::nullopt);
  EXPECT_EQ(internal::PairsOnInput({.base_dilation = kHuge}, kHuge, 4),
            std::nullopt);
}

TEST(MatrixProducts, OfDots) {
  EXPECT_THAT(
      Products({"f32[2,3,5]", "f32[2,5,7]"},
               "f32[2,3,7] dot(a, b), lhs_batch_dims={0}, rhs_batch_dims={0}, "
               "lhs_contracting_dims={2}, rhs_contracting_dims={1}"),
      ElementsAre("2 3 7 5 420"));
  EXPECT_THAT(
      Products(
          {"f32[3,5]", "f32[4,5,7]", "s32[4]"},
          "f32[3,7] ragged-dot(a, b, c), lhs_contracting_dims={1}, "
          "rhs_contracting_dims={1}, lhs_ragged_dims={0}, rhs_group_dims={0}"),
      ElementsAre("1 3 7 5 210"));
}

TEST(MatrixProducts, OfConvolutionsLeaveOutPadding) {
  EXPECT_THAT(
      Products({"f32[2,8,6]", "f32[3,3,10]"},
               "f32[2,8,10] convolution(a, b), window={size=3 pad=1_1}, "
               "dim_labels=b0f_0io->b0f, feature_group_count=2"),
      ElementsAre("2 16 5 9 2640"));
}

TEST(MatrixProducts, SeeTheDotInATpusConvolution) {
  EXPECT_THAT(Products({"f32[3,5,1]", "f32[5,8,7]"},
                       "f32[3,8,7] convolution(a, b), window={size=8 pad=7_7 "
                       "rhs_reversal=1}, dim_labels=bf0_i0o->b0f"),
              ElementsAre("1 3 56 5 1680"));
  EXPECT_THAT(Products({"f32[4,3,5]", "f32[4,5,7]"},
                       "f32[4,3,7] convolution(a, b), window={size=4 stride=3 "
                       "lhs_dilate=4}, dim_labels=0bf_0io->0bf"),
              ElementsAre("4 3 7 5 840"));
}

TEST(MatrixProducts, OfCublasInOldAndNewConfigs) {
  constexpr std::string_view kNumbers =
      R"({"dot_dimension_numbers":{"lhs_contracting_dimensions":["0"],"rhs_contracting_dimensions":[1]}})";
  const std::vector<std::string> operands = {"f32[5,3]", "f32[7,5]"};
  const std::string call =
      R"((f32[3,7], s8[4096]) custom-call(a, b), custom_call_target=)";
  const std::string old_call =
      Cat(call, R"("__cublas$gemm", backend_config=)", kNumbers);
  EXPECT_THAT(Products(operands, old_call), ElementsAre("1 3 7 5 210"));
  EXPECT_THAT(
      Products(operands,
               Cat(call, R"("__cublas$lt$matmul$f8", )",
                   R"(backend_config={"gemm_backend_config":)", kNumbers, "}")),
      ElementsAre("1 3 7 5 210"));
  EXPECT_THAT(
      Products(operands, Cat(call, R"("__cublas$gemm", backend_config="[1,")")),
      IsEmpty());
  EXPECT_EQ(ComputeCost(ModuleOf(operands, old_call)).total,
            (Cost{210, 210, 0, 4 * (15 + 35 + 21)}));
}

TEST(MatrixProducts, OfCudnnAreTheSameInAllThreeDirections) {
  const std::string input = "f32[2,9,3]";
  const std::string kernel = "f32[3,3,5]";
  const std::string output = "f32[2,4,5]";
  const auto call = [](const std::string& result, std::string_view kind) {
    return Cat("(", result,
               ", u8[0]) custom-call(a, b), window={size=3 stride=2}, ",
               R"(dim_labels=b0f_0io->b0f, custom_call_target="__cudnn$conv)",
               kind, "\"");
  };
  const auto forward = ElementsAre("1 8 5 9 720");
  EXPECT_THAT(Products({input, kernel}, call(output, "Forward")), forward);
  EXPECT_THAT(Products({output, kernel}, call(input, "BackwardInput")),
              forward);
  EXPECT_THAT(Products({input, output}, call(kernel, "BackwardFilter")),
              forward);
}

TEST(MatrixProducts, OfAttention) {
  const auto dot = [](std::string_view name, int lhs, int rhs) {
    return Cat(",\"", name,
               R"(_dot_dimension_numbers":{"lhs_batch_dimensions":[0,1],)",
               R"("rhs_batch_dimensions":[0,1],"lhs_contracting_dimensions":[)",
               lhs, R"(],"rhs_contracting_dimensions":[)", rhs, "]}");
  };
  const std::string queries = "bf16[2,3,5,4]";
  const std::string keys = "bf16[2,3,7,4]";
  const std::string config =
      R"(", backend_config={"cudnn_fmha_backend_config":{"intermediate_tensor_shape":{"dimensions":["2","3","5","7"]})";
  EXPECT_THAT(
      Products(
          {queries, keys, keys},
          Cat(queries,
              R"( custom-call(a, b, c), custom_call_target="__cudnn$fmhaSoftmax)",
              config, dot("bmm1", 3, 3), dot("bmm2", 3, 2), "}}")),
      ElementsAre("6 5 7 4 1680", "6 5 4 7 1680"));
  EXPECT_THAT(
      Products({queries, keys, keys, "f32[2,3,5]", queries},
               Cat(queries, " custom-call(a, b, c, d, e), ",
                   R"(custom_call_target="__cudnn$fmhaSoftmaxBackward)", config,
                   dot("bmm1_grad_gemm1", 2, 2), dot("bmm1_grad_gemm2", 3, 2),
                   dot("bmm2_grad_gemm1", 2, 2), dot("bmm2_grad_gemm2", 3, 3),
                   "}}")),
      ElementsAre("6 7 4 5 1680", "6 5 4 7 1680", "6 7 4 5 1680",
                  "6 5 7 4 1680"));
}

}  // namespace
}  // namespace hlo::matrix_products_test
