// Random valid modules survive being printed and read, in every way that can be
// read.

#include <cstdint>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"
#include "hlo/tests/shape/random_shapes.h"

namespace hlo {
namespace {

using internal::Append;
using internal::Cat;

// Each computation takes and returns an f32[2,3], so any may call an earlier
// one.
class RandomModule {
 public:
  explicit RandomModule(uint64_t seed) : random_(seed) {}

  std::string Text() {
    text_ = random_.OneIn(2) ? "HloModule m, is_scheduled=true\n" : "";
    const int64_t count = 1 + random_.Below(5);
    for (callee_count_ = 0; callee_count_ < count; ++callee_count_) {
      Append(&text_, "f", callee_count_, " {\n");
      values_.clear();
      Define("f32[2,3] parameter(0)");
      for (int64_t i = random_.Below(12); i > 0; --i) AddValue();
      text_ += "}\n";
    }
    return text_;
  }

 private:
  template <typename T>
  const T& Pick(const std::vector<T>& items) {
    return items[random_.Below(std::ssize(items))];
  }

  // Names repeat from one computation to the next, and so must be made unique.
  std::string Add(const std::string& operation) {
    std::string name = Cat(Pick<std::string>({"v", "a-b", "_x.y"}), ".",
                           random_.OneIn(4) ? "0" : "", ++name_count_ % 100);
    Append(&text_, name, " = ", operation, "\n");
    return name;
  }

  void Define(std::string operation) {
    if (random_.OneIn(3))
      Append(&operation, ", metadata={op_name=", Bytes(), "}");
    if (random_.OneIn(4)) Append(&operation, ", backend_config=", Bytes());
    if (random_.OneIn(5))
      Append(&operation, ", frontend_attributes={k=", Bytes(), "}");
    if (random_.OneIn(5)) {
      const int64_t copies = 1 + random_.Below(3);
      Append(&operation, ", sharding={devices=[2,1,", copies, "]<=[", copies,
             ",2]T(1,0) last_tile_dim_replicate}");
    }
    if (!values_.empty() && random_.OneIn(6)) {
      Append(&operation, ", control-predecessors={", Pick(values_), "}");
    }
    values_.push_back(Add(operation));
  }

  std::string Bytes() {
    std::string text;
    for (int64_t i = random_.Below(5); i > 0; --i) {
      text += Pick<std::string>(
          {"{", "}", "\"", "\\", " ", "\r\n", "a", "\xff", "é"});
    }
    return PrintValue(text);
  }

  // Any bits at all, of any type.
  std::string AnyConstant() {
    const ElementType type = random_.ArrayType();
    const Shape shape = *MakeArrayShape(type, {random_.Below(3), 2});
    std::vector<std::byte> bytes(shape.dimensions()[0] * 2 * ByteWidth(type));
    const bool is_narrow = type == ElementType::kPred || BitWidth(type) < 8;
    for (std::byte& byte : bytes) {
      byte = static_cast<std::byte>(is_narrow ? type != ElementType::kS1 &&
                                                    random_.OneIn(2)
                                              : random_.Below(256));
    }
    const Literal literal = *Literal::FromBytes(shape, bytes);
    const std::string text = PrintValue(literal);
    EXPECT_EQ(*ParseLiteral(text), literal) << text;
    return Cat(shape.ToString(), " constant(", text.substr(text.find(' ') + 1),
               ")");
  }

  void AddValue() {
    const std::string x = Pick(values_);
    const std::string y = Pick(values_);
    switch (random_.Below(callee_count_ == 0 ? 4 : 5)) {
      case 0:
        return Define(
            Cat("f32[2,3]{0,1} add(", x, ", f32[2,3] tanh(", y, "))"));
      case 1:
        return Define(Cat("get-tuple-element(",
                          Add(Cat("tuple(", Add(AnyConstant()), ", ", x, ")")),
                          "), index=1"));
      case 2:
        return Define(Cat("f32[2,3] multiply-done(",
                          Add(Cat("((f32[2,3], f32[2,3]), f32[2,3], s32[]) "
                                  "multiply-start(",
                                  x, ", ", y, ")")),
                          ")"));
      case 3:
        return Define(
            Cat("reverse(", x, "), dimensions={", random_.Below(2), "}"));
      default:
        return Define(
            Cat("call(", x, "), to_apply=f", random_.Below(callee_count_)));
    }
  }

  test::RandomShapes random_;
  std::string text_;
  std::vector<std::string> values_;
  int64_t callee_count_ = 0;
  int64_t name_count_ = 0;
};

TEST(RandomModuleTest, PrintingAndParsingPreservesIt) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const std::string text = RandomModule(seed).Text();
    const absl::StatusOr<Module> module = ParseModule(text, {.strict = true});
    ASSERT_TRUE(module.ok()) << text << module.status();
    ASSERT_THAT(*module, IsValidHlo());
    ASSERT_THAT(*module, RoundTrips());
    ASSERT_THAT(
        Print(*module, {.keep_order = true, .print_operand_shape = true}),
        IsEquivalentHlo(*module));
  }
}

}  // namespace
}  // namespace hlo
