#include "hlo/editor/internal/tuple_web.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/semantics.h"
#include "hlo/shape/subshapes.h"

namespace hlo::internal {
namespace {

// Tuples of tuples can double with each line.
constexpr size_t kMostMembers = size_t{1} << 22;

DataRule DataRuleOf(Instruction instruction) {
  return InfoOf(instruction.opcode()).cost.data;
}

// Whether its result is its first operand, or a copy of that.
bool PassesOn(Instruction instruction) {
  return DataRuleOf(instruction) == DataRule::kAlias ||
         instruction.opcode() == Opcode::kCopy;
}

IntList Within(int64_t element, IntList place) {
  place.insert(place.begin(), element);
  return place;
}

// Pairs of values that a caller makes one: an operand and its parameter, a root
// and the result. Empty unless it passes whole values, and fits its callees.
std::vector<std::pair<Instruction, Instruction>> TiesOf(Instruction caller) {
  std::vector<std::pair<Instruction, Instruction>> ties;
  const CalleeRole role = CalleeRoleOf(caller.opcode());
  const bool is_loop = caller.opcode() == Opcode::kWhile;
  const bool is_branch = role == CalleeRole::kBranch;
  if (!is_loop && !is_branch && role != CalleeRole::kCalled &&
      role != CalleeRole::kFused) {
    return {};
  }
  const std::vector<Computation> callees = caller.callees();
  for (size_t i = 0; i < callees.size(); ++i) {
    const auto passed = is_branch
                            ? caller.operands().subspan(
                                  std::min(i + 1, caller.operands().size()), 1)
                            : caller.operands();
    const auto parameters = callees[i].parameters();
    if (passed.size() != parameters.size()) return {};
    for (size_t k = 0; k < passed.size(); ++k)
      ties.emplace_back(passed[k], parameters[k]);
    if (!is_loop || i == 0) ties.emplace_back(callees[i].root(), caller);
  }
  if (is_loop && !ties.empty()) ties.emplace_back(caller.operands()[0], caller);
  return ties;
}

class TupleTracer {
 public:
  explicit TupleTracer(Instruction tuple)
      : width_(tuple.shape().tuple_shapes().size()) {
    Reach(tuple, {});
  }

  absl::StatusOr<TupleWeb> Run() && {
    for (size_t next = 0; next < web_.members.size() && status_.ok(); ++next) {
      const auto [value, place] = web_.members[next];  // The list grows.
      FollowSource(value, place);
      for (const Instruction user : value.users())
        FollowUse(user, value, place);
      if (value.is_root() || value.opcode() == Opcode::kParameter) {
        for (const Instruction caller : value.parent().callers())
          FollowTies(caller, value, place);
      }
    }
    if (!status_.ok()) return status_;
    return std::move(web_);
  }

 private:
  void Reach(Instruction value, IntList place) {
    if (!seen_.emplace(value, place).second) return;
    const absl::StatusOr<Shape> part = GetSubshape(value.shape(), place);
    if (!part.ok() || !part->is_tuple() ||
        part->tuple_shapes().size() != width_) {
      return status_.Update(
          Refusal("the shape of ", Quoted(value.name()), " has no tuple of ",
                  Counted(static_cast<int64_t>(width_), "element"),
                  " where its neighbours do"));
    }
    if (web_.members.size() == kMostMembers) {
      return status_.Update(
          Refusal("the tuple is in over ", kMostMembers, " places"));
    }
    web_.members.push_back({value, std::move(place)});
  }

  void FollowSource(Instruction value, const IntList& place) {
    const DataRule rule = DataRuleOf(value);
    const auto operands = value.operands();
    const int64_t* index = value.Get(attr::kIndex);
    if (rule == DataRule::kParameter || rule == DataRule::kConstant) return;
    if (rule == DataRule::kTuple && place.empty()) {
      web_.makers.push_back(value);
    } else if (rule == DataRule::kTuple && place[0] < std::ssize(operands)) {
      Reach(operands[place[0]], {place.begin() + 1, place.end()});
    } else if (rule == DataRule::kElement && index != nullptr) {
      Reach(operands[0], Within(*index, place));
    } else if (PassesOn(value)) {
      Reach(operands[0], place);
    } else {
      FollowTies(value, value, place);
    }
  }

  void FollowUse(Instruction user, Instruction value, const IntList& place) {
    const DataRule rule = DataRuleOf(user);
    const int64_t* index = user.Get(attr::kIndex);
    if (rule == DataRule::kTuple) {
      for (int64_t i = 0; i < std::ssize(user.operands()); ++i) {
        if (user.operands()[i] == value) Reach(user, Within(i, place));
      }
    } else if (rule == DataRule::kElement && index != nullptr) {
      if (place.empty()) {
        web_.readers.push_back(user);
      } else if (place[0] == *index) {
        Reach(user, {place.begin() + 1, place.end()});
      }
    } else if (PassesOn(user) && user.operands()[0] == value) {
      Reach(user, place);
    } else {
      FollowTies(user, value, place);
    }
  }

  void FollowTies(Instruction caller, Instruction value, const IntList& place) {
    bool is_tied = false;
    for (const auto& [one, other] : TiesOf(caller)) {
      if (one != value && other != value) continue;
      Reach(one == value ? other : one, place);
      is_tied = true;
    }
    if (is_tied) return;
    status_.Update(Refusal("the ", caller.opcode_name(), " ",
                           Quoted(caller.name()), " needs the whole tuple"));
  }

  const size_t width_;
  TupleWeb web_;
  absl::flat_hash_set<std::pair<Instruction, IntList>> seen_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<TupleWeb> TraceTuple(Instruction tuple) {
  if (!tuple.shape().is_tuple())
    return Refusal(Quoted(tuple.name()), " is not a tuple");
  return TupleTracer(tuple).Run();
}

}  // namespace hlo::internal
