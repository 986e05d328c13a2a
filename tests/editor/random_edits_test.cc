// After any sequence of edits, each was refused and changed nothing, or left a
// module that prints and reads back as an equivalent one.

#include <string>

#include "absl/status/statusor.h"
#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/tests/editor/fixture.h"
#include "hlo/tests/editor/random_editor.h"
#include "hlo/tests/support/files.h"

namespace hlo {
namespace {

void EditAtRandom(const std::string& text, uint64_t seed, int& done_count) {
  Module module = ParseModule(text).value();
  test::RandomEditor editor(module, seed);
  std::string before = Snapshot(module);
  for (int step = 0; step < 60; ++step) {
    const absl::Status status = editor.Edit();
    const std::string after = Snapshot(module);
    SCOPED_TRACE(testing::Message()
                 << "seed " << seed << ", " << editor.last_edit() << " in\n"
                 << before);
    if (status.ok()) {
      ++done_count;
      const absl::StatusOr<Module> read = ParseModule(Print(module));
      ASSERT_EQ(read.status(), absl::OkStatus());
      ASSERT_TRUE(IsEquivalent(*read, module) ||
                  test::HasContestedThread(module))
          << Diff(module, *read).ToString();
    } else {
      ASSERT_EQ(after, before) << status;
    }
    before = after;
  }
  ExpectConsistent(module);
}

TEST(RandomEditsTest, EachIsRefusedOrReadsBack) {
  int done_count = 0;
  for (uint64_t seed = 0; seed < 6 && !HasFailure(); ++seed) {
    EditAtRandom(std::string(kEditable), seed, done_count);
    EditAtRandom(test::ReadFile("testdata/round_trip/transfers.hlo"), seed,
                 done_count);
    EditAtRandom(std::string(test::kDerivedShapes), seed, done_count);
  }
  EXPECT_GT(done_count, 250);
}

}  // namespace
}  // namespace hlo
