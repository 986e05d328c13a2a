#include "hlo/base/internal/threads.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"

namespace hlo::internal {

size_t ThreadCount(size_t jobs, size_t worthwhile) {
  constexpr size_t kMostThreads = 256;
  if (jobs == 0 && worthwhile > 1) {
    jobs = std::min<size_t>(std::thread::hardware_concurrency(), worthwhile);
  }
  return std::clamp<size_t>(jobs, 1, kMostThreads);
}

// Where there is no room for another thread, std::thread would abort.
void RunOnThreads(size_t threads, absl::FunctionRef<void()> work) {
  const auto start = [](void* function) -> void* {
    (*static_cast<decltype(work)*>(function))();
    return nullptr;
  };
  std::vector<pthread_t> others;
  for (pthread_t other{}; others.size() + 1 < threads &&
                          pthread_create(&other, nullptr, start, &work) == 0;) {
    others.push_back(other);
  }
  work();
  for (const pthread_t other : others) pthread_join(other, nullptr);
}

void ForEachOnThreads(size_t threads, size_t count,
                      absl::FunctionRef<void(size_t)> work) {
  std::atomic<size_t> next = 0;
  RunOnThreads(std::min(threads, count), [&] {
    for (size_t index = next++; index < count; index = next++) work(index);
  });
}

}  // namespace hlo::internal
