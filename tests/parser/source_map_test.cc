#include "hlo/parser/source_map/source_map.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"

namespace hlo {
namespace {

using NodeKind = SourceNode::Kind;
using Placement = SourceComment::Placement;
using ::testing::ElementsAre;

constexpr std::string_view kMapped = R"(// RUN: tool
HloModule m, is_scheduled=true
%sum (a: f32[], b: f32[]) -> f32[] {
  %a = f32[] parameter(0)
  %b = f32[] parameter(1)  // right
  ROOT %s = f32[] add(f32[] %a, %b)
}
ENTRY main {
  x = f32[4] parameter(0), metadata={op_name="a//b"}
  // The zero.
  zero = f32[] constant(0)
  n = negate(exponential(x)), backend_config={/* kept */}
  ROOT r = f32[] reduce(n, /*init*/ zero), dimensions={0}, to_apply=%sum, control-predecessors={x}
}
// The end.
)";

class SourceMapTest : public testing::Test {
 protected:
  Instruction I(std::string_view name) const {
    return parsed.module.FindInstruction(name).value();
  }
  const SourceNode* At(std::string_view text) const {
    return map.At(static_cast<uint32_t>(kMapped.find(text)));
  }
  std::vector<std::string_view> Texts(
      const std::vector<const SourceNode*>& nodes) const {
    std::vector<std::string_view> texts;
    for (const SourceNode* node : nodes)
      texts.push_back(map.TextOf(node->range()));
    return texts;
  }

  MappedModule parsed = ParseModuleWithMap(kMapped).value();
  const SourceMap& map = parsed.map;
};

TEST_F(SourceMapTest, AnInstructionHasANodeForEachPart) {
  EXPECT_THAT(Texts(map.NodeOf(I("s"))->children()),
              ElementsAre("ROOT", "s", "f32[]", "add", "f32[] %a", "%b"));
  EXPECT_THAT(Texts(map.NodeOf(I("x"))->children()),
              ElementsAre("x", "f32[4]", "parameter", "(0)",
                          R"(metadata={op_name="a//b"})"));
  EXPECT_EQ(At("dimensions")->attribute()->id(), attr::kDimensions);
  EXPECT_EQ(At("is_scheduled")->parent()->kind(), NodeKind::kHeader);
}

TEST_F(SourceMapTest, AnOffsetLeadsToWhatStandsThere) {
  EXPECT_EQ(At("zero)")->kind(), NodeKind::kUse);
  EXPECT_EQ(At("zero)")->instruction(), I("zero"));
  EXPECT_EQ(At("zero =")->kind(), NodeKind::kDefinition);
  EXPECT_EQ(At("zero =")->instruction(), I("zero"));
  EXPECT_EQ(At("sum, control")->computation(), I("s").parent());
  EXPECT_EQ(At("exponential")->parent()->instruction(), I("n").operands()[0]);
  EXPECT_EQ(At("RUN"), nullptr);
}

TEST_F(SourceMapTest, UsesAreInOperandsAttributesAndSignatures) {
  const auto parents = [&](const std::vector<const SourceNode*>& uses) {
    std::vector<NodeKind> kinds;
    for (const SourceNode* use : uses) kinds.push_back(use->parent()->kind());
    return kinds;
  };
  EXPECT_THAT(parents(map.UsesOf(I("a"))),
              ElementsAre(NodeKind::kSignature, NodeKind::kOperand));
  EXPECT_THAT(parents(map.UsesOf(I("x"))),
              ElementsAre(NodeKind::kOperand, NodeKind::kAttribute));
  EXPECT_THAT(Texts(map.UsesOf(I("s").parent())), ElementsAre("sum"));
}

TEST_F(SourceMapTest, CommentsKnowTheirOwners) {
  std::vector<std::string> seen;
  for (const SourceComment& comment : map.comments()) {
    constexpr const char* kPlaces[] = {" before ", " inside ", " after "};
    const std::string_view owner =
        comment.owner == nullptr
            ? "nothing"
            : map.TextOf(comment.owner->Child(NodeKind::kDefinition)->range());
    seen.push_back(std::string(map.TextOf(comment.range)) +
                   kPlaces[static_cast<int>(comment.placement)] +
                   std::string(owner));
  }
  EXPECT_THAT(seen, ElementsAre("// RUN: tool before m", "// right after b",
                                "// The zero. before zero", "/*init*/ inside r",
                                "// The end. inside nothing"));
  ASSERT_EQ(map.CommentsOf(*map.NodeOf(I("b"))).size(), 1);
  EXPECT_EQ(map.CommentsOf(*map.NodeOf(I("zero")))[0].placement,
            Placement::kBefore);
}

TEST_F(SourceMapTest, WhatIsNewOrOfAnotherModuleHasNoNode) {
  EXPECT_EQ(map.NodeOf(Editor(parsed.module).Clone(I("zero")).value()),
            nullptr);
  const Module other = Clone(parsed.module);
  EXPECT_FALSE(map.IsOf(other));
  EXPECT_EQ(map.NodeOf(other.entry()), nullptr);
  EXPECT_TRUE(map.UsesOf(other.computations()[0]).empty());
}

TEST(SourceMapsTest, AreMadeOnRequestForEachSoundModule) {
  const Source source = Source::FromText(
                            "HloModule a\ne { x = f32[] parameter(0) }\n"
                            "HloModule b\ne { x = f32[] negate(y) }\n"
                            "// c\nHloModule c\ne { x = f32[] parameter(0) }")
                            .value();
  EXPECT_TRUE(Parse(source).source_maps.empty());
  const ParseResult result = Parse(source, {.source_maps = true});
  ASSERT_EQ(result.source_maps.size(), 2);
  EXPECT_TRUE(result.source_maps[1].IsOf(result.modules[1]));
  EXPECT_EQ(result.source_maps[1].TextOf(result.source_maps[1].extent()),
            "// c\nHloModule c\ne { x = f32[] parameter(0) }");
}

TEST(SourceMapsTest, ADamagedModuleEndsWhereTheNextBegins) {
  const Source source = *Source::FromText(
      "HloModule a\ne { x = f32[] parameter(0) }\nf {\n  HloModule b\n\nENTRY "
      "e { x = f32[] parameter(0) }");
  const ParseResult result =
      internal::ParseKeepingDamagedModules(source, {.source_maps = true});
  ASSERT_EQ(result.source_maps.size(), 2);
  EXPECT_EQ(result.source_maps[1].extent().begin,
            source.text().find("HloModule b"));
}

}  // namespace
}  // namespace hlo
