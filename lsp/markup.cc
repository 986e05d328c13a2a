#include "hlo/lsp/markup.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_split.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/ide/in_words/in_words.h"

namespace hlo::lsp {
namespace {

using internal::Append;
using internal::Cat;

constexpr size_t kMostHoverColumns = 400;
constexpr size_t kMostHoverLines = 40;

// One line, with no control characters.
std::string Harmless(std::string_view text) {
  if (text.size() <= kMostHoverColumns)
    return internal::EscapeForTerminal(text);
  size_t size = kMostHoverColumns;
  while (size > 0 && (text[size] & 0xC0) == 0x80) --size;
  return internal::EscapeForTerminal(text.substr(0, size)) + "...";
}

// More backticks than any run in `code`.
std::string FenceFor(std::string_view code, size_t least) {
  std::string fence(least, '`');
  while (code.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

}  // namespace

void Markup::AddCode(std::string_view language, std::string_view lines) {
  std::string code;
  size_t count = 0;
  for (const auto line :
       absl::StrSplit(internal::ToAbsl(lines), '\n', absl::SkipEmpty())) {
    if (++count <= kMostHoverLines)
      Append(&code, Harmless(internal::ToStd(line)), "\n");
  }
  if (count == 0) return;
  if (count > kMostHoverLines)
    Append(&code, "and ", count - kMostHoverLines, " more\n");
  const std::string fence = FenceFor(code, 3);
  text_ += is_markdown_ ? Cat(fence, language, "\n", code, fence, "\n")
                        : Cat(code, "\n");
}

void Markup::AddTable(const internal::Facts& facts) {
  size_t width = 0;
  for (const internal::Fact& fact : facts)
    width = std::max(width, fact.label.size());
  std::string lines;
  for (const auto& [label, text] : facts) {
    Append(&lines, label, std::string(width + 2 - label.size(), ' '),
           Harmless(text), "\n");
  }
  AddCode("text", lines);
}

void Markup::AddLink(std::string_view label,
                     const std::optional<std::string>& target,
                     std::string_view remark) {
  Append(&text_, "- ",
         is_markdown_ && target ? Cat("[", Span(label), "](", *target, ")")
                                : Span(label),
         remark.empty() ? "" : Cat(" in ", Span(remark)), "\n");
}

std::string Markup::Span(std::string_view code) const {
  const std::string line = Harmless(code);
  const std::string fence = is_markdown_ ? FenceFor(line, 1) : "";
  const char* space = fence.size() > 1 ? " " : "";
  return Cat(fence, space, line, space, fence);
}

}  // namespace hlo::lsp
