// A config is JSON, the looser JSON that protobuf reads, or a dictionary of
// MLIR's. They share brackets, commas and strings, which is all that is read
// here. Each piece that stays has passed IsXlaText(), so a config that is split
// in the wrong places loses more, and lets no word through.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "hlo/base/strings.h"
#include "hlo/passes/anonymize/internal/free_text.h"
#include "hlo/passes/anonymize/internal/vocabulary.h"

namespace hlo::internal {
namespace {

// Each level reads its text once more. XLA's own configs nest about six deep.
constexpr int kDeepestPruned = 16;

// Splits `list` at the commas that are in no string or bracket.
std::vector<std::string_view> ItemsOf(std::string_view list) {
  std::vector<std::string_view> items;
  size_t start = 0;
  int64_t depth = 0;
  bool is_in_string = false;
  for (size_t i = 0; i < list.size(); ++i) {
    const char c = list[i];
    if (c == '\\') ++i;
    if (c == '"') is_in_string = !is_in_string;
    if (is_in_string) continue;
    const bool is_arrow = c == '>' && i > 0 && list[i - 1] == '-';
    depth += c == '{' || c == '[' || c == '(' || c == '<';
    depth -= c == '}' || c == ']' || c == ')' || (c == '>' && !is_arrow);
    if (c != ',' || depth != 0) continue;
    items.push_back(list.substr(start, i - start));
    start = i + 1;
  }
  items.push_back(list.substr(start));
  return items;
}

std::optional<std::string> Pruned(std::string_view value, int depth);

std::optional<std::string> PrunedEntry(std::string_view entry, int depth) {
  if (IsXlaText(entry)) return std::string(entry);
  const size_t separator = entry.find_first_of(":=");
  if (separator == std::string_view::npos) return std::nullopt;
  const std::string_view key = entry.substr(0, separator + 1);
  if (!IsXlaText(key)) return std::nullopt;
  const auto value = Pruned(entry.substr(key.size()), depth);
  return value ? std::optional(Cat(key, *value)) : std::nullopt;
}

// Absent if nothing of it can stay.
std::optional<std::string> Pruned(std::string_view value, int depth) {
  if (IsXlaText(value)) return std::string(value);
  value = ToStd(absl::StripAsciiWhitespace(ToAbsl(value)));
  const bool is_list = value.starts_with('[') && value.ends_with(']');
  const bool is_dictionary = value.starts_with('{') && value.ends_with('}');
  if ((!is_list && !is_dictionary) || depth == kDeepestPruned)
    return std::nullopt;
  std::vector<std::string> kept;
  for (const auto item : ItemsOf(value.substr(1, value.size() - 2))) {
    // One by one, the numbers of a long list would each pass.
    if (is_list && item.find('{') == std::string_view::npos)
      return std::nullopt;
    const std::optional<std::string> rest =
        is_list ? Pruned(item, depth + 1) : PrunedEntry(item, depth + 1);
    // The other items of a list would move up, and mean something else.
    if (!rest && is_list) return std::nullopt;
    if (rest) kept.push_back(*rest);
  }
  return Cat(value.front(),
             absl::StripLeadingAsciiWhitespace(absl::StrJoin(kept, ",")),
             value.back());
}

}  // namespace

std::string WithoutUserEntries(std::string_view config) {
  // XLA names each number that it writes, so bare ones are the user's data.
  const size_t first = config.find_first_not_of("{}[\" \t\r\n");
  if (first != std::string_view::npos && !absl::ascii_isalpha(config[first]) &&
      config[first] != '_') {
    return "";
  }
  return Pruned(config, 0).value_or("");
}

bool IsPackedDescriptor(std::string_view config) {
  constexpr size_t kMostBytes = 64;
  if (config.size() > kMostBytes || config.size() % 4 != 0) return false;
  // The two high bytes of a small integer hold no letter, as those of text do.
  for (size_t i = 0; i < config.size(); i += 4) {
    if (static_cast<uint8_t>(config[i + 2]) >= ' ' || config[i + 3] != '\0')
      return false;
  }
  return true;
}

}  // namespace hlo::internal
