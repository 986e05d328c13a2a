// Prints a module's computations on several threads, each with a printer of its
// own. They take turns at the sink, in the order of the text.

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/internal/threads.h"
#include "hlo/ir/internal/batches.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/module_printer.h"

namespace hlo::internal {
namespace {

class Turns {
 public:
  void WaitFor(size_t turn) {
    std::unique_lock lock(mutex_);
    passed_.wait(lock, [&] { return current_ == turn; });
  }
  void Pass() {
    const std::lock_guard lock(mutex_);
    ++current_;
    passed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable passed_;
  size_t current_ = 0;
};

}  // namespace

void ModulePrinter::PrintOnThreads(const Module& module, size_t threads) const {
  // A printer goes on for so long before it waits for its turn.
  constexpr size_t kMostHeldBack = size_t{4} << 20;
  const std::vector<absl::Span<const Computation>> batches =
      InBatches(plan_->order.computations(), threads);
  std::atomic<size_t> next = 0;
  Turns turns;
  RunOnThreads(std::min(threads, batches.size()), [&] {
    size_t batch = 0;
    const auto write_in_turn = [&](std::string_view text) {
      turns.WaitFor(batch);
      sink_(text);
    };
    ModulePrinter printer(plan_, options_, write_in_turn);
    printer.MakeCaches(Access::Data(module));
    printer.flush_size_ = kMostHeldBack;
    for (batch = next++; batch < batches.size(); batch = next++) {
      printer.PrintComputations(batches[batch]);
      turns.Pass();
    }
  });
}

}  // namespace hlo::internal
