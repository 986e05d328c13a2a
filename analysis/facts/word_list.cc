#include "hlo/analysis/facts/word_list.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "hlo/base/strings.h"

namespace hlo::internal {
namespace {

void ExpandWord(std::string_view word, std::vector<std::string>& words) {
  const size_t open = word.find('{');
  if (open == std::string_view::npos) {
    words.emplace_back(word);
    return;
  }
  const size_t close = word.find('}', open);
  for (const auto choice :
       absl::StrSplit(ToAbsl(word.substr(open + 1, close - open - 1)), ',')) {
    ExpandWord(Cat(word.substr(0, open), choice, word.substr(close + 1)),
               words);
  }
}

}  // namespace

std::vector<std::string> ExpandWords(std::string_view list) {
  std::vector<std::string> words;
  for (const auto word : absl::StrSplit(ToAbsl(list), ' ', absl::SkipEmpty()))
    ExpandWord(ToStd(word), words);
  return words;
}

}  // namespace hlo::internal
