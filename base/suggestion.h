// Guesses the word that was meant, for "did you mean".

#ifndef HLO_BASE_SUGGESTION_H_
#define HLO_BASE_SUGGESTION_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace hlo::internal {

// Finds, among the words it is shown, the one that was probably meant.
class Suggestion {
 public:
  explicit Suggestion(std::string_view written);

  // Of equally good candidates, the last wins.
  void Consider(std::string_view candidate);

  std::string_view written() const { return written_; }
  // Returns the best candidate, or nothing if none came close.
  std::string_view meant() const { return best_; }
  // Returns "; did you mean 'x'?", or nothing if no candidate came close.
  std::string ToClause() const;

 private:
  std::string_view written_;
  std::string_view best_;
  size_t best_distance_;
};

}  // namespace hlo::internal

#endif  // HLO_BASE_SUGGESTION_H_
