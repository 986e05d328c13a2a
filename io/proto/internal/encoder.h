// Writes the fields of a proto, and keeps the first thing that it cannot hold.

#ifndef HLO_IO_PROTO_INTERNAL_ENCODER_H_
#define HLO_IO_PROTO_INTERNAL_ENCODER_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"

namespace hlo::internal::proto {

// Every call writes its field, even if the value is zero or empty. A list that
// is empty is the exception.
class Encoder {
 public:
  // Protocol buffers are no larger.
  static constexpr size_t kMaxSize = std::numeric_limits<int32_t>::max();

  void Int(uint32_t number, int64_t value);
  void Float(uint32_t number, float value);
  void Double(uint32_t number, double value);
  void Bytes(uint32_t number, std::string_view bytes);
  // As Bytes(), for a field that a proto's reader holds to be UTF-8.
  void String(uint32_t number, std::string_view text);
  void Ints(uint32_t number, absl::Span<const int64_t> values);
  // What `fill` writes goes inside.
  void Message(uint32_t number, absl::FunctionRef<void()> fill);
  // Fields that were written before.
  void Append(std::string_view fields);

  // `what` completes "a proto cannot hold".
  void Refuse(std::string what);
  // Empty if nothing was refused since the last call.
  std::string TakeRefusal() { return std::exchange(refusal_, {}); }

  std::string& bytes() { return bytes_; }

 private:
  bool HasRoomFor(size_t size);

  std::string bytes_;
  std::string refusal_;
};

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_ENCODER_H_
