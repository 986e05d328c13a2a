#include "hlo/testing/matchers.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/equivalence.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/ir/module.h"
#include "hlo/verifier/check.h"
#include "hlo/verifier/verifier.h"

namespace hlo {
namespace {

using internal::Append;
using internal::Cat;
using Subject = HloMatcher::Subject;

// The lines between those that the two share at either end.
std::string LineDiff(std::string_view before, std::string_view after) {
  constexpr ptrdiff_t kMostLines = 10;
  using Lines = std::vector<std::string>;
  Lines a = absl::StrSplit(internal::ToAbsl(before), '\n');
  Lines b = absl::StrSplit(internal::ToAbsl(after), '\n');
  const ptrdiff_t same = std::ranges::mismatch(a, b).in1 - a.begin();
  while (std::min(std::ssize(a), std::ssize(b)) > same &&
         a.back() == b.back()) {
    a.pop_back();
    b.pop_back();
  }
  std::string diff = Cat("@@ line ", same + 1, " @@\n");
  for (const auto& [sign, lines] : {std::pair('-', &a), std::pair('+', &b)}) {
    const ptrdiff_t end = std::min(std::ssize(*lines), same + kMostLines);
    for (ptrdiff_t i = same; i < end; ++i)
      Append(&diff, sign, (*lines)[i], '\n');
    if (end < std::ssize(*lines)) Append(&diff, sign, "...\n");
  }
  return diff;
}

bool IsSameText(std::string_view before, std::string_view after,
                std::string_view lead, std::string& explanation) {
  if (before == after) return true;
  explanation = Cat(lead, ":\n", LineDiff(before, after));
  return false;
}

bool IsSameGraph(const Module& before, const Module& after,
                 std::string_view lead, std::string& explanation) {
  if (IsEquivalent(before, after)) return true;
  explanation = Cat(lead, ":\n", Diff(before, after).ToString());
  return false;
}

std::optional<Module> ParseOrExplain(std::string_view text,
                                     const ParseOptions& options,
                                     std::string_view lead,
                                     std::string& explanation) {
  absl::StatusOr<Module> module = ParseModule(text, options);
  if (module.ok()) return *std::move(module);
  explanation = Cat(lead, ":\n", module.status().message());
  return std::nullopt;
}

// `test` takes the subject as a module.
template <typename Test>
bool WithModule(Subject subject, const ParseOptions& options,
                std::string& explanation, Test test) {
  if (subject.module != nullptr) return test(*subject.module);
  const std::optional<Module> module = ParseOrExplain(
      subject.text, options, "which does not parse", explanation);
  return module && test(*module);
}

absl::StatusOr<Diagnostics> Diagnose(Subject subject,
                                     const CheckOptions& options) {
  if (subject.module != nullptr) {
    return Verify(*subject.module,
                  {.layout_sensitive = options.layout_sensitive,
                   .allow_mixed_precision = options.allow_mixed_precision,
                   .max_errors = options.max_errors});
  }
  const absl::StatusOr<Source> source = Source::FromText(subject.text);
  if (!source.ok()) return source.status();
  return Check(*source, options);
}

template <typename Predicate>
HloMatcher HasDiagnostics(std::string description, const CheckOptions& options,
                          const Predicate& predicate) {
  return {std::move(description), [=](Subject subject, std::string& out) {
            const auto found = Diagnose(subject, options);
            if (!found.ok()) {
              out = Cat("which cannot be read: ", found.status().message());
              return false;
            }
            out = found->empty() ? "which has no diagnostics"
                                 : Cat("which has:\n", found->ToString());
            return predicate(*found);
          }};
}

std::string_view Trimmed(std::string_view text) {
  return internal::ToStd(absl::StripAsciiWhitespace(internal::ToAbsl(text)));
}

// Or a typo would satisfy Not(MatchesHlo(...)).
bool IsUsable(const absl::StatusOr<Pattern>& pattern) {
  if (!pattern.ok())
    ADD_FAILURE() << "the pattern does not parse:\n"
                  << pattern.status().message();
  return pattern.ok();
}

std::string_view TextOf(const absl::StatusOr<Pattern>& pattern) {
  return pattern.ok() ? pattern->text() : "(which does not parse)";
}

bool MatchesAt(const absl::StatusOr<Pattern>& pattern, Instruction instruction,
               std::string& explanation) {
  if (!IsUsable(pattern)) return false;
  const std::string mismatch = pattern->ExplainMismatch(instruction);
  if (!mismatch.empty()) explanation = Cat("where ", mismatch);
  return mismatch.empty();
}

constexpr std::string_view kEquivalent = "is equivalent to the expected HLO";
constexpr std::string_view kDiffers = "which differs from the expected";

}  // namespace

bool HloMatcher::MatchAndExplain(std::string_view text,
                                 std::ostream* out) const {
  return Run({.text = text}, out);
}

bool HloMatcher::MatchAndExplain(const Module& module,
                                 std::ostream* out) const {
  return Run({.module = &module}, out);
}

bool HloMatcher::Run(Subject subject, std::ostream* out) const {
  std::string explanation;
  const bool matches = test_(subject, explanation);
  if (out != nullptr) *out << explanation;
  return matches;
}

void HloMatcher::DescribeTo(std::ostream* out) const { *out << description_; }

void HloMatcher::DescribeNegationTo(std::ostream* out) const {
  *out << "not (" << description_ << ")";
}

HloPatternMatcher::HloPatternMatcher(const absl::StatusOr<Pattern>& pattern)
    : HloMatcher(Cat("matches the pattern ", TextOf(pattern)),
                 [pattern](Subject subject, std::string& out) {
                   return WithModule(
                       subject, {}, out, [&](const Module& module) {
                         return MatchesAt(pattern, module.entry().root(), out);
                       });
                 }),
      pattern_(pattern) {}

bool HloPatternMatcher::MatchAndExplain(Instruction instruction,
                                        std::ostream* out) const {
  std::string explanation;
  const bool matches = MatchesAt(pattern_, instruction, explanation);
  if (out != nullptr) *out << explanation;
  return matches;
}

bool HloPatternMatcher::MatchAndExplain(Computation computation,
                                        std::ostream* out) const {
  return MatchAndExplain(computation.root(), out);
}

HloPatternMatcher MatchesHlo(std::string_view pattern) {
  return HloPatternMatcher(Pattern::Parse(pattern));
}

HloMatcher ContainsHlo(std::string_view pattern) {
  const absl::StatusOr<Pattern> parsed = Pattern::Parse(pattern);
  return {Cat("contains the pattern ", TextOf(parsed)),
          [parsed](Subject subject, std::string& out) {
            return IsUsable(parsed) &&
                   WithModule(subject, {}, out, [&](const Module& module) {
                     const std::vector<PatternMatch> matches =
                         parsed->FindAll(module);
                     out = matches.empty() ? "in which nothing matches"
                                           : Cat("which has ",
                                                 Print(matches[0].instruction));
                     return !matches.empty();
                   });
          }};
}

// The second print keeps its order, as XLA's post-order of a text that is in
// post-order can differ from it.
HloMatcher RoundTrips(const ParseOptions& options) {
  return {"is HLO that round-trips", [=](Subject subject, std::string& out) {
            return WithModule(subject, options, out, [&](const Module& module) {
              const std::string printed = Print(module);
              const std::optional<Module> again = ParseOrExplain(
                  printed, options, "whose print does not parse", out);
              return again &&
                     IsSameGraph(module, *again, "which printing changes",
                                 out) &&
                     IsSameText(printed, Print(*again, {.keep_order = true}),
                                "whose second print differs", out);
            });
          }};
}

HloMatcher RoundTripsExactly(const PrintOptions& options) {
  return {"is HLO that prints as it is written",
          [=](Subject subject, std::string& out) {
            const std::string text = subject.module == nullptr
                                         ? std::string(subject.text)
                                         : Print(*subject.module, options);
            return WithModule({.text = text}, {}, out, [&](const Module& read) {
              return IsSameText(Trimmed(text), Trimmed(Print(read, options)),
                                "which prints differently", out);
            });
          }};
}

HloMatcher IsValidHlo(const CheckOptions& options) {
  return HasDiagnostics("is valid HLO", options,
                        [](const Diagnostics& found) { return found.ok(); });
}

HloMatcher IsEquivalentHlo(std::string_view other) {
  std::string fault;
  const std::optional<Module> expected =
      ParseOrExplain(other, {}, "but the expected HLO does not parse", fault);
  if (expected) return IsEquivalentHlo(*expected);
  // Or a typo in the expected text would satisfy Not(IsEquivalentHlo(...)).
  return {std::string(kEquivalent), [fault](Subject, std::string&) {
            ADD_FAILURE() << "IsEquivalentHlo was used, " << fault;
            return false;
          }};
}

HloMatcher IsEquivalentHlo(const Module& other) {
  return {std::string(kEquivalent),
          [expected = std::make_shared<const Module>(Clone(other))](
              Subject subject, std::string& out) {
            return WithModule(subject, {}, out, [&](const Module& module) {
              return IsSameGraph(*expected, module, kDiffers, out);
            });
          }};
}

HloMatcher FailsWith(DiagnosticCode code, const CheckOptions& options) {
  return FailsWith(DiagnosticCodeName(code), options);
}

HloMatcher FailsWith(std::string_view code, const CheckOptions& options) {
  const auto is_wanted = [name = std::string(code)](const Diagnostic& found) {
    return found.severity == Severity::kError &&
           DiagnosticCodeName(found.code) == name;
  };
  return HasDiagnostics(Cat("is HLO with the error ", code), options,
                        [is_wanted](const Diagnostics& found) {
                          return std::ranges::any_of(found, is_wanted);
                        });
}

}  // namespace hlo
