// Where an instruction came from in the user's program.

#ifndef HLO_IR_METADATA_H_
#define HLO_IR_METADATA_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hlo {

// The contents of `metadata={...}`. A field that is zero or empty was not
// written.
struct Metadata {
  std::string op_type;
  std::string op_name;
  std::string source_file;
  int32_t source_line = 0;
  int32_t source_end_line = 0;
  int32_t source_column = 0;
  int32_t source_end_column = 0;
  std::vector<int64_t> profile_type;
  std::string deduplicated_name;
  std::string scheduling_name;
  int32_t stack_frame_id = 0;
  std::optional<std::string> metadata_payload;
  // Fields of another dialect, each as written: `name=value`.
  std::vector<std::string> unknown_fields;

  bool operator==(const Metadata&) const = default;
};

// The four tables after a module's header. An id is a position in its table,
// counted from 1.
struct StackFrameTables {
  struct Location {
    int32_t file_name_id = 0;
    int32_t function_name_id = 0;
    int32_t line = 0;
    int32_t end_line = 0;
    int32_t column = 0;
    int32_t end_column = 0;

    bool operator==(const Location&) const = default;
  };

  struct Frame {
    int32_t file_location_id = 0;
    // The id of the calling frame, or 0. The text holds this number plus one.
    int32_t parent_frame_id = 0;

    bool operator==(const Frame&) const = default;
  };

  std::vector<std::string> file_names;
  std::vector<std::string> function_names;
  std::vector<Location> file_locations;
  std::vector<Frame> stack_frames;

  bool operator==(const StackFrameTables&) const = default;
};

// A frame with its ids looked up. The strings belong to the module.
struct StackFrame {
  std::string_view file;
  std::string_view function;
  int32_t line = 0;
  int32_t end_line = 0;
  int32_t column = 0;
  int32_t end_column = 0;

  bool operator==(const StackFrame&) const = default;
};

}  // namespace hlo

#endif  // HLO_IR_METADATA_H_
