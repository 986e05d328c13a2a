// "Did you mean".

#ifndef HLO_BASE_INTERNAL_SUGGESTION_H_
#define HLO_BASE_INTERNAL_SUGGESTION_H_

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

  // "; did you mean 'x'?", or nothing if no candidate came close.
  std::string ToClause() const;
  // The candidate in the clause that ends `message`. Empty if there is none, or
  // if it was too long to be shown whole.
  static std::string_view MeantIn(std::string_view message);

 private:
  std::string_view written_;
  std::string_view best_;
  size_t best_distance_;
};

}  // namespace hlo::internal

#endif  // HLO_BASE_INTERNAL_SUGGESTION_H_
