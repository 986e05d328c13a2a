// The table of metadata fields, and the compact form in which an instruction
// holds them.

#ifndef HLO_IR_INTERNAL_METADATA_FIELDS_H_
#define HLO_IR_INTERNAL_METADATA_FIELDS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "hlo/ir/metadata.h"

namespace hlo::internal {

// In print order.
enum class MetadataField : uint8_t {
  kOpType,
  kOpName,
  kSourceFile,
  kSourceLine,
  kSourceEndLine,
  kSourceColumn,
  kSourceEndColumn,
  kProfileType,
  kDeduplicatedName,
  kSchedulingName,
  kStackFrameId,
  kPayload,
  kUnknown,  // Its text is `name=value`. The only field that may repeat.
};

// One of the member pointers is set, and says what kind of field this is.
struct MetadataFieldInfo {
  std::string_view name;
  std::string Metadata::* text = nullptr;
  std::optional<std::string> Metadata::* optional_text = nullptr;
  int32_t Metadata::* number = nullptr;
  std::vector<int64_t> Metadata::* numbers = nullptr;
  // XLA prints a block only if it has such a field.
  bool is_significant = false;
};

// clang-format off
inline constexpr MetadataFieldInfo kMetadataFields[] = {
    {.name = "op_type", .text = &Metadata::op_type, .is_significant = true},
    {.name = "op_name", .text = &Metadata::op_name, .is_significant = true},
    {.name = "source_file", .text = &Metadata::source_file, .is_significant = true},
    {.name = "source_line", .number = &Metadata::source_line},
    {.name = "source_end_line", .number = &Metadata::source_end_line},
    {.name = "source_column", .number = &Metadata::source_column},
    {.name = "source_end_column", .number = &Metadata::source_end_column},
    {.name = "profile_type", .numbers = &Metadata::profile_type},
    {.name = "deduplicated_name", .text = &Metadata::deduplicated_name},
    {.name = "scheduling_name", .text = &Metadata::scheduling_name, .is_significant = true},
    {.name = "stack_frame_id", .number = &Metadata::stack_frame_id, .is_significant = true},
    {.name = "metadata_payload", .optional_text = &Metadata::metadata_payload, .is_significant = true},
    {.is_significant = true},
};
// clang-format on

constexpr const MetadataFieldInfo& InfoOf(MetadataField field) {
  return kMetadataFields[static_cast<size_t>(field)];
}

// One field that is set. It points to its text or list, and does not own it.
class MetadataEntry {
 public:
  MetadataEntry() = default;  // Uninitialised.
  // `is_plain` promises that the text holds nothing that needs an escape.
  MetadataEntry(MetadataField field, std::string_view text,
                bool is_plain = false)
      : data_(text.data()),
        count_(static_cast<uint32_t>(text.size())),
        field_(field),
        is_plain_(is_plain) {}
  MetadataEntry(MetadataField field, int32_t number)
      : data_(nullptr),
        count_(static_cast<uint32_t>(number)),
        field_(field),
        is_plain_(false) {}
  MetadataEntry(MetadataField field, absl::Span<const int64_t> numbers)
      : data_(numbers.data()),
        count_(static_cast<uint32_t>(numbers.size())),
        field_(field),
        is_plain_(false) {}

  MetadataField field() const { return field_; }
  bool is_plain() const { return is_plain_; }
  // Zero or empty, which is the same as not being written.
  bool is_blank() const {
    return count_ == 0 && InfoOf(field_).optional_text == nullptr;
  }

  std::string_view text() const {
    return {static_cast<const char*>(data_), count_};
  }
  int32_t number() const { return static_cast<int32_t>(count_); }
  absl::Span<const int64_t> numbers() const {
    return {static_cast<const int64_t*>(data_), count_};
  }

 private:
  const void* data_;
  uint32_t count_;
  MetadataField field_;
  bool is_plain_;
};

// Sorted by field, with no blank entry.
using MetadataEntries = absl::InlinedVector<MetadataEntry, 8>;

// The entries point into `metadata`.
MetadataEntries ToEntries(const Metadata& metadata);
Metadata FromEntries(absl::Span<const MetadataEntry> entries);

// Null if `field` is not set.
const MetadataEntry* FindEntry(absl::Span<const MetadataEntry> entries,
                               MetadataField field);

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_METADATA_FIELDS_H_
