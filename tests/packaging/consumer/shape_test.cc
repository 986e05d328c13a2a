// Uses the shape core alone.

#include "hlo/shape/shape.h"

int main() {
  const auto shape = hlo::MakeArrayShape(hlo::ElementType::kF32, {2, 3});
  return shape.ok() && shape->ToString() == "f32[2,3]{1,0}" ? 0 : 1;
}
