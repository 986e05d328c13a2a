// A marker word stands in every place where text can, and must come out in
// nothing that is made to be shared.

#include <zconf.h>
#include <zlib.h>

#include <cstddef>
#include <iterator>
#include <random>
#include <set>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hlo/base/strings.h"
#include "hlo/export/pprof/pprof.h"
#include "hlo/export/viewer/viewer.h"
#include "hlo/hlo.h"
#include "hlo/io/proto/proto.h"
#include "hlo/ir/internal/metadata_fields.h"

namespace hlo {
namespace {

using internal::Cat;
using ::testing::HasSubstr;
using ::testing::Not;

// `MARK` stands for the marker, `BASE64` for the same encoded, and `METADATA`
// for every field of the metadata. 7351 is data.
constexpr std::string_view kEveryPlace =
    R"hlo(HloModule MARK, num_partitions=2, entry_computation_layout={(f32[4]{0:Q(MARK)})->f32[4]{0}}, debug_attributes={MARK}, MARK_header="MARK", frontend_attributes={MARK="MARK",xla.sdy.meshes={MARK = #sdy.mesh<["MARK"=2]>, "MARK 2" = #sdy.mesh<[]>}}, origin_recovery_table={ {"MARK"} : {"MARK"} }
FileNames
1 "/home/MARK.py"
FunctionNames
1 "MARK"
FileLocations
1 {file_name_id=1 function_name_id=1 line=7351}
StackFrames
1 {file_location_id=1 parent_frame_id=1}
MARK_sum { MARK_a = f32[] parameter(0) MARK_b = f32[] parameter(1) MARK_c = add(MARK_a, MARK_b) }
MARK_side { MARK_d = f32[4] parameter(0) MARK_e = negate(MARK_d) }, execution_thread="MARK"
MARK_plain (MARK_label: f32[4]) -> f32[4] { MARK_f = f32[4] parameter(0) }, MARK_note=MARK
ENTRY MARK_main {
  MARK_in = f32[4]{0:Q(MARK)} parameter(0), metadata={METADATA MARK=7351}
  MARK_x = f32[4] copy(MARK_in), sharding={mesh['MARK'=2], [{'MARK'}], metadata={op_type="sdy::reduction_op" op_name="MARK"}}
  MARK_1 = f32[11] constant({7351,0,0,0,0,0,0,0,0,0,0}), origin={{"MARK"}}, statistics={visualizing_index=0,MARK=7351}
  MARK_2 = (s32[], (u16[11])) constant((1, ({7351,0,0,0,0,0,0,0,0,0,0})))
  MARK_3 = f32[2]{0:Q(MARK)} constant({1, 2})
  MARK_4 = f32[4] all-reduce(MARK_x), replica_groups=mesh['MARK'=2] {'MARK'}, to_apply=MARK_sum, backend_config={"collective_backend_config":{"is_sync":true,"MARK":7351,"backend":"MARK","backend":"DEFAULT"}}
  MARK_5 = ((f32[4]), f32[4], s32[]) async-start(MARK_x), calls=MARK_side, async_execution_thread="MARK"
  MARK_6 = f32[4] async-done(MARK_5)
  MARK_7 = f32[4] domain(MARK_x), domain={kind="sharding", entry={replicated metadata={op_name="MARK"}}, exit={mesh['MARK'=2], [{}]}}
  MARK_8 = f32[4] domain(MARK_x), domain={kind="MARK", entry={replicated}, exit={replicated}}
  MARK_t = token[] after-all()
  MARK_9 = (f32[4], token[]) infeed(MARK_t), infeed_config="MARK"
  MARK_10 = token[] outfeed(MARK_x, MARK_t), outfeed_shape=f32[4]{0:Q(MARK)}, outfeed_config="MARK"
  MARK_11 = f32[4] custom-call(MARK_x), custom_call_target="MARK", backend_config={"size":7351}, operand_layout_constraints={f32[4]{0:P(f32[4]{0:Q(MARK)})}}, literal=s32[11] {7351,0,0,0,0,0,0,0,0,0,0}
  MARK_12 = f32[4] custom-call(MARK_x), custom_call_target="xla.sdy.MARK", frontend_attributes={xla.sdy.sharding="#sdy.sharding<@\"MARK 2\", [{\"MARK\"}], MARK>"}
  MARK_13 = f32[4] custom-call(MARK_x), custom_call_target="__cublas$MARK", frontend_attributes={xla.sdy.sharding="#sdy.sharding<@MARK, [{\\\"MARK\\\"}]>",xla.sdy.MARK="1"}
  MARK_14 = f32[4] custom-call(MARK_x), custom_call_target="tpu_custom_call", backend_config={"custom_call_config":{"body":"BASE64"}}
  MARK_15 = f32[4] custom-call(MARK_x), custom_call_target="__gpu$xla.gpu.triton", backend_config="{grid_x = 1 : i32, ir = \"loc(\\22MARK\\22), 7351\", name = \"MARK\"}"
  MARK_16 = ((f32[4]), f32[4], s32[]) custom-call-start(MARK_x), custom_call_target="triton_kernel_call", backend_config="x\234MARK"
  MARK_17 = f32[4] custom-call-done(MARK_16)
  MARK_18 = f32[4] call(MARK_x), to_apply=MARK_plain, is_composite=true, frontend_attributes={composite.name="MARK.op",composite.attributes={alpha = 7351 : i32}}
  MARK_19 = f32[4] fusion(MARK_x), kind=kMARK, calls=MARK_plain, backend_config="[7351]"
  MARK_20 = f32[4] MARK-op(MARK_x), MARK_edge={MARK_x, MARK_plain, 7351}, data={7351}, custom_call_target="MARK", dimensions={0}
  MARK_21 = f32[] dot(MARK_x, MARK_x), lhs_contracting_dims={0}, rhs_contracting_dims={0}, operand_precision={MARK,default}, result_accuracy={MARK=1}
  ROOT MARK_22 = f32[4] negate(MARK_x), frontend_attributes={_scheduling_group_id="MARK",_xla_megascale_target="{MARK}"}
}
)hlo";

// Loose instructions, whose operands, callees and starts are missing.
constexpr std::string_view kFragment = R"hlo(
  %MARK_1 = f32[8]{0} fusion(f32[8]{0} %MARK_2), kind=kLoop, calls=%MARK_3
  %MARK_4 = f32[8]{0} conditional(s32[] %MARK_5, %MARK_1), branch_computations={%MARK_6, /* MARK */ %MARK_7}
  %MARK_8 = f32[8]{0} all-to-all-done(((f32[8]), f32[8]) %MARK_9)
)hlo";

// Some faults and old forms, for the page to report.
constexpr std::string_view kFaulty = R"hlo(HloModule faulty
ENTRY main {
  x = f32[4] parameter(0), metadata={op_name="x" source_file="f.py" source_line=1}
  y = f32[5] parameter(1), novel=1
  less = pred[4] less-than(x, x)
  ROOT sum = f32[4] add(x, y)
}
)hlo";

class Marker {
 public:
  explicit Marker(int seed) : random_(seed) {
    while (word_.size() < 9) word_ += "QZqz"[Below(4)];
  }

  const std::string& word() const { return word_; }
  std::string encoded() const { return absl::Base64Escape(word_); }
  size_t Below(size_t limit) { return random_() % limit; }

  std::string In(std::string_view text) const {
    std::string fields = "stack_frame_id=1";
    for (const auto& field : internal::kMetadataFields) {
      if (field.text != nullptr || field.optional_text != nullptr)
        fields += Cat(" ", field.name, "=\"", word_, "\"");
    }
    return absl::StrReplaceAll(
        internal::ToAbsl(text),
        {{"MARK", word_}, {"BASE64", encoded()}, {"METADATA", fields}});
  }

  // `module` with comments, in a log, a note or a program.
  std::string Around(std::string_view module) {
    constexpr const char* kComments[] = {"", " // MARK", " /* MARK */"};
    constexpr struct {
      const char *before, *prefix, *after;
    } kSurroundings[] = {
        {"// MARK\n", "", "// MARK\n"},
        {"+ TOKEN=MARK python train.py\n", "", "Done on MARK.\n"},
        {"", "[MARK 12:00:01] ", ""},
        {"I1231 MARK.cc:12] ", "", ""},
        {"auto MARK = R\"hlo(\n", "", ")hlo\"; // MARK\n"},
    };
    const auto& around = kSurroundings[Below(std::size(kSurroundings))];
    std::string text = around.before;
    for (const auto line :
         absl::StrSplit(internal::ToAbsl(module), '\n', absl::SkipEmpty())) {
      const std::string spaced = absl::StrReplaceAll(
          line, {{"(x, ", Below(2) ? "(x, /* MARK */ " : "(x, "}});
      text += Cat(around.prefix, spaced, kComments[Below(3)], "\n");
    }
    return In(text + around.after);
  }

 private:
  std::mt19937 random_;
  std::string word_;
};

constexpr int kSeeds = 40;

ParseResult Parsed(const std::string& text, const std::string& name = "m.hlo") {
  ParseResult result = Parse(Source::FromText(text, name).value());
  EXPECT_TRUE(result.ok()) << result.diagnostics.ToString();
  return result;
}

// The JSON in a page.
std::string DataOf(const std::string& page) {
  const size_t begin = page.find('>', page.rfind("id=\"data\"")) + 1;
  std::string packed;
  EXPECT_TRUE(absl::Base64Unescape(
      page.substr(begin, page.find('<', begin) - begin), &packed));
  std::string json(size_t{1} << 20, '\0');
  uLongf size = json.size();
  EXPECT_EQ(
      uncompress(reinterpret_cast<Bytef*>(json.data()), &size,
                 reinterpret_cast<const Bytef*>(packed.data()), packed.size()),
      Z_OK);
  return json.substr(0, size);
}

// Everything that a module can be written as.
std::string EveryForm(const Module& module, const HtmlOptions& page = {}) {
  return Cat(Print(module), PrintJson(module), ToProto(module).bytes,
             PrintDot(module.entry()), DataOf(PrintHtml(module, page).value()),
             PrintPprof(ProfileOf(module, ComputeCost(module))));
}

// The kinds that hold only numbers, fixed words and parts of the module.
bool IsFreeOfText(ValueKind kind) {
  using enum ValueKind;
  return std::set{kBool,
                  kInt,
                  kFloat,
                  kBoolList,
                  kIntList,
                  kIntLists,
                  kComputation,
                  kComputationList,
                  kInstructionList,
                  kBufferDonors,
                  kDimensionLabels,
                  kOperandAliases,
                  kPadding,
                  kParameterAliases,
                  kPrecisionList,
                  kResultAccuracy,
                  kSliceRanges,
                  kSparsityConfig,
                  kWindow,
                  kApiVersion,
                  kComparisonDirection,
                  kComparisonType,
                  kConvolutionKind,
                  kCustomCallSchedule,
                  kDotAlgorithm,
                  kFftType,
                  kFusionKind,
                  kGroupMode,
                  kPaddingType,
                  kRandomAlgorithm,
                  kRandomDistribution,
                  kTransposition}
      .contains(kind);
}

// When this fails for a new attribute, give it a rule in anonymize's Scrubber
// and a place in kEveryPlace.
TEST(PrivacyTest, TheMarkerIsInEveryAttributeThatCanHoldText) {
  const Marker marker(0);
  const Module module = ParseModule(marker.In(kEveryPlace)).value();
  std::set<AttributeId> marked;
  const auto note = [&](const auto& owner) {
    for (const Attribute attribute : owner.attributes()) {
      if (PrintValue(attribute.value()).find(marker.word()) !=
              std::string::npos ||
          PrintValue(attribute.value()).find("7351") != std::string::npos) {
        marked.insert(attribute.id());
      }
    }
  };
  note(module);
  for (const Computation computation : module.computations()) {
    note(computation);
    for (const Instruction each : computation.instructions()) note(each);
  }
  for (const AttributeId id : AllAttributeIds()) {
    EXPECT_TRUE(IsFreeOfText(AttributeKind(id)) || marked.contains(id))
        << AttributeName(id);
  }
}

TEST(PrivacyTest, NoMarkerIsInAnAnonymizedModule) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    Marker marker(seed);
    const std::string text =
        seed % 4 == 0 ? marker.In(kFragment) : marker.Around(kEveryPlace);
    SCOPED_TRACE(text);
    const ParseResult read = Parsed(text, Cat("/", marker.word(), ".hlo"));
    ASSERT_EQ(read.modules.size(), 1);
    const auto coin = [&] { return marker.Below(4) == 0; };
    const auto result =
        Anonymize(read.modules[0], {coin(), coin(), coin(), coin()});
    ASSERT_EQ(result.status(), absl::OkStatus());
    std::string shared = EveryForm(result->module);
    for (const Leftover& leftover : result->leftovers) shared += leftover.text;
    for (const Removal& removal : result->removals)
      shared += absl::StrJoin(removal.places, " ");
    for (const std::string& secret :
         {marker.word(), marker.encoded(), std::string("7351")}) {
      EXPECT_THAT(shared, Not(HasSubstr(secret)));
    }
    EXPECT_EQ(result->module.instruction_count(),
              read.modules[0].instruction_count());
  }
}

TEST(PrivacyTest, NothingFromAroundAModuleIsInWhatIsMadeOfIt) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    Marker marker(seed);
    const std::string text = marker.Around(kFaulty);
    SCOPED_TRACE(text);
    const ParseResult read = Parsed(text, Cat("/", marker.word(), "/m.hlo"));
    ASSERT_EQ(read.modules.size(), 1);
    const std::string shared =
        EveryForm(read.modules[0], {.diagnostics = read.diagnostics}) +
        Reducer::For(read.modules[0]).value().best().text;
    EXPECT_THAT(shared, Not(HasSubstr(marker.word())));
    EXPECT_THAT(shared, HasSubstr("\"file\":\"m.hlo\""));
    EXPECT_THAT(shared, testing::ContainsRegex(
                            "m.hlo:[0-9]+:[0-9]+: operand 1 of add must"));
  }
}

}  // namespace
}  // namespace hlo
