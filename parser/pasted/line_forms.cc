#include "hlo/parser/pasted/line_forms.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "hlo/base/suggestion.h"

namespace hlo::internal {
namespace {

constexpr std::string_view kWideSpaces[] = {"\xC2\xA0", "\xEF\xBB\xBF"};

bool IsLineSpace(char c) { return c == ' ' || c == '\t' || c == '\r'; }

// The size of the run of characters that a wildcard stands for.
size_t WildcardRun(char wildcard, std::string_view text) {
  const auto matches = [wildcard](char c) {
    switch (wildcard) {
      case '9':
        return absl::ascii_isdigit(c);
      case 'n':
        return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-' ||
               c == '%';
      case 'w':
        return absl::ascii_isalnum(c) || c == '_' || c == '-';
      default:
        return c != ' ' && c != ':';
    }
  };
  return std::ranges::find_if_not(text, matches) - text.begin();
}

bool ResemblesHeaderKeyword(std::string_view word) {
  Suggestion suggestion(word);
  suggestion.Consider(kHeaderKeyword);
  return word.starts_with(kHeaderKeyword) || !suggestion.meant().empty();
}

// Titles such as `HloModule after fusion:` end in a colon.
bool CouldBeDamagedHeader(std::string_view word, std::string_view line) {
  if (!ResemblesHeaderKeyword(word)) return false;
  return !line.ends_with(':') || line.find('=') != std::string_view::npos;
}

bool CouldBePartOfModule(std::string_view word, std::string_view line) {
  if (word == "ROOT" || word == "FileNames" || word.starts_with('%') ||
      std::ranges::count(line, '{') != std::ranges::count(line, '}')) {
    return true;
  }
  const bool has_open_signature =
      LineStartsLike(line, {"n (", "n n ("}) &&
      std::ranges::count(line, '(') > std::ranges::count(line, ')');
  const bool is_attribute = !word.empty() && absl::ascii_islower(word[0]) &&
                            LineStartsLike(line, {"w="});
  return has_open_signature || is_attribute ||
         CouldBeDamagedHeader(word, line) ||
         LineStartsLike(line, {"{",
                               "}",
                               ",",
                               "->",
                               "n , w=",
                               "n {",
                               "n n {$",
                               "n n { n =",
                               "n n { n n =",
                               "n ( n : w[",
                               "n ( n : (",
                               "n ( ) ->",
                               "n n ( n : w[",
                               "n n ( n : (",
                               "n n ( ) ->",
                               "n = w(",
                               "n n = w(",
                               "n = (",
                               "n =$",
                               "= w[",
                               "n w[ ]",
                               "n w[9,",
                               "w[ ]",
                               "w[9] w(",
                               "w[9,",
                               "w[9]{"});
}

// A word like `Thanks`, which no printer would give to a computation.
bool IsCapitalizedWord(std::string_view word) {
  if (!absl::ascii_isupper(word[0]) || kHeaderKeyword.starts_with(word)) {
    return false;
  }
  if (word.ends_with('.')) word.remove_suffix(1);
  return word.size() > 1 &&
         std::ranges::all_of(word.substr(1), absl::ascii_islower);
}

}  // namespace

std::string_view LineFrom(std::string_view text, size_t start) {
  return text.substr(start, text.find('\n', start) - start);
}

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::string_view SkipLineSpaces(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    while (!text.empty() && IsLineSpace(text[0])) text.remove_prefix(1);
    before = text.size();
    if (text.empty() || absl::ascii_isascii(text[0])) break;
    for (const std::string_view space : kWideSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
    }
  }
  return text;
}

std::string_view TrimLine(std::string_view line) {
  line = SkipLineSpaces(line);
  for (size_t before = 0; before != line.size();) {
    while (!line.empty() && IsLineSpace(line.back())) line.remove_suffix(1);
    before = line.size();
    for (const std::string_view space : kWideSpaces) {
      if (line.ends_with(space)) line.remove_suffix(space.size());
    }
  }
  return line;
}

size_t MatchLineStart(std::string_view line, std::string_view pattern) {
  std::string_view rest = line;
  for (char element : pattern) {
    if (element == ' ') {
      rest = SkipLineSpaces(rest);
    } else if (element == '$') {
      if (!rest.empty()) return 0;
    } else {
      const bool is_wildcard =
          element == '9' || element == 'w' || element == 'n' || element == 'p';
      const size_t size = is_wildcard ? WildcardRun(element, rest)
                                      : (rest.starts_with(element) ? 1 : 0);
      if (size == 0) return 0;
      rest.remove_prefix(size);
    }
  }
  return line.size() - rest.size();
}

bool LineStartsLike(std::string_view line,
                    std::initializer_list<std::string_view> patterns) {
  return std::ranges::any_of(patterns, [line](std::string_view pattern) {
    return MatchLineStart(line, pattern) > 0;
  });
}

bool IsHeaderTail(std::string_view tail) {
  return LineStartsLike(
      tail, {" n $", " n :$", " n ,$", " n , w =", " n n {", " n //", " n /*",
             " n\\", " n ENTRY ", " n n ( n :", " n n ( ) ->"});
}

LineForm FormOfLine(std::string_view line) {
  if (line.empty()) return LineForm::kEmpty;
  if (line.starts_with("//") || line.starts_with("/*")) {
    return LineForm::kComment;
  }
  const std::string_view word = line.substr(0, WildcardRun('n', line));
  if (word == kHeaderKeyword && IsHeaderTail(line.substr(word.size()))) {
    return LineForm::kHeader;
  }
  if (word == "ENTRY" ||
      LineStartsLike(line, {"n = w[", "n n = w[", "n = ( w[", "n n = ( w["})) {
    return LineForm::kHlo;
  }
  if (CouldBePartOfModule(word, line)) return LineForm::kMaybeHlo;
  const bool is_name = word == line && !word.starts_with('-') &&
                       !word.starts_with('.') && !IsCapitalizedWord(word);
  return is_name ? LineForm::kLoneName : LineForm::kProse;
}

}  // namespace hlo::internal
