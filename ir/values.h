// The small structured values of attributes. Each comment shows the text.

#ifndef HLO_IR_VALUES_H_
#define HLO_IR_VALUES_H_

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hlo/ir/devices.h"
#include "hlo/ir/enums.h"
#include "hlo/shape/shape.h"

namespace hlo {

class Module;

using BoolList = std::vector<bool>;
using ShapeList = std::vector<Shape>;
using PrecisionList = std::vector<Precision>;
// `{key="value"}`
using FrontendAttributes = std::map<std::string, std::string, std::less<>>;

// `{size=3x3 stride=2x2 pad=0_1x0_1}`
struct WindowDimension {
  int64_t size = 1;
  int64_t stride = 1;
  int64_t padding_low = 0;
  int64_t padding_high = 0;
  int64_t base_dilation = 1;    // lhs_dilate
  int64_t window_dilation = 1;  // rhs_dilate
  bool is_reversed = false;     // rhs_reversal

  bool operator==(const WindowDimension&) const = default;
};
using Window = std::vector<WindowDimension>;

// `1_2_0x0_0_1`
struct PaddingDimension {
  int64_t low = 0;
  int64_t high = 0;
  int64_t interior = 0;

  bool operator==(const PaddingDimension&) const = default;
};
using Padding = std::vector<PaddingDimension>;

// `{[0:8:2], [1:3:1]}`
struct SliceRange {
  int64_t start = 0;
  int64_t limit = 0;
  int64_t stride = 1;

  bool operator==(const SliceRange&) const = default;
};
using SliceRanges = std::vector<SliceRange>;

// `b01f_01io->b01f`: which dimension plays which part in a convolution.
struct DimensionLabels {
  int64_t input_batch = 0;
  int64_t input_feature = 0;
  IntList input_spatial;
  int64_t kernel_input_feature = 0;
  int64_t kernel_output_feature = 0;
  IntList kernel_spatial;
  int64_t output_batch = 0;
  int64_t output_feature = 0;
  IntList output_spatial;

  bool operator==(const DimensionLabels&) const = default;
};

// `{rhs={sparsity=2x4 dimension=0 stride=1}}`
struct SparsityConfig {
  struct Operand {
    int64_t nonzero_count = 0;
    int64_t block_size = 0;
    int64_t dimension = 0;
    int64_t stride = 0;

    bool operator==(const Operand&) const = default;
  };

  std::optional<Operand> lhs;
  std::optional<Operand> rhs;

  bool operator==(const SparsityConfig&) const = default;
};

// `{mode=highest}` or `{tolerance={atol=0,rtol=0.5,ulps=2}}`
struct ResultAccuracy {
  enum class Mode : uint8_t { kDefault, kHighest, kTolerance };

  Mode mode = Mode::kDefault;
  double absolute_tolerance = 0;
  double relative_tolerance = 0;
  int64_t ulps = 0;

  bool operator==(const ResultAccuracy&) const = default;
};

namespace internal {
// The spellings of ResultAccuracy::Mode, in its order.
inline constexpr std::string_view kAccuracyModes[] = {"default", "highest",
                                                      "tolerance"};
}  // namespace internal

// `{visualizing_index=1,flops=33,bytes=44}`
struct Statistics {
  int64_t visualizing_index = 0;
  std::vector<std::pair<std::string, double>> values;

  bool operator==(const Statistics&) const = default;
};

// Text that only a backend understands. It is usually a JSON object, and is
// then printed unquoted.
struct BackendConfig {
  std::string text;

  bool operator==(const BackendConfig&) const = default;
};

// `{0}: (1, {2})`: part of the output shares memory with part of an operand,
// or, in a module's header, of a parameter.
struct Alias {
  IntList output_index;
  int64_t operand = 0;
  IntList operand_index;
  bool must_alias = false;  // Only in a module's header.

  bool operator==(const Alias&) const = default;
};
using OperandAliases = std::vector<Alias>;

// `{ {0}: (1, {}, may-alias) }`
struct ParameterAliases {
  std::vector<Alias> aliases;

  bool operator==(const ParameterAliases&) const = default;
};

// `(1, {0})`
struct BufferDonor {
  int64_t parameter = 0;
  IntList index;

  bool operator==(const BufferDonor&) const = default;
};
using BufferDonors = std::vector<BufferDonor>;

// `{"name" {0}}`: an array in the module as it was before optimisation.
struct OriginalArray {
  std::string instruction;
  IntList index;

  auto operator<=>(const OriginalArray&) const = default;
};

// `{({"a"}, {})}`: a tree that mirrors the instruction's shape.
struct Origin {
  enum class Kind : uint8_t { kLeaf, kTuple, kSyntheticCall };

  Kind kind = Kind::kLeaf;
  std::optional<OriginalArray> array;  // kLeaf, if it is known.
  std::vector<Origin> elements;        // kTuple

  bool operator==(const Origin&) const = default;
};

// `{"a"} : {"b"}, "HloModule ..."`: how to get back a value that was optimised
// away.
struct OriginRecovery {
  OriginalArray original;
  OriginalArray replacement;
  std::shared_ptr<const Module> module;  // Null if the two are the same value.

  // Modules are compared by identity.
  bool operator==(const OriginRecovery&) const = default;
};
using OriginRecoveryTable = std::vector<OriginRecovery>;

}  // namespace hlo

#endif  // HLO_IR_VALUES_H_
