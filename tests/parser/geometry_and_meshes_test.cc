#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/parser/parser.h"

namespace hlo {
namespace {

Sharding OverMesh(std::string_view axes, std::string_view rest) {
  const auto sharding =
      ParseSharding(internal::Cat("{mesh[", axes, "], ", rest, "}"));
  EXPECT_TRUE(sharding.ok()) << sharding.status();
  return sharding.value_or(Sharding());
}

TEST(MeshAxes, MayBeNamedByTheirPlace) {
  EXPECT_EQ(OverMesh("'a'=2,'b'=4", "[{'1':(1)2}], manual={'0'}"),
            OverMesh("'a'=2,'b'=4", "[{'b':(1)2}], manual={'a'}"));
  EXPECT_EQ(OverMesh("'1'=2,'0'=4", "[{'0'}]").named.dimensions[0].axes[0].name,
            "0");
  EXPECT_FALSE(ParseSharding("{mesh['a'=2], [{'1'}]}").ok());
  EXPECT_FALSE(ParseSharding("{mesh['a'=2], [{'-1'}]}").ok());
}

TEST(MeshAxes, UnreducedOnesMayFollowTheMeshDirectly) {
  const Sharding usual = OverMesh("'a'=2,'b'=4", "[], unreduced={'b'}");
  EXPECT_EQ(OverMesh("'a'=2,'b'=4", "unreduced{'b'}"), usual);
  EXPECT_EQ(OverMesh("'a'=2,'b'=4", "unreduced={'b'}"), usual);
}

TEST(WindowFields, HaveAnEntryForEachDimension) {
  EXPECT_TRUE(ParseWindow("size=2x2 rhs_reversal=0x1").ok());
  for (const char* field :
       {"stride=1", "pad=0_0", "rhs_reversal=1", "rhs_reversal=1x1x1"}) {
    EXPECT_FALSE(ParseWindow(internal::Cat("size=2x2 ", field)).ok()) << field;
  }
}

TEST(ReplacedShape, IsWarnedOfIfAnythingWrittenIsLost) {
  const auto warning_count = [](std::string_view data) {
    const std::string text = internal::Cat(
        "ENTRY e { p = f32[2,3]{0,1} parameter(0)  t = token[] after-all()  s "
        "= (",
        data, ", u32[], token[]) send(p, t) }");
    return Parse(*Source::FromText(text)).diagnostics.size();
  };
  EXPECT_EQ(warning_count("f32[2,3]{0,1}"), 0);
  EXPECT_EQ(warning_count("f32[2,3]"), 0);
  EXPECT_EQ(warning_count("f32[2,3]{1,0}"), 1);
  EXPECT_EQ(warning_count("f32[2,3]{0,1:S(1)}"), 1);
  EXPECT_EQ(warning_count("f32[<=2,3]"), 1);
}

}  // namespace
}  // namespace hlo
