#include "hlo/python/regexes.h"

#include <exception>
#include <mutex>
#include <string_view>

#include "hlo/analysis/find.h"
#include "hlo/python/gil.h"
#include "hlo/python/support.h"

namespace hlo::python {

FindOptions::TextTest Regexes::TestFor(nb::handle pattern) {
  if (pattern.is_none()) return nullptr;
  expressions_.push_back({{Lookup("re", "compile")(pattern), "search"}});
  return [this, &expression = expressions_.back()](std::string_view text) {
    return Test(expression, text);
  };
}

void Regexes::RaiseAnyError() const {
  if (error_) std::rethrow_exception(error_);
}

bool Regexes::Test(Expression& expression, std::string_view text) {
  std::unique_lock lock(mutex_);
  const auto known = expression.answers.find(text);
  if (known != expression.answers.end()) return known->second;
  lock.unlock();
  const PyGILState_STATE state = TakingGil(PyGILState_Ensure);
  const bool is_found = Search(expression, text);
  PyGILState_Release(state);
  lock.lock();
  expression.answers.emplace(text, is_found);
  return is_found;
}

bool Regexes::Search(const Expression& expression, std::string_view text) {
  try {
    return !error_ && !expression.search(Str(text)).is_none();
  } catch (const nb::python_error&) {
    error_ = std::current_exception();
    return false;
  }
}

}  // namespace hlo::python
