#include "hlo/parser/internal/old_spellings.h"

#include <string_view>

#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal {
namespace {

using enum ComparisonDirection;

// clang-format off
constexpr OldOpcode kOldOpcodes[] = {
    {"equal-to", "2017 to 2019", Opcode::kCompare, kEq},
    {"not-equal-to", "2017 to 2019", Opcode::kCompare, kNe},
    {"greater-than-or-equal-to", "2017 to 2019", Opcode::kCompare, kGe},
    {"greater-than", "2017 to 2019", Opcode::kCompare, kGt},
    {"less-than-or-equal-to", "2017 to 2019", Opcode::kCompare, kLe},
    {"less-than", "2017 to 2019", Opcode::kCompare, kLt},
    {"cross-replica-sum", "2017 to 2018", Opcode::kAllReduce},
    {"all-reduce-scatter", "2021", Opcode::kReduceScatter},
    {"generate-token", "2018", Opcode::kAfterAll},
    {"broadcast-dim-one", "2018"},
    {"host-compute", "2018"},
    {"trace", "2017 to 2022"},
    {"tuple-select", "2018 to 2022"},
};

constexpr OldAttribute kOldAttributes[] = {
    {"all_reduce_id", "2018 to 2019", OldAttribute::kRenamed, attr::kChannelId},
    {"async_thread_name", "2022", OldAttribute::kRenamed, attr::kAsyncExecutionThread},
    {"conv_kind", "early 2026", OldAttribute::kRenamed, attr::kConvolutionKind},
    {"elided_window_dims", "2018", OldAttribute::kRenamed, attr::kCollapsedSliceDims},
    {"gather_dims_to_operand_dims", "2018", OldAttribute::kRenamed, attr::kStartIndexMap},
    {"opaque", "2018 to 2019", OldAttribute::kRenamed, attr::kBackendConfig},
    {"original_value", "2024", OldAttribute::kRenamed, attr::kOrigin},
    {"output_window_dims", "2018", OldAttribute::kRenamed, attr::kOffsetDims},
    {"thread_name", "2022", OldAttribute::kRenamed, attr::kExecutionThread},
    {"window_bounds", "2018", OldAttribute::kRenamed, attr::kSliceSizes},
    {"is_cross_program_prefetch", "2020 to 2023", OldAttribute::kConverted, attr::kCrossProgramPrefetchIndex},
    {"outer_dimension_partitions", "2019 to 2022", OldAttribute::kConverted, attr::kBackendConfig},
    {"replica_group_ids", "2018", OldAttribute::kConverted, attr::kReplicaGroups},
    {"to_apply", "2023", OldAttribute::kConverted, attr::kLargest},
    // Here `modern` only says where they were allowed.
    {"async_group_id", "2022 to 2024", OldAttribute::kDropped, attr::kAsyncExecutionThread},
    {"barrier", "2018 to 2019", OldAttribute::kDropped, attr::kReplicaGroups},
    {"operation_queue_id", "2023 to 2024", OldAttribute::kKept, attr::kBackendConfig},
    {"sparsity", "2024 to 2025", OldAttribute::kKept, attr::kLhsContractingDims},
    {"wait_on_operation_queues", "2023 to 2024", OldAttribute::kKept, attr::kBackendConfig},
};
// clang-format on

}  // namespace

const OldOpcode* FindOldOpcode(std::string_view name) {
  for (const OldOpcode& old : kOldOpcodes) {
    if (old.name == name) return &old;
  }
  return nullptr;
}

const OldAttribute* FindOldAttribute(std::string_view name,
                                     const AttributeSchema& schema,
                                     Opcode operation) {
  for (const OldAttribute& old : kOldAttributes) {
    if (old.name != name) continue;
    const bool applies = schema.allowed().Contains(old.modern) ||
                         (operation != Opcode::kUnknown &&
                          SchemaOf(operation).allowed().Contains(old.modern));
    return applies ? &old : nullptr;
  }
  return nullptr;
}

}  // namespace hlo::internal
