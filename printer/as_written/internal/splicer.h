// Writes a new text while it moves through an old one.

#ifndef HLO_PRINTER_AS_WRITTEN_INTERNAL_SPLICER_H_
#define HLO_PRINTER_AS_WRITTEN_INTERNAL_SPLICER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {

class Splicer {
 public:
  explicit Splicer(const SourceMap& map);

  // From now on, copying gives `text` for `range`. Ranges come in order.
  void Substitute(SourceRange range, std::string text) {
    substitutions_.emplace_back(range, std::move(text));
  }

  // Each first copies up to the place given, unless that is behind.
  void CopyTo(uint32_t offset);
  void Insert(uint32_t offset, std::string_view text) {
    CopyTo(offset);
    Write(text);
  }
  // Comments in `range` stay, before the new text.
  void Replace(SourceRange range, std::string_view text);
  // Goes on from another place, taking care not to join two words.
  void JumpTo(uint32_t offset);

  // A line break in `text` becomes the file's own.
  void Write(std::string_view text);
  void EndLine() {
    if (!at_line_start()) Write("\n");
  }
  bool at_line_start() const { return out_.empty() || out_.back() == '\n'; }
  bool ends_with_blank_line() const {
    return out_.empty() || out_.ends_with("\n\n") || out_.ends_with("\n\r\n");
  }
  std::string Take() && { return std::move(out_); }

  // Of the old text: what precedes `offset` on its line, if that is only
  // indentation or a log's prefix.
  std::optional<std::string_view> IndentAt(uint32_t offset) const;
  absl::Span<const SourceComment> CommentsIn(SourceRange range) const;

 private:
  const SourceMap& map_;
  const std::string_view old_;
  const bool has_crlf_;
  uint32_t position_;
  std::vector<std::pair<SourceRange, std::string>> substitutions_;
  std::string out_;
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_AS_WRITTEN_INTERNAL_SPLICER_H_
