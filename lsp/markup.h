// The text of a hover, in Markdown or plain. What comes from a module is only
// ever put in code blocks and spans, which it cannot end, so it stays text.

#ifndef HLO_LSP_MARKUP_H_
#define HLO_LSP_MARKUP_H_

#include <optional>
#include <string>
#include <string_view>

#include "hlo/ide/in_words/in_words.h"

namespace hlo::lsp {

class Markup {
 public:
  explicit Markup(bool is_markdown) : is_markdown_(is_markdown) {}

  // Each adds nothing if it is given nothing. Long lines are clipped.
  void AddCode(std::string_view language, std::string_view lines);
  void AddTable(const internal::Facts& facts);
  // An item of a list. `target` must be percent-encoded.
  void AddLink(std::string_view label, const std::optional<std::string>& target,
               std::string_view remark);

  const std::string& text() const { return text_; }

 private:
  std::string Span(std::string_view code) const;

  const bool is_markdown_;
  std::string text_;
};

}  // namespace hlo::lsp

#endif  // HLO_LSP_MARKUP_H_
