// A user's program, which needs nothing but the library and its one header.

#include <cstdio>
#include <string>

#include "hlo/hlo.h"

int main() {
  const auto module = hlo::ParseModule(R"(
    HloModule example
    ENTRY main {
      x = f32[2] parameter(0)
      ROOT y = f32[2] negate(x)
    })");
  if (!module.ok()) {
    std::puts(module.status().ToString().c_str());
    return 1;
  }
  const std::string text = hlo::Print(*module);
  std::puts(text.c_str());
  return text.find("f32[2]{0} negate(") == std::string::npos;
}
