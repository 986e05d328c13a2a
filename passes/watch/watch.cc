#include "hlo/passes/watch.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/passes/watch/internal/unfolder.h"
#include "hlo/shape/compare.h"

namespace hlo {
namespace internal {
namespace {

// Only numbers the sites.
class SiteLister : public Unfolder {
 public:
  using Unfolder::Unfolder;

 private:
  void Observe(const ElementOrigin&, absl::Span<const Shadowed>,
               Shadowed&) override {}
  Instruction End(const Shadowed&) override { return clock(); }
};

}  // namespace
}  // namespace internal

bool WorksElementByElement(Instruction instruction) {
  const std::string* target = instruction.Get(attr::kCustomCallTarget);
  const auto lines_up = [&](Instruction operand) {
    return SameDimensions(operand.shape(), instruction.shape());
  };
  return IsElementwise(instruction.opcode()) ||
         (target != nullptr && target->starts_with("chlo.") &&
          std::ranges::all_of(instruction.operands(), lines_up));
}

absl::StatusOr<NanWatch> NanWatch::Of(const Module& module) {
  internal::SiteLister lister(module);
  if (absl::Status status = lister.Build(); !status.ok()) return status;
  NanWatch watch(module);
  watch.sites_ = lister.sites();
  watch.stride_ = std::max<int64_t>(lister.element_count(), 1);
  return watch;
}

absl::StatusOr<Module> NanWatch::Shadowed() const {
  return internal::AddShadows(*module_, stride_);
}

std::optional<ElementOrigin> NanWatch::Decode(int64_t number) const {
  if (number < 0 || number >= kInfinityOffset) return std::nullopt;
  const auto next = std::ranges::upper_bound(sites_, number % stride_, {},
                                             &ElementOrigin::element);
  if (next == sites_.begin()) return std::nullopt;
  ElementOrigin origin = *(next - 1);
  origin.element = number % stride_ - origin.element;
  return origin;
}

absl::StatusOr<Module> NanWatch::Probed(int64_t number) const {
  const std::optional<ElementOrigin> origin = Decode(number);
  if (!origin) return absl::InvalidArgumentError("no element has that number");
  return internal::AddProbe(*module_, number % stride_ - origin->element,
                            number / stride_, *origin);
}

}  // namespace hlo
