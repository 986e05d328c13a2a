// An open file, and what is known of it.

#ifndef HLO_LSP_DOCUMENT_H_
#define HLO_LSP_DOCUMENT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/json_writer.h"
#include "hlo/base/source.h"
#include "hlo/ide/checking.h"
#include "hlo/lsp/text.h"
#include "hlo/lsp/value.h"

namespace hlo::lsp {

class Document {
 public:
  Document(std::string uri, Encoding encoding)
      : uri_(std::move(uri)), text_(encoding) {}

  const std::string& uri() const { return uri_; }
  const Text& text() const { return text_; }
  std::optional<int64_t> version() const { return version_; }
  void set_version(std::optional<int64_t> version) { version_ = version; }

  // `change` has a `text`, and a `range` unless that replaces all.
  absl::Status Apply(const Value& change);

  bool is_checked() const { return analysis_.has_value(); }
  void Check(bool strict);
  // It must be checked.
  internal::CheckedText& analysis() { return *analysis_; }

  // Between the protocol's positions and offsets.
  absl::StatusOr<uint32_t> ReadPosition(const Value& position) const;
  absl::StatusOr<SourceRange> ReadRange(const Value& range) const;
  void WriteRange(SourceRange range, internal::JsonWriter& json) const;
  void WriteLocation(SourceRange range, internal::JsonWriter& json) const;

 private:
  std::string uri_;
  Text text_;
  std::optional<int64_t> version_;
  std::optional<internal::CheckedText> analysis_;
};

void WritePosition(Position position, internal::JsonWriter& json);
void WriteRange(Position start, Position end, internal::JsonWriter& json);

}  // namespace hlo::lsp

#endif  // HLO_LSP_DOCUMENT_H_
