#include "hlo/io/parallel.h"

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <numeric>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "hlo/base/internal/threads.h"

namespace hlo::internal {
namespace {

// Bounds both the text that is being worked on at once and the text whose
// output waits for its turn.
constexpr uintmax_t kBytesAtOnce = uintmax_t{1} << 30;

// Large files go first, so that the threads finish together; but only within
// each run of kBytesAtOnce, so that output need not wait for the very end.
std::vector<size_t> WorkOrder(absl::Span<const uintmax_t> sizes) {
  std::vector<size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  for (auto begin = order.begin(); begin != order.end();) {
    auto end = begin;
    for (uintmax_t bytes = 0; end != order.end() && bytes < kBytesAtOnce;) {
      bytes += sizes[*end++];
    }
    std::ranges::stable_sort(begin, end, std::greater<>(),
                             [&](size_t file) { return sizes[file]; });
    begin = end;
  }
  return order;
}

class FileQueue {
 public:
  explicit FileQueue(absl::Span<const uintmax_t> sizes)
      : sizes_(sizes), order_(WorkOrder(sizes)) {}

  void Drain(absl::FunctionRef<void(size_t)> work,
             absl::FunctionRef<bool(size_t)> finish) {
    std::unique_lock lock(mutex_);
    while (true) {
      file_finished_.wait(lock, [this] { return IsOver() || NextFits(); });
      if (IsOver()) return;
      const size_t index = order_[started_++];
      bytes_in_work_ += sizes_[index];
      lock.unlock();
      work(index);
      lock.lock();
      bytes_in_work_ -= sizes_[index];
      if (!finish(index)) started_ = order_.size();
      file_finished_.notify_all();
    }
  }

 private:
  bool IsOver() const { return started_ == order_.size(); }
  bool NextFits() const {
    return bytes_in_work_ == 0 ||
           bytes_in_work_ + sizes_[order_[started_]] <= kBytesAtOnce;
  }

  const absl::Span<const uintmax_t> sizes_;
  const std::vector<size_t> order_;

  std::mutex mutex_;  // Guards all below.
  std::condition_variable file_finished_;
  size_t started_ = 0;
  uintmax_t bytes_in_work_ = 0;
};

}  // namespace

void WorkOnFiles(absl::Span<const uintmax_t> sizes, size_t jobs,
                 absl::FunctionRef<void(size_t)> work,
                 absl::FunctionRef<bool(size_t)> finish) {
  FileQueue queue(sizes);
  RunOnThreads(std::min(ThreadCount(jobs, sizes.size()), sizes.size()),
               [&] { queue.Drain(work, finish); });
}

}  // namespace hlo::internal
