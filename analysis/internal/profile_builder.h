#ifndef HLO_ANALYSIS_INTERNAL_PROFILE_BUILDER_H_
#define HLO_ANALYSIS_INTERNAL_PROFILE_BUILDER_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/report/quantity.h"

namespace hlo::internal {

// Adds frames and samples to a profile that has its metrics.
class ProfileBuilder {
 public:
  ProfileBuilder(const Module& module, StackKind kind, StackProfile& profile)
      : module_(module), kind_(kind), profile_(profile) {}

  // Adds `values` at the stack that `instruction` is blamed on, under one more
  // frame. `leaf` must outlive the builder. Returns the position of the sample.
  size_t Add(Instruction instruction, std::string_view leaf,
             absl::Span<const Quantity> values);

 private:
  uint32_t IndexOf(const StackFrame& frame);
  // Each appends innermost first.
  void AppendPythonFrames(Instruction source, std::vector<uint32_t>& stack);
  void AppendScopes(std::string_view op_name, std::vector<uint32_t>& stack);

  const Module& module_;
  StackKind kind_;
  StackProfile& profile_;
  absl::flat_hash_map<std::tuple<std::string_view, std::string_view, int32_t>,
                      uint32_t>
      frames_;
  absl::flat_hash_map<std::vector<uint32_t>, size_t> samples_;
};

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_INTERNAL_PROFILE_BUILDER_H_
