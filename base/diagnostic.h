// Errors and warnings about a text.

#ifndef HLO_BASE_DIAGNOSTIC_H_
#define HLO_BASE_DIAGNOSTIC_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/base/source.h"

namespace hlo {

// docs/diagnostics.md explains each. Names are stable; numbers are not.
enum class DiagnosticCode : uint8_t {
#define HLO_DIAGNOSTIC(enumerator, spelling) enumerator,
#include "hlo/base/diagnostic_codes.def"
#undef HLO_DIAGNOSTIC
};

// Returns the name that users see, such as "undefined-name".
std::string_view DiagnosticCodeName(DiagnosticCode code);
absl::Span<const DiagnosticCode> AllDiagnosticCodes();

enum class Severity : uint8_t { kError, kWarning };

// Says to put `text` in place of a range of the source.
struct TextEdit {
  SourceRange range;
  std::string text;
};

struct Diagnostic {
  // A note points at another place that is involved.
  struct Note {
    std::optional<SourceRange> range;
    std::string message;
  };

  DiagnosticCode code = DiagnosticCode::kSyntax;
  Severity severity = Severity::kError;
  Source source;
  // It is absent in a proto, and for something that an edit made.
  std::optional<SourceRange> range;
  std::string message;
  std::vector<Note> notes;
  // These name what it is about. Both are empty for the header or the file, and
  // the instruction is for a computation as a whole.
  std::string computation;
  std::string instruction;
  // Each is an edit that would mend it on its own.
  std::vector<TextEdit> fixes;
  // Whether the module lacks what the text says here, so that printing it would
  // lose that.
  bool drops_text = false;

  // Returns it as a compiler prints it: `FILE:LINE:COLUMN: error: ...`, the
  // line with the range underlined, and the notes. Long lines are clipped and
  // control characters escaped. `color` adds ANSI colours.
  std::string ToString(bool color = false) const;

  // Returns one JSON object on one line; docs/diagnostics.md lists its keys.
  std::string ToJson() const;
};

// A diagnostic that has its text ready, and so keeps no file in memory.
struct RenderedDiagnostic {
  explicit RenderedDiagnostic(const Diagnostic& original);

  // Its source has a name and no text.
  Diagnostic diagnostic;
  // This is where its range begins.
  std::optional<SourcePosition> position;
  std::string text;
};

class Diagnostics {
 public:
  using value_type = Diagnostic;
  using const_iterator = std::vector<Diagnostic>::const_iterator;

  // Whether there is no error. There may be warnings.
  bool ok() const { return error_count_ == 0; }
  size_t error_count() const { return error_count_; }

  bool empty() const { return diagnostics_.empty(); }
  size_t size() const { return diagnostics_.size(); }
  const Diagnostic& operator[](size_t i) const ABSL_ATTRIBUTE_LIFETIME_BOUND {
    return diagnostics_[i];
  }
  const_iterator begin() const ABSL_ATTRIBUTE_LIFETIME_BOUND {
    return diagnostics_.begin();
  }
  const_iterator end() const ABSL_ATTRIBUTE_LIFETIME_BOUND {
    return diagnostics_.end();
  }

  void Add(Diagnostic diagnostic);

  std::string ToString(bool color = false) const;
  // Returns OK, or InvalidArgument with the text of every error.
  absl::Status ToStatus() const;

 private:
  std::vector<Diagnostic> diagnostics_;
  size_t error_count_ = 0;
};

}  // namespace hlo

#endif  // HLO_BASE_DIAGNOSTIC_H_
