// A pattern is plain text with `{{regular expressions}}` and `[[variables]]`.

#include "hlo/ide/check_lines/check_lines.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ide/check_lines/internal/directives.h"
#include "hlo/ide/check_lines/internal/printed_names.h"
#include "hlo/ide/symbols.h"
#include "hlo/ir/internal/async_sugar.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/references.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/printer/internal/unique_names.h"

namespace hlo::internal {
namespace {

bool IsInName(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-';
}

bool IsOpcode(std::string_view word) {
  return OpcodeFromName(word) || FindAsyncSugar(word);
}

std::string AsRegex(std::string_view name) {
  return absl::StrReplaceAll(ToAbsl(name), {{".", "\\."}});
}

// Whether `text` ends inside the value of an attribute that names callees.
bool EndsAtCallee(std::string_view text) {
  constexpr size_t kLongestLookBack = 4096;
  text.remove_prefix(text.size() - std::min(text.size(), kLongestLookBack));
  const size_t equals = text.find_last_of("=(}");
  if (equals == text.npos || text[equals] != '=') return false;
  const std::string_view value = text.substr(equals + 1);
  if (!value.starts_with('{') && value != "" && value != "%") return false;
  return std::ranges::any_of(AllAttributeIds(), [&](AttributeId id) {
    return NamesCallees(id) &&
           text.substr(0, equals).ends_with(AttributeName(id));
  });
}

// Without its `%`, a word may also be an opcode, a key, a type or a value.
bool StandsAsName(std::string_view before, std::string_view word,
                  std::string_view after) {
  if (before.ends_with('%')) return true;
  if (after.starts_with('(') || after.starts_with('=') ||
      (after.starts_with('[') && !after.starts_with("[[")) ||
      before.ends_with("HloModule ")) {
    return false;
  }
  if (before.ends_with('=')) return EndsAtCallee(before);
  return !IsOpcode(word) || after.starts_with(" =") || after.starts_with(',') ||
         after.starts_with(')') || after.starts_with(" {") ||
         after.starts_with(" (") || before.ends_with("ROOT ");
}

// Whether a regular expression can match no more than the rest of a name.
bool IsOpenNumber(std::string_view regex) {
  bool is_in_class = false;
  return std::ranges::all_of(regex, [&](char c) {
    if (c == '[' || c == ']') is_in_class = c == '[';
    return is_in_class || absl::ascii_isdigit(c) ||
           std::string_view("]\\.*+?(){},").find(c) != std::string_view::npos;
  });
}

class PatternRewriter {
 public:
  PatternRewriter(std::string_view text, const Directive& directive,
                  const PrintedNames& names, std::optional<Computation> scope)
      : label_(text.substr(0, directive.label_size)),
        rest_(text.substr(directive.label_size)),
        is_literal_(directive.is_literal),
        names_(names),
        scope_(scope),
        is_in_doubt_(label_.ends_with("-NOT:") &&
                     rest_.find(names.after()) != rest_.npos) {}

  // Whether the pattern may now match otherwise than it did.
  bool is_in_doubt() const { return is_in_doubt_; }

  // Returns the whole directive.
  std::string Rewrite() {
    while (!rest_.empty()) {
      if (!is_literal_ && rest_.starts_with("{{")) {
        RewriteRegex(rest_.find("}}"));
      } else if (!is_literal_ && rest_.starts_with("[[")) {
        RewriteVariable();
      } else if (IsInName(rest_[0]) && !is_in_string_) {
        RewriteWord();
      } else {
        is_in_string_ ^= rest_[0] == '"';
        Copy(1);
      }
    }
    return Cat(label_, done_);
  }

 private:
  std::string_view Take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  void Copy(size_t size) { done_ += Take(size); }

  // `word` has just been taken.
  std::optional<std::string_view> Renamed(std::string_view word) const {
    const bool starts_computation =
        rest_.starts_with(" (") ||
        (rest_.starts_with(" {") && !rest_.starts_with(" {{"));
    return names_.Renamed(
        word,
        {scope_, starts_computation || EndsAtCallee(done_) ||
                     done_.ends_with("ENTRY ") || done_.ends_with("ENTRY %")});
  }

  bool IsStem(std::string_view word) const {
    if (word.ends_with('.')) word.remove_suffix(1);
    return word == StemOf(names_.before());
  }

  // A regular expression for `old` or the new name. It keeps a test passing
  // where it is not certain that the renamed part was meant.
  std::string Either(std::string_view old) const {
    return Cat("(", old, "|", AsRegex(names_.after()), ")");
  }

  void RewriteWord() {
    const std::string_view word =
        Take(std::ranges::find_if_not(rest_, IsInName) - rest_.begin());
    const bool is_name = StandsAsName(done_, word, rest_);
    const std::optional<std::string_view> renamed =
        is_name ? Renamed(word) : std::nullopt;
    const bool is_open =
        rest_.starts_with("{{") ||
        (rest_.empty() && !renamed &&
         (is_name || label_.ends_with("-SAME:") || done_.ends_with('(')));
    if (!is_literal_ && IsStem(word) && is_open) return RewriteStem(word);
    is_in_doubt_ |= IsStem(word) && rest_.starts_with("[[");
    done_ += renamed.value_or(word);
  }

  // As in `%add{{.*}}`, which leaves the number open. Where another instruction
  // could be meant, even one that a pass makes, the pattern gets to match both.
  void RewriteStem(std::string_view word) {
    const std::string_view number =
        rest_.empty() ? "" : rest_.substr(2, rest_.find("}}") - 2);
    const std::string_view next =
        rest_.substr(std::min(number.size() + 4, rest_.size()));
    if (!IsOpenNumber(number) || (!next.empty() && IsInName(next[0]))) {
      is_in_doubt_ = true;
      done_ += word;
      return;
    }
    const bool may_be_empty =
        number.empty() || number.ends_with('*') || number.ends_with('?');
    if (!may_be_empty && names_.before() == word) {
      done_ += number.starts_with("\\.") ? word : names_.after();
      return;
    }
    if (!may_be_empty) Take(number.size() + 4);
    const bool is_certain =
        done_.ends_with('%') && !names_.shares_stem() &&
        (names_.before() == word || !IsOpcode(StemOf(names_.before())));
    done_ +=
        is_certain
            ? names_.after()
            : Cat("{{", Either(Cat(AsRegex(word), may_be_empty ? "" : number)),
                  "}}");
  }

  // `[[NAME]]` or `[[NAME:regex]]`. The variable's own name always stays.
  void RewriteVariable() {
    const size_t end = rest_.find("]]");
    const size_t colon = rest_.substr(0, end).find(':');
    if (colon == rest_.npos) return Copy(end);
    follows_percent_ = done_.ends_with('%');
    Copy(colon + 1);
    RewriteRegex(rest_.find("]]"));
    follows_percent_ = false;
  }

  void RewriteRegex(size_t size) {
    const size_t left = rest_.size() - std::min(size, rest_.size());
    while (rest_.size() > left) {
      if (rest_[0] == '[') {
        const std::string_view regex = rest_.substr(0, rest_.size() - left);
        Copy(std::min(regex.find(']'), regex.size()));
      } else if (const size_t word = SizeOfNameInRegex(); word > 0) {
        RewriteWordInRegex(Take(word));
      } else {
        Copy(rest_[0] == '\\' ? 2 : 1);
      }
    }
  }

  // A dot, escaped or not, is part of a name only if more of the name follows.
  size_t SizeOfNameInRegex() const {
    const auto is_plain = [&](size_t i) {
      return i < rest_.size() && rest_[i] != '.' && IsInName(rest_[i]);
    };
    for (size_t size = 0;; ++size) {
      const size_t dot = rest_.substr(size).starts_with("\\.") ? 2
                         : rest_.substr(size).starts_with('.') ? 1
                                                               : 0;
      if (!is_plain(size + dot) || (size == 0 && dot > 0)) return size;
      size += dot;
    }
  }

  void RewriteWordInRegex(std::string_view written) {
    const std::string word =
        absl::StrReplaceAll(ToAbsl(written), {{"\\.", "."}});
    // A class or a wildcard after it may stand for more of a name.
    const bool is_open = rest_.find_first_of("[.(\\") == 0 &&
                         !rest_.starts_with("\\(") && IsStem(word);
    if (is_open && !is_in_string_) {
      const bool is_whole =
          word == names_.before() && !rest_.starts_with("\\.");
      is_in_doubt_ |= !is_whole;
      done_ += is_whole ? Either(written) : std::string(written);
      return;
    }
    const bool is_name = !is_in_string_ && !rest_.starts_with("\\.") &&
                         (follows_percent_ || StandsAsName(done_, word, rest_));
    const std::string_view renamed =
        is_name ? Renamed(word).value_or(word) : std::string_view(word);
    done_ += renamed == word ? std::string(written) : AsRegex(renamed);
  }

  const std::string_view label_;
  std::string_view rest_;
  const bool is_literal_;
  const PrintedNames& names_;
  const std::optional<Computation> scope_;
  bool is_in_doubt_;
  bool is_in_string_ = false;
  bool follows_percent_ = false;  // Of a variable, as in `%[[V:name]]`.
  std::string done_;
};

const ModuleData& ModuleOf(NamedPart part) {
  const auto* instruction = std::get_if<Instruction>(&part);
  return *Access::Record(instruction ? instruction->parent()
                                     : *std::get_if<Computation>(&part))
              .module;
}

}  // namespace

CheckLines CheckLinesAfterRenaming(absl::Span<const SourceMap> maps,
                                   NamedPart part, std::string_view name) {
  const ModuleData& module = ModuleOf(part);
  const SourceMap* map = std::ranges::find_if(maps, [&](const SourceMap& each) {
    return SourceMapData::Of(each).module == &module;
  });
  const std::vector<Directive> directives =
      FindDirectives(maps, map - maps.begin());
  if (directives.empty()) return {};
  const PrintedNames names(*module.owner, part, name);
  CheckLines lines;
  for (const Directive& directive : directives) {
    const SourceRange range = directive.range;
    const std::string_view text =
        map->source().text().substr(range.begin, range.end - range.begin);
    const SourceNode* around = OuterComputation(map->At(range.begin));
    PatternRewriter rewriter(text, directive, names,
                             around ? around->computation() : std::nullopt);
    std::string rewritten = rewriter.Rewrite();
    if (rewritten != text) lines.edits.push_back({range, std::move(rewritten)});
    if (rewriter.is_in_doubt()) lines.doubts.push_back(range);
  }
  return lines;
}

}  // namespace hlo::internal
