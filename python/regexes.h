// Lets a search in C++ test texts with Python's regular expressions.

#ifndef HLO_PYTHON_REGEXES_H_
#define HLO_PYTHON_REGEXES_H_

#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "hlo/analysis/find.h"
#include "hlo/python/support.h"

namespace hlo::python {

using Regex = Typed<"str | re.Pattern[str] | None">;

// Owns the expressions of one call. It is made and destroyed with the GIL.
class Regexes {
 public:
  // Returns whether `re.search` finds `pattern` in a text, or null for None.
  // Any thread may call the test, but none that holds a module's lock. It takes
  // the GIL once for each distinct text.
  FindOptions::TextTest TestFor(nb::handle pattern);

  // Raises what the first failing search raised, such as KeyboardInterrupt. A
  // test cannot, since the library is built without exceptions.
  void RaiseAnyError() const;

 private:
  struct Expression {
    Callable search;
    std::map<std::string, bool, std::less<>> answers;
  };

  bool Test(Expression& expression, std::string_view text);
  bool Search(const Expression& expression, std::string_view text);

  std::deque<Expression> expressions_;
  // It guards the answers, and is never held while waiting for the GIL.
  std::mutex mutex_;
  std::exception_ptr error_;
};

}  // namespace hlo::python

#endif  // HLO_PYTHON_REGEXES_H_
