// Matrix products, convolutions and windows.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/values.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/step.h"

namespace hlo::internal::stablehlo {
namespace {

// HLO has a word for each algorithm, which spells the fields that StableHLO
// lists.
void TakeAlgorithm(Step& step) {
  std::string word = "dot";
  for (const char* field :
       {"lhs_precision_type", "rhs_precision_type", "accumulation_type"}) {
    const Node* type = step.attributes.Take(field);
    if (type == nullptr) return;
    Append(&word, "_", type->value.starts_with("f8") ? "any_f8" : type->value);
  }
  step.attributes.Take("lhs_component_count");
  step.attributes.Take("rhs_component_count");
  if (const int64_t passes = step.Integer("num_primitive_operations", 1);
      passes > 1)
    Append(&word, "_x", passes);
  if (step.Integer("allow_imprecise_accumulation", 0) != 0)
    word += "_fast_accum";
  const absl::Span<const std::string_view> words =
      SpellingsOf(DotAlgorithm()).words;
  const auto found = absl::c_find(words, word);
  if (found == words.end())
    return step.Fail("XLA has no such algorithm for a product");
  step.Set(attr::kAlgorithm, static_cast<DotAlgorithm>(found - words.begin()));
}

// The custom form writes both sides together, as `[0] x [1]`.
void TakeBothSides(Step& step, std::string_view keyword,
                   AttributeKey<IntList> lhs, AttributeKey<IntList> rhs) {
  const Node* both = step.attributes.Take(keyword);
  if (both == nullptr) return;
  if (both->items.size() != 2)
    return step.faults.Fail(DiagnosticCode::kMalformedValue, both->text,
                            "this must be two lists, as in [1] x [0]");
  for (const auto& [key, node] : {std::pair(lhs, both->items[0].node),
                                  std::pair(rhs, both->items[1].node)})
    step.Set(*step.translator.Shared(key, node->text, [&, side = node] {
      return IntegersOf(*side, step.faults);
    }));
}

// Reads one of the lists in `[b, 0, f]x[0, i, o]->[b, 0, f]`, or else the
// fields of the raw form.
void TakeLabels(Step& step, const Node* list, std::string_view side,
                std::string_view letters, std::array<int64_t*, 2> named,
                IntList& spatial) {
  if (list == nullptr) {
    const bool is_kernel = side == "kernel";
    *named[0] = step.Integer(
        Cat(side, is_kernel ? "_input_feature" : "_batch", "_dimension"), 0);
    *named[1] = step.Integer(
        Cat(side, is_kernel ? "_output_feature" : "_feature", "_dimension"), 0);
    spatial = step.Integers(Cat(side, "_spatial_dimensions"));
    return;
  }
  spatial.resize(std::max<size_t>(list->items.size(), 2) - 2);
  for (int64_t place = 0; const Entry& item : list->items) {
    const size_t letter = item.node->value.size() == 1
                              ? letters.find(item.node->value)
                              : std::string_view::npos;
    const auto number =
        letter == std::string_view::npos
            ? static_cast<size_t>(IntegerOf(*item.node, step.faults))
            : 0;
    if (letter == std::string_view::npos && number >= spatial.size())
      return step.Fail("a spatial dimension is out of range");
    (letter == std::string_view::npos ? spatial[number] : *named[letter]) =
        place++;
  }
}

// HLO's text has a digit for each spatial dimension, and each place once.
bool CanBeWritten(int64_t first, int64_t second, IntList all,
                  size_t spatial_count) {
  constexpr size_t kMostSpatial = 10;
  all.insert(all.end(), {first, second});
  std::ranges::sort(all);
  return all.size() == spatial_count + 2 && spatial_count <= kMostSpatial &&
         all[0] == 0 && all.back() == std::ssize(all) - 1 &&
         std::ranges::adjacent_find(all) == all.end();
}

Window WindowOfSizes(Step& step, const IntList& sizes) {
  Window window(sizes.size());
  const auto take = [&](std::string_view name, std::string_view keyword,
                        size_t per_dimension, int64_t fallback) {
    IntList numbers = step.Integers(name, keyword);
    if (!numbers.empty() && numbers.size() != per_dimension * sizes.size())
      step.Fail(Cat(Quoted(name), " does not have the window's rank"));
    numbers.resize(per_dimension * sizes.size(), fallback);
    return numbers;
  };
  const bool is_convolution =
      step.operation.info->opcode == Opcode::kConvolution;
  const IntList strides = take("window_strides", "stride", 1, 1);
  const IntList padding = take("padding", "pad", 2, 0);
  const IntList of_base = take(
      is_convolution ? "lhs_dilation" : "base_dilations", "lhs_dilate", 1, 1);
  const IntList of_window = take(
      is_convolution ? "rhs_dilation" : "window_dilations", "rhs_dilate", 1, 1);
  const IntList reversal = take("window_reversal", "reverse", 1, 0);
  for (size_t i = 0; i < sizes.size(); ++i)
    window[i] = {sizes[i],   strides[i],   padding[2 * i],  padding[2 * i + 1],
                 of_base[i], of_window[i], reversal[i] != 0};
  return window;
}

}  // namespace

void LowerDot(Step& step) {
  if (!step.Needs(2, 1)) return;
  step.Set(attr::kLhsContractingDims, {step.operands[0].shape().rank() - 1});
  step.Set(attr::kRhsContractingDims, {0});
  step.Finish();
}

void LowerDotGeneral(Step& step) {
  TakeBothSides(step, "batching_dims", attr::kLhsBatchDims,
                attr::kRhsBatchDims);
  TakeBothSides(step, "contracting_dims", attr::kLhsContractingDims,
                attr::kRhsContractingDims);
  TakeAlgorithm(step);
  step.Finish();
}

// It is a product and a transposition, if no letter is summed on one side alone
// or repeated.
void LowerEinsum(Step& step) {
  const Node* config =
      Dictionary(step.operation.attributes).Take("einsum_config", "config");
  if (!step.Needs(2, 1) || config == nullptr) return LowerForeign(step);
  const std::vector<std::string> terms = absl::StrSplit(
      absl::StrReplaceAll(ToAbsl(config->value), {{"->", ","}, {" ", ""}}),
      ',');
  const auto is_plain = [](const std::string& term, const Shape& shape) {
    return std::ssize(term) == shape.rank() &&
           std::ranges::all_of(term, [&](char c) {
             return absl::ascii_isalpha(c) && term.find(c) == term.rfind(c);
           });
  };
  if (terms.size() != 3 || !is_plain(terms[0], step.operands[0].shape()) ||
      !is_plain(terms[1], step.operands[1].shape()) ||
      !is_plain(terms[2], step.result()))
    return LowerForeign(step);
  std::array<IntList, 2> batch;
  std::array<IntList, 2> contracting;
  std::string batch_letters;
  std::string free_letters;
  for (const char letter : terms[0] + terms[1]) {
    const std::array<size_t, 2> places = {terms[0].find(letter),
                                          terms[1].find(letter)};
    const bool stays = absl::StrContains(terms[2], letter);
    if (absl::c_linear_search(places, std::string::npos)) {
      free_letters += letter;
    } else if (!absl::c_linear_search((stays ? batch : contracting)[0],
                                      static_cast<int64_t>(places[0]))) {
      for (const int side : {0, 1})
        (stays ? batch : contracting)[side].push_back(
            static_cast<int64_t>(places[side]));
      if (stays) batch_letters += letter;
    }
  }
  const std::string product = batch_letters + free_letters;
  if (!std::ranges::is_permutation(product, terms[2]))
    return LowerForeign(step);
  IntList sizes;
  IntList permutation;
  for (const char letter : product)
    sizes.push_back(step.result().dimensions()[terms[2].find(letter)]);
  for (const char letter : terms[2])
    permutation.push_back(static_cast<int64_t>(product.find(letter)));
  step.attributes.Take("einsum_config", "config");
  step.Set(attr::kLhsBatchDims, batch[0]);
  step.Set(attr::kLhsContractingDims, contracting[0]);
  step.Set(attr::kRhsBatchDims, batch[1]);
  step.Set(attr::kRhsContractingDims, contracting[1]);
  const Shape shape = step.translator.Checked(
      MakeArrayShape(step.result().element_type(), sizes));
  step.Yield(step.Transposed(step.EmitMain(Opcode::kDot, shape), permutation));
}

void LowerConvolution(Step& step) {
  if (!step.Needs(2, 1)) return;
  const Node* lists = step.attributes.Take("dimension_numbers", "dim_numbers");
  if (lists != nullptr && lists->items.size() != 3)
    return step.Fail("its dimensions must be three lists");
  const auto list = [lists](size_t i) {
    return lists == nullptr ? nullptr : lists->items[i].node;
  };
  DimensionLabels to;
  TakeLabels(step, list(0), "input", "bf", {&to.input_batch, &to.input_feature},
             to.input_spatial);
  TakeLabels(step, list(1), "kernel", "io",
             {&to.kernel_input_feature, &to.kernel_output_feature},
             to.kernel_spatial);
  TakeLabels(step, list(2), "output", "bf",
             {&to.output_batch, &to.output_feature}, to.output_spatial);
  const absl::Span<const int64_t> kernel =
      step.operands[1].shape().dimensions();
  const size_t count = to.input_spatial.size();
  if (kernel.size() != count + 2 ||
      !CanBeWritten(to.input_batch, to.input_feature, to.input_spatial,
                    count) ||
      !CanBeWritten(to.kernel_input_feature, to.kernel_output_feature,
                    to.kernel_spatial, count) ||
      !CanBeWritten(to.output_batch, to.output_feature, to.output_spatial,
                    count))
    return step.Fail(
        "its dimensions must name each of the operands' and the "
        "result's once");
  IntList sizes;
  for (const int64_t dimension : to.kernel_spatial)
    sizes.push_back(kernel[dimension]);
  step.Set(attr::kWindow, WindowOfSizes(step, sizes));
  step.Set(attr::kDimLabels, std::move(to));
  step.Finish();
}

void LowerWindowed(Step& step) {
  const int64_t rank =
      step.operands.empty() ? 0 : step.operands[0].shape().rank();
  step.Set(attr::kWindow,
           WindowOfSizes(
               step, step.Integers("window_dimensions", {}, IntList(rank, 1))));
  step.Finish();
}

}  // namespace hlo::internal::stablehlo
