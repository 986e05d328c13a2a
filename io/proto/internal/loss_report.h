// The diagnostics of writing one proto.

#ifndef HLO_IO_PROTO_INTERNAL_LOSS_REPORT_H_
#define HLO_IO_PROTO_INTERNAL_LOSS_REPORT_H_

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/encoder.h"
#include "hlo/ir/module.h"

namespace hlo::internal::proto {

// Says each loss once, where it is first met.
class LossReport {
 public:
  explicit LossReport(Source source) : source_(std::move(source)) {}

  // `what` is such as "the unknown attribute 'x'".
  void Add(Severity severity, const std::string& what) {
    Say(severity,
        Cat("a proto cannot hold ", what,
            severity == Severity::kWarning ? "; it is left out" : ""));
  }

  // What `out` has refused since the last call, if anything. It was in `part`.
  void AddRefusal(Encoder& out, std::string_view part) {
    const std::string refusal = out.TakeRefusal();
    if (!refusal.empty()) Add(Severity::kError, Cat(refusal, ", in ", part));
  }

  void Say(Severity severity, const std::string& message) {
    constexpr size_t kMostErrors = 20;
    if (diagnostics.error_count() == kMostErrors ||
        !said_.insert(message).second)
      return;
    diagnostics.Add(
        {.code = DiagnosticCode::kCannotConvert,
         .severity = severity,
         .source = source_,
         .range = range,
         .message = Cat(Place(), message),
         .computation = Cat(instruction ? instruction->parent().name() : ""),
         .instruction = Cat(instruction ? instruction->name() : "")});
  }

  Diagnostics diagnostics;
  // Of what is being written.
  std::optional<SourceRange> range;
  std::optional<Instruction> instruction;

 private:
  std::string Place() const {
    return range || !instruction
               ? ""
               : Cat(Quoted(instruction->name()), " in ",
                     Quoted(instruction->parent().name()), ": ");
  }

  Source source_;
  std::set<std::string> said_;
};

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_LOSS_REPORT_H_
