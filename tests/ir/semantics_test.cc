#include "hlo/ir/semantics.h"

#include <string_view>

#include "gtest/gtest.h"
#include "hlo/hlo.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/references.h"

namespace hlo {
namespace {

TEST(SemanticsTest, EachStartHasItsDone) {
  for (const Opcode opcode : AllOpcodes()) {
    const std::string_view name = OpcodeName(opcode);
    EXPECT_EQ(AsyncRoleOf(opcode) == AsyncRole::kDone, name.ends_with("-done"))
        << name;
    if (AsyncRoleOf(opcode) == AsyncRole::kStart) {
      EXPECT_EQ(StartOf(DoneOf(opcode).value()), opcode) << name;
    }
  }
  EXPECT_EQ(StartOf(Opcode::kAsyncUpdate), Opcode::kAsyncStart);
  EXPECT_EQ(SynchronousForm(Opcode::kCopyStart), Opcode::kCopy);
  EXPECT_EQ(SynchronousForm(Opcode::kAdd), Opcode::kAdd);
}

TEST(SemanticsTest, WhatNamesACalleeSaysWhatItIsFor) {
  for (const Opcode opcode : AllOpcodes()) {
    bool has_callee = false;
    for (const internal::AttributeUse use : internal::SchemaOf(opcode).uses()) {
      has_callee |= AttributeKind(use.id) == ValueKind::kComputation ||
                    AttributeKind(use.id) == ValueKind::kComputationList;
    }
    // An update or a done may repeat the callee of its start, and keeps none.
    EXPECT_EQ(CalleeRoleOf(opcode) != CalleeRole::kNone,
              has_callee && AsyncRoleOf(opcode) < AsyncRole::kUpdate)
        << OpcodeName(opcode);
  }
}

TEST(SemanticsTest, SideEffectsReachCallers) {
  const Module module = ParseModule(R"(
    inner { ROOT state = u64[2] rng-get-and-update-state(), delta=1 }
    outer { ROOT inner = u64[2] call(), to_apply=inner }
    ENTRY main {
      noisy = u64[2] call(), to_apply=outer
      ROOT quiet = u64[2] copy(noisy)
    })")
                            .value();
  const Instruction noisy = module.FindInstruction("noisy").value();
  EXPECT_FALSE(HasOwnSideEffect(noisy));
  EXPECT_TRUE(SideEffects(module).Of(noisy));
  EXPECT_FALSE(SideEffects(module).Of(module.entry().root()));
}

TEST(SemanticsTest, DiffAndEquivalenceAgreeOnDebugInformation) {
  const auto parse = [](const std::string& header, const std::string& tail) {
    return ParseModule("HloModule m" + header + "\ne { x = f32[] parameter(0)" +
                       tail + " }")
        .value();
  };
  const Module plain = parse("", "");
  const Module with_origin = parse("", R"(, origin={{"a"}})");
  EXPECT_TRUE(IsEquivalent(plain, with_origin));
  EXPECT_TRUE(Diff(plain, with_origin).empty());
  // These install callbacks, which change what a module does.
  const Module with_callbacks =
      parse(R"(, debug_attributes={{"x"}: ({callback_id=1})})", "");
  EXPECT_FALSE(IsEquivalent(plain, with_callbacks));
  EXPECT_FALSE(Diff(plain, with_callbacks).empty());
}

}  // namespace
}  // namespace hlo
