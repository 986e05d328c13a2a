// The diagnostics of reading one proto, and the place that they name.

#ifndef HLO_IO_PROTO_INTERNAL_DECODER_H_
#define HLO_IO_PROTO_INTERNAL_DECODER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/source.h"
#include "hlo/shape/shape.h"

namespace hlo::internal::proto {

// Only the first error is kept. What decodes may go on after it, with default
// values, so that it need not test every step.
class Decoder {
 public:
  // `file` gives diagnostics their file name, and the proto has `size` bytes.
  explicit Decoder(Source file, size_t size = 0)
      : file_(std::move(file)), room_(kLeastRoom + kMostGrowth * size) {}

  const Source& file() const { return file_; }
  bool ok() const { return diagnostics_.ok(); }

  // Each returns false.
  HLO_COLD bool Fail(DiagnosticCode code, std::string_view message);
  bool FailValue(std::string_view message) {
    return Fail(DiagnosticCode::kMalformedValue, message);
  }

  // A few bytes may refer to a long name or payload, or skip many elements.
  // This says that `bytes` will be made so, and fails if that is out of all
  // proportion to the proto.
  bool Expand(size_t bytes);

  // Once for each message, wherever it applies again.
  HLO_COLD void Warn(DiagnosticCode code, std::string message);
  // Says that a field is not kept, and why: "is unknown".
  HLO_COLD void WarnOfField(std::string_view type, uint32_t number,
                            std::string_view reason);

  Diagnostics TakeDiagnostics() { return std::move(diagnostics_); }

  // What holds the bytes of a module, for it to keep.
  Source proto;
  // The names of what is being read.
  std::optional<std::string_view> computation;
  std::optional<std::string_view> instruction;
  // The module's table of long strings, to which fields refer by index.
  std::vector<std::string_view> payloads;
  // The shapes other than tuples that have been decoded, by their bytes.
  absl::flat_hash_map<std::string, Shape> leaf_shapes;

 private:
  static constexpr size_t kLeastRoom = size_t{64} << 20;
  static constexpr size_t kMostGrowth = 64;

  void Add(DiagnosticCode code, Severity severity, std::string_view message);

  Source file_;
  size_t room_;
  Diagnostics diagnostics_;
  std::set<std::string> warnings_;
};

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_DECODER_H_
