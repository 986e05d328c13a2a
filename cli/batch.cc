#include "hlo/cli/batch.h"

#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <numeric>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/io/files.h"

namespace hlo::cli {
namespace {

// Bounds both the text that is being worked on at once and the text whose
// output waits for its turn. A larger file is worked on alone.
constexpr uintmax_t kBytesAtOnce = uintmax_t{1} << 30;
constexpr size_t kMostThreads = 256;

// Large files go first, so that the threads finish together; but only within
// each run of kBytesAtOnce, so that output need not wait for the very end.
std::vector<size_t> WorkOrder(const std::vector<FileList::File>& files) {
  std::vector<size_t> order(files.size());
  std::iota(order.begin(), order.end(), 0);
  for (auto begin = order.begin(); begin != order.end();) {
    auto end = begin;
    for (uintmax_t bytes = 0; end != order.end() && bytes < kBytesAtOnce;) {
      bytes += files[*end++].size;
    }
    std::ranges::stable_sort(begin, end, std::greater<>(),
                             [&](size_t file) { return files[file].size; });
    begin = end;
  }
  return order;
}

void ReportSkipped(const std::vector<std::string>& paths, Console& console) {
  constexpr size_t kMostNamed = 5;
  for (size_t i = 0; i < std::min(paths.size(), kMostNamed); ++i) {
    console.Note(internal::Cat(
        "skipped ", paths[i], ", which may hold HLO; name it to have it read"));
  }
  if (paths.size() > kMostNamed)
    console.Note(internal::Cat("skipped ", paths.size() - kMostNamed,
                               " more like those"));
}

class Batch {
 public:
  Batch(std::vector<FileList::File> files, Console& console, FileTask task)
      : files_(std::move(files)),
        order_(WorkOrder(files_)),
        task_(task),
        console_(console),
        outputs_(files_.size()) {}

  ExitCode Run(size_t threads) {
    // Where there is no room for another thread, std::thread would abort.
    const auto work = [](void* batch) -> void* {
      static_cast<Batch*>(batch)->Work();
      return nullptr;
    };
    std::vector<pthread_t> others;
    for (pthread_t other{};
         others.size() + 1 < std::min({threads, files_.size(), kMostThreads}) &&
         pthread_create(&other, nullptr, work, this) == 0;) {
      others.push_back(other);
    }
    Work();
    for (const pthread_t other : others) pthread_join(other, nullptr);
    return code_;
  }

 private:
  bool IsOver() const {
    return started_ == order_.size() || console_.write_failed();
  }

  bool NextFits() const {
    return bytes_in_work_ == 0 ||
           bytes_in_work_ + files_[order_[started_]].size <= kBytesAtOnce;
  }

  void Work() {
    std::unique_lock lock(mutex_);
    while (true) {
      file_finished_.wait(lock, [this] { return IsOver() || NextFits(); });
      if (IsOver()) return;
      const size_t index = order_[started_++];
      const FileList::File& file = files_[index];
      Console output = console_.Deferred();
      bytes_in_work_ += file.size;
      lock.unlock();
      const ExitCode code = task_(file.path, output);
      lock.lock();
      bytes_in_work_ -= file.size;
      code_ = std::max(code_, code);
      outputs_[index] = std::move(output);
      ShowWhatIsReady();
      file_finished_.notify_all();
    }
  }

  void ShowWhatIsReady() {
    for (; shown_ < outputs_.size() && outputs_[shown_]; ++shown_) {
      console_.Release(*std::exchange(outputs_[shown_], std::nullopt));
    }
    console_.ShowProgress(
        internal::Cat(++finished_, " of ", files_.size(), " files"));
  }

  const std::vector<FileList::File> files_;
  const std::vector<size_t> order_;
  const FileTask task_;

  std::mutex mutex_;  // Guards all below.
  std::condition_variable file_finished_;
  Console& console_;
  std::vector<std::optional<Console>> outputs_;
  size_t started_ = 0;
  size_t finished_ = 0;
  size_t shown_ = 0;
  uintmax_t bytes_in_work_ = 0;
  ExitCode code_ = ExitCode::kSuccess;
};

}  // namespace

ExitCode ForEachFile(const Arguments& arguments, Console& console,
                     FileTask task) {
  ExitCode code = ExitCode::kSuccess;
  std::vector<FileList::File> files;
  for (const std::string& operand : arguments.operands()) {
    const FileList list = ListFiles(operand);
    files.insert(files.end(), list.files.begin(), list.files.end());
    ReportSkipped(list.skipped, console);
    for (const absl::Status& error : list.errors) {
      code = console.Fail(ExitCode::kTrouble, error);
    }
  }
  if (files.size() == 1) return std::max(code, task(files[0].path, console));
  auto threads = static_cast<size_t>(arguments.Count(kJobsFlag).value_or(0));
  if (threads == 0) threads = std::thread::hardware_concurrency();
  return std::max(code, Batch(std::move(files), console, task).Run(threads));
}

}  // namespace hlo::cli
