// Shrinks a module for as long as it still shows a fault:
//
//   absl::StatusOr<Module> small =
//       Reduce(module, [](const Module& m) { return CrashesTheCompiler(m); });
//
// A test may be a whole compilation, so the search runs few of them: the
// largest steps come first, and no text is tested twice. If the module
// verifies, so does every candidate, in the strictest of VerifyOptions that the
// module meets. docs/reproducers.md lists the steps.

#ifndef HLO_PASSES_REDUCE_H_
#define HLO_PASSES_REDUCE_H_

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"

namespace hlo {

// `test` says whether a module shows the fault. Gives FailedPrecondition if
// `module` itself does not.
absl::StatusOr<Module> Reduce(const Module& module,
                              absl::FunctionRef<bool(const Module&)> test);

// Runs the same search for a caller that runs the tests itself, perhaps several
// at once, and keeps the best so far. It takes for granted that the first
// best() passes. The result does not depend on how many are proposed at a time.
class Reducer {
 public:
  struct Candidate {
    Module module;
    std::string text;
    // The step that made it, such as "bypass instructions". It is empty for the
    // input.
    std::string_view step;
  };

  // Starts a search. Gives ResourceExhausted for inferred tuples too vast to
  // write out.
  static absl::StatusOr<Reducer> For(const Module& module);

  Reducer(Reducer&&) noexcept;
  Reducer& operator=(Reducer&&) noexcept;
  ~Reducer();

  // Returns up to `most` candidates, and none once the search is over. They are
  // good until Judge(), and the same are proposed until then.
  absl::Span<const Candidate> Propose(size_t most = 1);
  // Takes whether each proposed candidate passed. One with no entry failed.
  void Judge(const std::vector<bool>& passed);

  // Returns the best module so far. Propose() and Judge() may both change it,
  // and then kept_count() rises.
  const Candidate& best() const;
  size_t kept_count() const;

 private:
  class Search;

  explicit Reducer(std::unique_ptr<Search> search);

  std::unique_ptr<Search> search_;
};

}  // namespace hlo

#endif  // HLO_PASSES_REDUCE_H_
