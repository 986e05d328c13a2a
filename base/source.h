// The text of a file, and places in it.

#ifndef HLO_BASE_SOURCE_H_
#define HLO_BASE_SOURCE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/base/attributes.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"

namespace hlo {

// A range of bytes in a Source. `end` is exclusive.
struct SourceRange {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool operator==(const SourceRange&) const = default;
};

// A line and a column, which both count from 1. A column is a character, not a
// byte.
struct SourcePosition {
  uint32_t line = 0;
  uint32_t column = 0;

  bool operator==(const SourcePosition&) const = default;
};

class Source;

namespace internal {
// Returns the unused end of the text's buffer, which lasts as long as the text.
// Only the first call gets it; later ones get an empty span.
absl::Span<char> TakeSpareBytes(const Source& source);
// Returns a copy of `source`, whose bytes `edit` has overwritten.
Source EditedCopy(const Source& source, absl::FunctionRef<void(char*)> edit);
}  // namespace internal

// A named, immutable text. Copies share it, and all access is thread-safe.
class Source {
 public:
  // The largest text, in bytes: just under 4 GiB.
  static constexpr size_t kMaxSize = (size_t{1} << 32) - 4096;
  // This many zero bytes follow the text, for scanners that read whole blocks.
  static constexpr size_t kPadding = 64;

  // Makes a source with no text and no name.
  Source() = default;

  // Each copies the text, and gives OutOfRange if it exceeds kMaxSize.
  static absl::StatusOr<Source> FromText(std::string_view text,
                                         std::string name = "<input>");
  // So many `jobs` read a large file, and 0 is one for each core.
  static absl::StatusOr<Source> FromFile(const std::string& path,
                                         size_t jobs = 1);
  static absl::StatusOr<Source> FromStandardInput();
  // Reads a file that was just opened, or a pipe, and leaves it open.
  static absl::StatusOr<Source> FromDescriptor(int descriptor, std::string name,
                                               size_t jobs = 1);

  std::string_view name() const ABSL_ATTRIBUTE_LIFETIME_BOUND;
  std::string_view text() const ABSL_ATTRIBUTE_LIFETIME_BOUND;

  // These turn an offset into a line or a position. The first call indexes the
  // lines. An offset past the end counts as the end.
  uint32_t LineNumberAt(uint32_t offset) const;
  SourcePosition PositionAt(uint32_t offset) const;
  // Returns the line around `offset`, without its line break.
  SourceRange LineAt(uint32_t offset) const;

 private:
  friend absl::Span<char> internal::TakeSpareBytes(const Source& source);
  friend Source internal::EditedCopy(const Source& source,
                                     absl::FunctionRef<void(char*)> edit);
  struct Contents;

  std::shared_ptr<const Contents> contents_;
};

}  // namespace hlo

#endif  // HLO_BASE_SOURCE_H_
