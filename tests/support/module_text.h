// Shorthand for the text of a small module.

#ifndef HLO_TESTS_SUPPORT_MODULE_TEXT_H_
#define HLO_TESTS_SUPPORT_MODULE_TEXT_H_

#include <string>
#include <string_view>

namespace hlo::test {

// A module whose entry has the parameter `x`, an f32[4], and then `body`. It
// may call `sum`, `less` and `same`.
inline std::string ModuleWith(std::string_view body) {
  return R"(HloModule m
sum { a = f32[] parameter(0) b = f32[] parameter(1) c = f32[] add(a, b) }
less { d = f32[] parameter(0) e = f32[] parameter(1)
       f = pred[] compare(d, e), direction=LT }
same { g = f32[4] parameter(0) }
ENTRY main {
x = f32[4] parameter(0)
)" + std::string(body) +
         "\n}\n";
}

}  // namespace hlo::test

#endif  // HLO_TESTS_SUPPORT_MODULE_TEXT_H_
