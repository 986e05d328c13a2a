#include "hlo/export/dot/dot.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "re2/re2.h"

namespace hlo::dot_test {
namespace {

// The edges, as "from>to " with the names that the nodes show.
std::string Edges(const std::string& graph) {
  const auto name_of = [&](const std::string& id) {
    std::string name = "UNDRAWN";
    RE2::PartialMatch(graph, "\n  " + id + R"( \[label=<<b>([^<]*))", &name);
    return name;
  };
  const RE2 edge(R"((n\w+) -> (n\w+))");
  re2::StringPiece rest(graph);
  std::string edges;
  for (std::string from, to; RE2::FindAndConsume(&rest, edge, &from, &to);) {
    edges += name_of(from) + ">" + name_of(to) + " ";
  }
  return edges;
}

bool Shows(const std::string& graph, std::string_view text) {
  return graph.find(text) != std::string::npos;
}

TEST(Dot, DrawsEachUseOfAFusionAsACluster) {
  const Module module = ParseModule(R"(
    fused { p = f32[2] parameter(0) q = f32[] parameter(1)
            wide = f32[2] broadcast(q), dimensions={} ROOT d = f32[2] divide(p, wide) }
    ENTRY e { x = f32[2] parameter(0) half = f32[] constant(0.5)
              f = f32[2] fusion(x, half), kind=kLoop, calls=fused
              g = f32[2] fusion(f, half), kind=kLoop, calls=fused
              ROOT r = f32[2] negate(g), control-predecessors={f} })")
                            .value();
  const std::string graph = PrintDot(module.entry());
  EXPECT_EQ(Edges(graph), "x>d wide>d d>d wide>d d>r d>r ");
  for (const char* text : {"<b>f</b> kLoop", "<b>g</b> kLoop",
                           "operand 0 = 0.5", "<br/>f32[2]<", "style=dashed"}) {
    EXPECT_TRUE(Shows(graph, text)) << text << " in " << graph;
  }
  EXPECT_FALSE(Shows(graph, "half"));
}

TEST(Dot, DrawsALargeFusionAsOneNodeUnlessItIsTheCenter) {
  std::string text = "fused { n0 = f32[] parameter(0)\n";
  for (int i = 1; i <= 100; ++i) {
    text +=
        "n" + std::to_string(i) + " = negate(n" + std::to_string(i - 1) + ")\n";
  }
  const Module module = ParseModule(text +
                                    "} e { x = f32[] parameter(0) f = f32[] "
                                    "fusion(x), kind=kLoop, calls=fused }")
                            .value();
  EXPECT_EQ(Edges(PrintDot(module.entry())), "x>f ");
  EXPECT_TRUE(
      Shows(PrintDotAround(module.entry().root(), 1), "subgraph cluster"));
}

TEST(Dot, DrawsWhatIsAroundAnInstruction) {
  const Module module = ParseModule(R"(e {
      a = f32[] parameter(0) b = negate(a) sibling = negate(b) c = negate(b)
      other = f32[] parameter(1) d = add(c, other) e = negate(d) })")
                            .value();
  const Instruction center = *module.FindInstruction("c");
  EXPECT_EQ(Edges(PrintDotAround(center, 0)), "");
  EXPECT_EQ(Edges(PrintDotAround(center, 1)), "b>c c>d ");
  EXPECT_EQ(Edges(PrintDotAround(center, ~size_t{0})), "a>b b>c c>d d>e ");
  EXPECT_TRUE(Shows(PrintDotAround(center, 0), "+1 operand not shown"));
  EXPECT_TRUE(Shows(PrintDotAround(center, 0), "+1 user not shown"));
}

TEST(Dot, KeepsTextAsText) {
  const Module module =
      ParseModule(
          R"(e { c = f32[<=2] custom-call(), custom_call_target="></b>&\\N" })")
          .value();
  const std::string graph = PrintDot(module.entry());
  EXPECT_TRUE(Shows(graph, "f32[&lt;=2]")) << graph;
  EXPECT_TRUE(Shows(graph, R"("&gt;&lt;/b&gt;&amp;\\\\N")")) << graph;
}

}  // namespace
}  // namespace hlo::dot_test
