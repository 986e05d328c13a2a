// GoogleTest matchers for HLO. Each takes text or a Module, and a failure shows
// the diagnostics or a diff:
//
//   EXPECT_THAT(text, hlo::RoundTrips());
//   EXPECT_THAT(rewritten, hlo::IsEquivalentHlo(expected_text));
//   EXPECT_THAT(root, hlo::MatchesHlo("add(multiply(x, x), _)"));
//   EXPECT_THAT(text, hlo::FailsWith(hlo::DiagnosticCode::kUndefinedName));

#ifndef HLO_TESTING_MATCHERS_H_
#define HLO_TESTING_MATCHERS_H_

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"  // IWYU pragma: export
#include "hlo/analysis/pattern/pattern.h"
#include "hlo/base/diagnostic.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/printer/printer.h"
#include "hlo/verifier/check.h"

namespace hlo {

// Converts to a testing::Matcher of any string type, or of const Module&.
class HloMatcher {
 public:
  using is_gtest_matcher = void;

  // What is matched: either text or a module.
  struct Subject {
    std::string_view text;
    const Module* module = nullptr;
  };
  // Returns whether the subject matches, and says what it found in
  // `explanation`.
  using Test = std::function<bool(Subject, std::string& explanation)>;

  HloMatcher(std::string description, Test test)
      : description_(std::move(description)), test_(std::move(test)) {}

  bool MatchAndExplain(std::string_view text, std::ostream* out) const;
  bool MatchAndExplain(const Module& module, std::ostream* out) const;
  void DescribeTo(std::ostream* out) const;
  void DescribeNegationTo(std::ostream* out) const;

 private:
  bool Run(Subject subject, std::ostream* out) const;

  std::string description_;
  Test test_;
};

// An HloMatcher that also takes an Instruction or a Computation.
class HloPatternMatcher : public HloMatcher {
 public:
  explicit HloPatternMatcher(const absl::StatusOr<Pattern>& pattern);

  using HloMatcher::MatchAndExplain;
  bool MatchAndExplain(Instruction instruction, std::ostream* out) const;
  bool MatchAndExplain(Computation computation, std::ostream* out) const;

 private:
  absl::StatusOr<Pattern> pattern_;
};

// Matches an instruction that fits the Pattern. For a computation it tests the
// root, and for a module the root of the entry. A bad pattern fails the test,
// even under Not().
HloPatternMatcher MatchesHlo(std::string_view pattern);
// Matches a module in which some instruction fits the pattern.
HloMatcher ContainsHlo(std::string_view pattern);

// Matches if printing the module and reading that text gives an equivalent
// module, which prints the same.
HloMatcher RoundTrips(const ParseOptions& options = {});
// Matches text that is already as it prints, apart from space at either end.
HloMatcher RoundTripsExactly(const PrintOptions& options = {});

// Matches text that passes Check(), or a Module that passes Verify(). There may
// be warnings.
HloMatcher IsValidHlo(const CheckOptions& options = {});

// These match a module that IsEquivalent() to `other`, which is copied.
HloMatcher IsEquivalentHlo(std::string_view other);
HloMatcher IsEquivalentHlo(const Module& other);

// Matches if the check that IsValidHlo() makes gives an error with this code.
HloMatcher FailsWith(DiagnosticCode code, const CheckOptions& options = {});
// Takes the code by its name, such as "undefined-name".
HloMatcher FailsWith(std::string_view code, const CheckOptions& options = {});

}  // namespace hlo

#endif  // HLO_TESTING_MATCHERS_H_
