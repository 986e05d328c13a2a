#include "hlo/stablehlo/internal/landmarks.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/types/span.h"
#include "hlo/parser/pasted/landmarks.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/parser/pasted/steps.h"
#include "hlo/parser/pasted/working_text.h"
#include "hlo/stablehlo/stablehlo.h"

namespace hlo {
namespace internal::stablehlo {
namespace {

using LandmarkKind = Landmark::Kind;

// `%0 = stablehlo.add`, `%0:2 = "vendor.op"` or `%a, %b = call @f`. A line may
// be given only up to its first quote.
bool StartsWithResults(std::string_view text) {
  size_t size = 0;
  while ((size = std::max(MatchLineStart(text, "n , "),
                          MatchLineStart(text, "n:9 , "))) > 0)
    text.remove_prefix(size);
  size = std::max(MatchLineStart(text, "n = "), MatchLineStart(text, "n:9 = "));
  return size > 0 &&
         (size == text.size() ||
          LineStartsLike(text.substr(size), {"w.w", "\"w.w", "call @"}));
}

LandmarkKind KindOfStart(std::string_view text) {
  if (text[0] == '%')
    return StartsWithResults(text) ? LandmarkKind::kInstruction
                                   : LandmarkKind::kNone;
  if (text[0] == '#')
    return text.starts_with("#loc") && LineStartsLike(text, {"#w = loc("})
               ? LandmarkKind::kHeader
               : LandmarkKind::kNone;
  for (const std::string_view start :
       {"module @", "module {", "module attributes", "\"builtin.module\""}) {
    if (text.starts_with(start)) return LandmarkKind::kHeader;
  }
  for (const std::string_view start :
       {"func.func ", "\"func.func\"", "func @", "vhlo.func_v"}) {
    if (text.starts_with(start)) return LandmarkKind::kComputation;
  }
  return text.starts_with("return %") || text.starts_with("func.return %")
             ? LandmarkKind::kInstruction
             : LandmarkKind::kNone;
}

Landmark FindMlirLandmark(std::string_view line) {
  line = TrimLine(line);
  for (size_t at = 0; at < line.size() && !line.substr(at).starts_with("// ");
       ++at) {
    // Trying only the first of several names keeps the time linear.
    if (at > 0 && (absl::ascii_isalnum(line[at - 1]) || line[at - 1] == '.' ||
                   line[at - 1] == '_' ||
                   (line[at] == '%' && line.substr(0, at).ends_with(", "))))
      continue;
    if (const LandmarkKind kind = KindOfStart(line.substr(at));
        kind != LandmarkKind::kNone)
      return {kind, line.substr(at)};
  }
  return {};
}

std::string_view LineAround(std::string_view text, size_t at) {
  const size_t start = text.rfind('\n', at) + 1;
  return text.substr(start, text.find('\n', at) - start);
}

// Calls `test` on each line that has `word`, until one passes.
template <typename Test>
bool AnyLineWith(std::string_view text, std::string_view word, Test test) {
  for (size_t at = 0; (at = text.find(word, at)) != std::string_view::npos;) {
    const std::string_view line = LineAround(text, at);
    if (test(line)) return true;
    at = line.data() + line.size() - text.data();
  }
  return false;
}

// A line of MLIR may hold HLO in a string, and one of HLO may hold MLIR.
bool StartsAsMlir(std::string_view line) {
  const Landmark mlir = FindMlirLandmark(line);
  if (mlir.kind == LandmarkKind::kNone) return false;
  return FindLandmark({line.data(), mlir.text.data()}).kind ==
         LandmarkKind::kNone;
}

bool IsSurelyHlo(std::string_view line) {
  const Landmark hlo = FindLandmark(line);
  return hlo.kind != LandmarkKind::kNone &&
         FindMlirLandmark({line.data(), hlo.text.data()}).kind ==
             LandmarkKind::kNone;
}

// Outside all braces, a line with no landmark is prose unless it goes on from
// one that has.
void SkipProse(absl::Span<SavedLine> lines, WorkingText& text) {
  LineNesting nesting;
  bool is_open = false;
  for (SavedLine& line : lines) {
    const bool has_landmark = line.landmark.kind != LandmarkKind::kNone;
    const bool is_outside = !nesting.in_body();
    if (is_outside && has_landmark && !line.is_bare()) {
      text.Skip(line.title(), WorkingText::kPrefix);
      line.body = line.landmark.text;
    }
    const bool may_be_mlir =
        has_landmark || is_open ||
        LineStartsLike(line.body, {"{-#", "#w =", "!w =", "sdy.mesh ", ": (",
                                   "cond {", "reducer("}) ||
        line.body.starts_with("//") || line.body.starts_with("stablehlo.") ||
        line.body.starts_with("\"stablehlo.");
    const bool interrupts =
        line.is_of_another_logger && !has_landmark &&
        line.body.find_first_of("{}%") == std::string_view::npos;
    if (is_outside ? !may_be_mlir : interrupts) {
      text.Skip(line.body, WorkingText::kProse);
      continue;
    }
    // A string, a fence or a sentence may end on the line of the last brace.
    const std::string_view tail = TrimLine(nesting.Scan(line.body));
    if (!tail.empty() &&
        tail.find_first_not_of(")\"'`;,. ") == std::string_view::npos &&
        tail != ")" && tail != ",")
      text.Skip(tail, WorkingText::kProse);
    is_open = line.body.ends_with(',') || line.body.ends_with(':') ||
              line.body.ends_with('(') || line.body.ends_with("->");
  }
}

}  // namespace

bool IsBytecode(std::string_view text) {
  constexpr std::string_view kMagic = "ML\xEFR";
  // A flatbuffer starts with a small offset, and so with zero bytes.
  return text.starts_with(kMagic) ||
         (text.substr(0, 4).ends_with(std::string_view("\0\0", 2)) &&
          text.find(kMagic) != std::string_view::npos);
}

std::optional<EmbeddedText> FindAmongOtherText(const Source& source) {
  WorkingText text(source, FindMlirLandmark);
  SkipColors(text);
  const StringLiterals strings = OpenStringLiterals(text);
  if (!strings.contents.empty()) KeepOnlyStrings(strings.contents, text);
  std::vector<SavedLine> lines = ReadSavedLines(text.text(), FindMlirLandmark);
  SkipLogPrefixes(absl::MakeSpan(lines), text);
  SkipProse(absl::MakeSpan(lines), text);
  if (text.text() == source.text()) return std::nullopt;
  const Passage all = {
      text.RangeOf(text.text()),
      std::ranges::any_of(strings.contents, &Passage::is_unescaped)};
  return std::move(text).Finish({all});
}

}  // namespace internal::stablehlo

bool internal::StartsAsStablehlo(std::string_view text) {
  for (std::string_view line : SplitLines(text)) {
    line = TrimLine(line);
    if (!line.empty() && !line.starts_with("//"))
      return stablehlo::KindOfStart(line) != Landmark::Kind::kNone &&
             !line.starts_with('%');
  }
  return false;
}

bool IsStablehlo(std::string_view text) {
  using internal::stablehlo::AnyLineWith;
  if (text.starts_with("HloModule ")) return false;
  if (internal::stablehlo::IsBytecode(text)) return true;
  const auto any_line_with = [text](
                                 std::initializer_list<std::string_view> words,
                                 bool (*test)(std::string_view)) {
    return std::ranges::any_of(words, [&](std::string_view word) {
      return AnyLineWith(text, word, test);
    });
  };
  // HLO shows itself in its first lines, and is then spared the other searches.
  return !any_line_with({"HloModule ", "ENTRY ", "ROOT "},
                        internal::stablehlo::IsSurelyHlo) &&
         any_line_with({"func.func", "tensor<", "hlo.", "module"},
                       internal::stablehlo::StartsAsMlir);
}

}  // namespace hlo
