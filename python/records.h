// The structs that Python sees as the named tuples of hlotext/values.py.

#ifndef HLO_PYTHON_RECORDS_H_
#define HLO_PYTHON_RECORDS_H_

#include <tuple>
#include <type_traits>

#include "hlo/analysis/diff/diff.h"
#include "hlo/base/source.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/metadata.h"

namespace hlo::python {

// kName is the class in values.py, and Fields() gives its fields in order.
template <typename T>
struct Record;

#define HLO_RECORD(Type, name, ...)                               \
  template <>                                                     \
  struct Record<Type> {                                           \
    static constexpr char kName[] = name;                         \
    static auto Fields(auto& x) { return std::tie(__VA_ARGS__); } \
  }

HLO_RECORD(WindowDimension, "WindowDimension", x.size, x.stride, x.padding_low,
           x.padding_high, x.base_dilation, x.window_dilation, x.is_reversed);
HLO_RECORD(PaddingDimension, "PaddingDimension", x.low, x.high, x.interior);
HLO_RECORD(SliceRange, "SliceRange", x.start, x.limit, x.stride);
HLO_RECORD(DimensionLabels, "DimensionLabels", x.input_batch, x.input_feature,
           x.input_spatial, x.kernel_input_feature, x.kernel_output_feature,
           x.kernel_spatial, x.output_batch, x.output_feature,
           x.output_spatial);
HLO_RECORD(SparsityConfig::Operand, "SparseOperand", x.nonzero_count,
           x.block_size, x.dimension, x.stride);
HLO_RECORD(SparsityConfig, "SparsityConfig", x.lhs, x.rhs);
HLO_RECORD(ResultAccuracy, "ResultAccuracy", x.mode, x.absolute_tolerance,
           x.relative_tolerance, x.ulps);
HLO_RECORD(Statistics, "Statistics", x.visualizing_index, x.values);
HLO_RECORD(Alias, "Alias", x.output_index, x.operand, x.operand_index,
           x.must_alias);
HLO_RECORD(BufferDonor, "BufferDonor", x.parameter, x.index);
HLO_RECORD(ShardingDomain, "ShardingDomain", x.entry, x.exit);
HLO_RECORD(ProgramShape, "ProgramShape", x.parameters, x.result);
HLO_RECORD(Metadata, "Metadata", x.op_type, x.op_name, x.source_file,
           x.source_line, x.source_end_line, x.source_column,
           x.source_end_column, x.profile_type, x.deduplicated_name,
           x.scheduling_name, x.stack_frame_id, x.metadata_payload,
           x.unknown_fields);
HLO_RECORD(StackFrame, "StackFrame", x.file, x.function, x.line, x.end_line,
           x.column, x.end_column);
HLO_RECORD(SourcePosition, "SourcePosition", x.line, x.column);
HLO_RECORD(FieldChange, "FieldChange", x.field, x.before, x.after);
HLO_RECORD(InstructionChange, "InstructionChange", x.before, x.after, x.fields);
HLO_RECORD(Rerouting, "Rerouting", x.before, x.after, x.users);
HLO_RECORD(ComputationChange, "ComputationChange", x.before, x.after, x.caller,
           x.fields, x.instructions, x.reroutings);

#undef HLO_RECORD

template <typename T>
concept IsRecord = requires { Record<T>::kName; };

template <typename T, template <typename...> typename Template>
inline constexpr bool kIsA = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <typename T, typename... Types>
concept OneOf = (std::is_same_v<T, Types> || ...);

}  // namespace hlo::python

#endif  // HLO_PYTHON_RECORDS_H_
