#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/ide/highlight.h"

namespace hlo::internal {
namespace {

// By TokenRole. The terminal's own palette suits its background, and red is
// left to errors and to what a diff removes.
constexpr std::string_view kAnsiStyles[] = {
    "", "2", "1;35", "1;34", "36", "", "1;33", "34", "33", "35", "32"};
static_assert(std::size(kAnsiStyles) ==
              static_cast<size_t>(TokenRole::kString) + 1);

void AppendStyled(std::string_view text, std::string_view style,
                  std::string& out) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size());
    if (style.empty()) {
      out += EscapeForTerminal(line);
    } else {
      Append(&out, "\x1B[", style, "m", EscapeForTerminal(line), "\x1B[0m");
    }
    if (text.empty()) return;
    out += '\n';
    text.remove_prefix(1);
  }
}

}  // namespace

std::string HighlightForTerminal(std::string_view text) {
  std::string out;
  size_t done = 0;
  // Text that is too large for a Source stays plain.
  const Source source = Source::FromText(text).value_or(Source());
  const auto size = static_cast<uint32_t>(source.text().size());
  ForEachToken(source, {0, size}, [&](const RoledToken& token) {
    const std::string_view style = kAnsiStyles[static_cast<size_t>(token.role)];
    if (style.empty()) return;
    AppendStyled(text.substr(done, token.range.begin - done), "", out);
    AppendStyled(token.text, style, out);
    done = token.range.end;
  });
  AppendStyled(text.substr(done), "", out);
  return out;
}

}  // namespace hlo::internal
