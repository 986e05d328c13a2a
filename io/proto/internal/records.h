// The structs that are a message field for field. codec.h reads and writes each
// from its row.

#ifndef HLO_IO_PROTO_INTERNAL_RECORDS_H_
#define HLO_IO_PROTO_INTERNAL_RECORDS_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "hlo/ir/devices.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/values.h"
#include "hlo/shape/layout.h"

namespace hlo::internal::proto {

template <typename Pointer>
struct Member {
  uint32_t number;
  Pointer member;
};

template <typename Pointer>
constexpr Member<Pointer> At(uint32_t number, Pointer member) {
  return {number, member};
}

template <typename... Members>
struct Record {
  constexpr explicit Record(const char* type, Members... members)
      : type(type), members(members...) {}

  const char* type;  // Its name in XLA's schema.
  std::tuple<Members...> members;
};

template <typename T>
inline constexpr std::nullptr_t kRecord = nullptr;

template <typename T>
concept RecordType = !std::is_null_pointer_v<decltype(kRecord<T>)>;

// In the arguments, `T` is the struct.
#define HLO_PROTO_RECORD(Struct, ...)          \
  template <>                                  \
  inline constexpr auto kRecord<Struct> = [] { \
    using T = Struct;                          \
    return Record(__VA_ARGS__);                \
  }()

using Statistic = std::pair<std::string, double>;

HLO_PROTO_RECORD(Tile, "TileProto", At(1, &T::dimensions));
HLO_PROTO_RECORD(SplitConfig, "SplitConfigProto", At(1, &T::dimension),
                 At(2, &T::split_indices));

HLO_PROTO_RECORD(WindowDimension, "WindowDimension", At(1, &T::size),
                 At(2, &T::stride), At(3, &T::padding_low),
                 At(4, &T::padding_high), At(5, &T::window_dilation),
                 At(6, &T::base_dilation), At(7, &T::is_reversed));
HLO_PROTO_RECORD(PaddingDimension, "PaddingConfigDimension", At(1, &T::low),
                 At(2, &T::high), At(3, &T::interior));
HLO_PROTO_RECORD(SliceRange, "SliceDimensions", At(1, &T::start),
                 At(2, &T::limit), At(3, &T::stride));
HLO_PROTO_RECORD(DimensionLabels, "ConvolutionDimensionNumbers",
                 At(3, &T::kernel_input_feature),
                 At(4, &T::kernel_output_feature), At(6, &T::kernel_spatial),
                 At(7, &T::input_batch), At(8, &T::input_feature),
                 At(9, &T::output_batch), At(10, &T::output_feature),
                 At(11, &T::input_spatial), At(12, &T::output_spatial));
HLO_PROTO_RECORD(SparsityConfig::Operand, "TensorSparsityConfig",
                 At(1, &T::nonzero_count), At(2, &T::block_size),
                 At(3, &T::dimension), At(4, &T::stride));
HLO_PROTO_RECORD(SparsityConfig, "SparsityConfig", At(1, &T::lhs),
                 At(2, &T::rhs));

HLO_PROTO_RECORD(Statistic, "Statistic", At(1, &T::first), At(2, &T::second));
HLO_PROTO_RECORD(Statistics, "StatisticsViz", At(1, &T::visualizing_index),
                 At(2, &T::values));
HLO_PROTO_RECORD(Alias, "OutputOperandAliasing", At(1, &T::output_index),
                 At(2, &T::operand), At(3, &T::operand_index));
HLO_PROTO_RECORD(BufferDonor, "BufferDonorEntryProto", At(1, &T::parameter),
                 At(2, &T::index));
HLO_PROTO_RECORD(OriginalArray, "OriginalArrayProto", At(1, &T::instruction),
                 At(2, &T::index));

HLO_PROTO_RECORD(Mesh::Axis, "MeshAxis", At(1, &T::name), At(2, &T::size));
HLO_PROTO_RECORD(AxisRef::SubAxis, "SubAxis", At(1, &T::pre_size),
                 At(2, &T::size));

HLO_PROTO_RECORD(StackFrameTables::Location, "FileLocation",
                 At(1, &T::file_name_id), At(2, &T::function_name_id),
                 At(3, &T::line), At(4, &T::column), At(5, &T::end_line),
                 At(6, &T::end_column));
HLO_PROTO_RECORD(StackFrameTables::Frame, "StackFrame",
                 At(1, &T::file_location_id), At(2, &T::parent_frame_id));
HLO_PROTO_RECORD(StackFrameTables, "StackFrameIndexProto",
                 At(1, &T::file_names), At(2, &T::function_names),
                 At(3, &T::file_locations), At(4, &T::stack_frames));

#undef HLO_PROTO_RECORD

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_RECORDS_H_
