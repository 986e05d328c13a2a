// The fields in the rows of the stack-frame tables, in print order.

#ifndef HLO_IR_INTERNAL_STACK_FRAME_FIELDS_H_
#define HLO_IR_INTERNAL_STACK_FRAME_FIELDS_H_

#include <cstdint>
#include <string_view>

#include "hlo/ir/metadata.h"

namespace hlo::internal {

template <typename Row>
struct RowField {
  std::string_view key;  // With its `=`.
  int32_t Row::* member;
  // The text holds the member plus this.
  int32_t offset = 0;
};

inline constexpr RowField<StackFrameTables::Location> kLocationFields[] = {
    {"file_name_id=", &StackFrameTables::Location::file_name_id},
    {"function_name_id=", &StackFrameTables::Location::function_name_id},
    {"line=", &StackFrameTables::Location::line},
    {"end_line=", &StackFrameTables::Location::end_line},
    {"column=", &StackFrameTables::Location::column},
    {"end_column=", &StackFrameTables::Location::end_column},
};

inline constexpr RowField<StackFrameTables::Frame> kFrameFields[] = {
    {"file_location_id=", &StackFrameTables::Frame::file_location_id},
    {"parent_frame_id=", &StackFrameTables::Frame::parent_frame_id, 1},
};

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_STACK_FRAME_FIELDS_H_
