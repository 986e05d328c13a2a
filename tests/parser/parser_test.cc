#include <pthread.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/testing/matchers.h"
#include "hlo/tests/shape/random_shapes.h"
#include "hlo/tests/support/files.h"
#include "hlo/tests/support/module_text.h"

namespace hlo {
namespace {

using enum DiagnosticCode;
using test::ModuleWith;

template <typename T>
std::string Reprinted(const absl::StatusOr<T>& value) {
  return value.ok() ? PrintValue(*value) : value.status().ToString();
}

TEST(PartTest, EachIsReadAlone) {
  EXPECT_EQ(Reprinted(ParseShape(" f32 [2, <=3] {0,1}")), "f32[2,<=3]{0,1}");
  EXPECT_EQ(Reprinted(ParseShapeList("s8[], (u8[2])")), "{s8[], (u8[2]{0})}");
  EXPECT_EQ(ParseLayout("{0,1:T(8)S(1)}")->ToString(), "{0,1:T(8)S(1)}");
  EXPECT_EQ(Reprinted(ParseSharding("{devices=[2,2]<=[1,4]T(1,0)}")),
            "{devices=[2,2]<=[4]}");
  EXPECT_EQ(Reprinted(ParseWindow("pad=0_1 size=3")), "{size=3 pad=0_1}");
  EXPECT_EQ(Reprinted(ParsePadding("-1_2x0_0_3")), "-1_2_0x0_0_3");
  EXPECT_EQ(ParseDimensionLabels("f0b_o0i->0bf")->input_batch, 2);
  EXPECT_EQ(ParseReplicaGroups("[2,2]<=[2,2]T(1,0)")->Expand().value(),
            (IntLists{{0, 2}, {1, 3}}));
  EXPECT_EQ(ParseFrontendAttributes(R"({k="a\n"})")->at("k"), "a\n");
  EXPECT_EQ(ParseLiteral("s16[2] {1, -2}")->values<int16_t>().value()[1], -2);
  EXPECT_EQ(Reprinted(ParseLiteral("f64[3] {-1e-400, 1., -.5}")),
            "f64[3]{0} {-0, 1, -0.5}");
  EXPECT_EQ(Reprinted(ParseAttributeValue(attr::kDirection, "GE")), "GE");
}

TEST(PartTest, NothingMayFollowOrBeUnknown) {
  EXPECT_FALSE(ParseShape("f32[2] x").ok());
  EXPECT_FALSE(ParseShape("f32[]{}").ok());
  EXPECT_FALSE(ParseWindow("{size=2 tilt=1}").ok());
  EXPECT_FALSE(ParseAttributeValue(attr::kDirection, "ABOUT").ok());
  EXPECT_FALSE(ParseAttributeValue(attr::kToApply, "sum").ok());
}

TEST(PartTest, AProfilersInstructionNeedsNoOperandsOrCallees) {
  const absl::StatusOr<Module> module = ParseInstruction(
      "%fusion.3 = f32[8] fusion(f32[8] %a, s32[] %b), kind=kLoop, "
      "calls=%body");
  ASSERT_TRUE(module.ok()) << module.status();
  EXPECT_EQ(module->entry().parameters().size(), 2U);
  EXPECT_EQ(Print(module->entry().root()),
            "%fusion.3 = f32[8]{0} fusion(%a, %b), kind=kLoop, calls=%body");
  EXPECT_THAT(*module, RoundTrips());
}

TEST(ShapeTextTest, PrintedShapesReadBack) {
  test::RandomShapes shapes(7);
  for (int i = 0; i < 2000; ++i) {
    const Shape shape = shapes.Next();
    const absl::StatusOr<Shape> reread = ParseShape(shape.ToString());
    ASSERT_TRUE(reread.ok()) << reread.status();
    ASSERT_EQ(*reread, shape);
  }
}

TEST(CacheTest, ASpellingThatGoesOnIsNotTakenForItsPrefix) {
  const Module module = *ParseModule(R"(e (a: f32[2,2]) -> f32[2,2] {
      a = f32[2,2] parameter(0)
      b = f32[2,2] {0,1} copy(a)
      c = f32[2,2] all-to-all(b), replica_groups=[1,4]<=[4]
      d = f32[2,2] dot(c, c), algorithm=dot_f32_f32_f32
      r = (u64[2], u32[]) rng-bit-generator(d), algorithm=rng_philox
      ROOT e = f32[2,2] copy(b)
  })");
  EXPECT_EQ(module.FindInstruction("b")->shape().ToString(), "f32[2,2]{0,1}");
  EXPECT_EQ(*module.FindInstruction("r")->Get(attr::kRngAlgorithm),
            RandomAlgorithm::kPhilox);
}

TEST(CacheTest, ValuesAreSharedWhateverTheSpacingAroundThem) {
  const Module module = *ParseModule(ModuleWith(R"(
    a = f32[4] reverse(x), dimensions={0}
    b = f32[4] reverse(a),dimensions={0})"));
  const Instruction b = module.entry().root();
  EXPECT_TRUE(b.attributes()[0] == b.operands()[0].attributes()[0]);
}

TEST(CacheTest, TwoAttributesMayHaveOneSpelling) {
  const Module module = *ParseModule(ModuleWith(R"(
    a = f32[] gather(x, x), offset_dims={}, collapsed_slice_dims={}, start_index_map={},
        index_vector_dim=0, slice_sizes={}
    b = f32[4] collective-permute(x), source_target_pairs={}, slice_sizes={})"));
  EXPECT_TRUE(module.entry().root().Has(attr::kSliceSizesPerBuffer));
}

TEST(RefusalTest, EachFaultHasItsCode) {
  const std::pair<std::string_view, DiagnosticCode> cases[] = {
      {"y = f32[-1] copy(x)", kMalformedShape},
      {"y = token[2] copy(x)", kMalformedShape},
      {"y = token[]{0} copy(x)", kMalformedShape},
      {"y = b((f32[])) copy(x)", kMalformedShape},
      {"y = f32[4]{0:S(1)T(2)} copy(x)", kMalformedShape},
      {"y = f32[9223372036854775808] copy(x)", kNumberOutOfRange},
      {"y = f32[] constant(true)", kSyntax},
      {"y = f32[] constant(1e39)", kNumberOutOfRange},
      {"y = f64[] constant(-1.8e308)", kNumberOutOfRange},
      {"y = f16[] constant(65520)", kNumberOutOfRange},
      {"y = f8e8m0fnu[] constant(0)", kNumberOutOfRange},
      {"y = u4[] constant(-1)", kNumberOutOfRange},
      {"y = s64[] constant(9223372036854775808)", kNumberOutOfRange},
      {"y = bf16[] constant(nan(0x80))", kMalformedLiteral},
      {"y = f32[1099511627776] constant({1})", kMalformedLiteral},
      {"y = f32[1099511627776] constant(1)", kMalformedLiteral},
      {"y = f32[2] constant({1, ...})", kSyntax},
      {"y = token[] constant(0)", kMalformedLiteral},
      {"y = f32[4] parameter(0)", kParameterNumbering},
      {"y = f32[4] parameter(-1)", kParameterNumbering},
      {"y= f32[4] copy(x)", kSyntax},
      {"y = f32[4] negate(transpose)", kUndefinedName},
      {"y = f32[4] call(x), to_apply=main", kUndefinedName},
      {"y = f32[4] call(x), to_apply={same}", kSyntax},
      {"y = f32[4] copy(x), control-predecessors={y}", kUndefinedName},
      {"y = f32[4] reverse(x), dimensions={0}, dimensions={0}", kRedefinition},
      {"y = f32[4] copy(x), metadata={op_name=\"a\" op_name=\"b\"}",
       kRedefinition},
      {"y = f32[4] copy(x), metadata={op_name=\"\\q\"}", kSyntax},
      {"y = f32[4] copy(x), sharding={maximal}", kMalformedValue},
      {"y = f32[4] copy(x), sharding={devices=[4]<=[2,2]T(0,2)}",
       kMalformedValue},
      {"y = f32[4] copy(x), sharding={mesh['a'=4] [{'b'}]}", kUndefinedName},
      {"y = f32[4] copy(x), sharding={mesh['a'=4] [{'a':(1)3}]}",
       kMalformedValue},
      {"y = f32[4] convolution(x, x), dim_labels=b1f_1io->b1f",
       kMalformedValue},
      {"y = f32[4] conditional(x, x), branch_computations={same}",
       kMalformedInstruction},
      {"y = f32[4] negate-done(x)", kMalformedInstruction},
      {"y = f32[4] negate-start(x)", kMalformedInstruction},
      {"s = ((f32[4]), f32[4]) negate-start(x) y = f32[4] abs-done(s)",
       kMalformedInstruction},
      {"ROOT y = f32[4] copy(x) ROOT z = f32[4] copy(x)", kRedefinition},
  };
  for (const auto& [body, code] : cases) {
    EXPECT_THAT(ModuleWith(body), FailsWith(code, {.strict = true}));
  }
}

std::vector<uint32_t> ErrorLines(std::string_view text) {
  std::vector<uint32_t> lines;
  for (const Diagnostic& diagnostic : Check(*Source::FromText(text))) {
    if (diagnostic.severity != Severity::kError) continue;
    lines.push_back(
        diagnostic.source.LineNumberAt(diagnostic.range.value().begin));
  }
  return lines;
}

TEST(RecoveryTest, ReportsEachIndependentErrorOnce) {
  EXPECT_EQ(ErrorLines(R"(HloModule m, replica_count=
    broken (p: f32[]) -> f32[] {
      p = f32[] parameter(0)
    }
    ENTRY main {
      a = f32[2 parameter(0)
      b = f32[2] negate(a)
      c = f32[2] call(b), to_apply=broken
      d = f32[2] abs(b), metadata={op_name="open"
      e = f32[2] add(d, lost)
      f = f32[2] add(e, lost)
      g = f32[3] negate(f32[2] parameter(0))
    })"),
            (std::vector<uint32_t>{2, 6, 10, 10, 12}));
}

TEST(RecoveryTest, AMissingBraceCostsOneError) {
  EXPECT_EQ(ErrorLines("f {\n p = f32[] parameter(0)\n\nENTRY main {\n"
                       " q = f32[] parameter(0)\n}"),
            std::vector<uint32_t>{4});
}

TEST(RecoveryTest, ACutFileSaysSo) {
  const std::string text =
      test::ReadFile("testdata/round_trip/control_flow.hlo");
  for (size_t size = text.find("ENTRY main {") + 12; size < text.size() - 2;
       ++size) {
    const Diagnostics found =
        Parse(*Source::FromText(text.substr(0, size))).diagnostics;
    ASSERT_EQ(found.error_count(), 1U) << found.ToString();
    ASSERT_EQ(found[found.size() - 1].code, kUnexpectedEnd) << found.ToString();
  }
}

std::string Nest(std::string_view open, std::string_view core,
                 std::string_view close, int depth) {
  std::string text;
  for (int i = 0; i < depth; ++i) text += open;
  text += core;
  for (int i = 0; i < depth; ++i) text += close;
  return text;
}

void RunOnSmallStack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  // Frames are larger without optimisation, and far larger under a sanitizer.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HLO_STACK_FACTOR 8
#endif
#endif
#if !defined(HLO_STACK_FACTOR) && defined(__OPTIMIZE__)
#define HLO_STACK_FACTOR 1
#elif !defined(HLO_STACK_FACTOR)
#define HLO_STACK_FACTOR 2
#endif
  pthread_attr_setstacksize(&attributes, size_t{HLO_STACK_FACTOR} * 512 << 10);
  pthread_t thread;
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
  pthread_join(thread, nullptr);
}

TEST(LimitTest, NestingIsReadToItsLimitOnASmallStack) {
  const auto nested = [](int shapes, int instructions) {
    const std::string shape = Nest("(", "f32[]", ")", shapes);
    return std::vector<std::string>{
        ModuleWith("y = " + shape + " constant(" + Nest("(", "1", ")", shapes) +
                   ")"),
        ModuleWith("y = " + Nest("negate(", "x", ")", instructions + 1)),
        ModuleWith("y = call(x), to_apply=" +
                   Nest("{ p = f32[4] parameter(0) r = call(p), to_apply=",
                        "same", "}", instructions))};
  };
  RunOnSmallStack([&] {
    for (const std::string& text : nested(256, 100)) {
      EXPECT_THAT(text, IsValidHlo());
      EXPECT_THAT(text, RoundTrips());
    }
    for (const std::string& text : nested(257, 101)) {
      EXPECT_THAT(text, FailsWith(kLimitExceeded));
    }
  });
}

TEST(LimitTest, HugeThingsAreNotExpanded) {
  EXPECT_THAT(ModuleWith("y = f32[1099511627776] constant({...}), sharding="
                         "{devices=[1048576,1048576]<=[2,549755813888]T(1,0) "
                         "last_tile_dim_replicate}"),
              RoundTrips());
}

TEST(DiagnosticsTest, EachCodeHasASnapshotAndALineInTheManual) {
  const std::string manual = test::ReadFile("docs/diagnostics.md");
  for (const DiagnosticCode code : AllDiagnosticCodes()) {
    const std::string name(DiagnosticCodeName(code));
    const std::string path = "testdata/diagnostics/" + name;
    EXPECT_THAT(manual, testing::HasSubstr("| `" + name + "` |"));
    // tests/io has the snapshots of these two.
    if (code == kDamagedFile || code == kCannotConvert) continue;
    const Source source =
        *Source::FromText(test::ReadFile(path + ".hlo"), name + ".hlo");
    const Diagnostics found =
        code == kCannotUpgrade
            ? Upgrade(Parse(source).modules.at(0))
            : Check(source, {.allow_mixed_precision = code != kMixedPrecision});
    EXPECT_THAT(found.ToString(), testing::HasSubstr("[" + name + "]"));
    test::ExpectSnapshot(path + ".txt", found.ToString());
  }
}

}  // namespace
}  // namespace hlo
