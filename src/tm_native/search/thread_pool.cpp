#include "search/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace terra {
namespace {

std::int64_t process_id() noexcept {
#ifdef _WIN32
  return 0;  // there is no fork
#else
  return getpid();
#endif
}

}  // namespace

class ThreadPool::Crew {
 public:
  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  ~Crew() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    wake_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  [[nodiscard]] bool inherited() const noexcept { return owner_ != process_id(); }

  void hire(std::size_t workers) {
    try {
      while (workers_.size() < workers) workers_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {
      return;  // the system has no more threads; fewer give the same results
    }
  }

  void run(std::size_t count, std::size_t grain, const Task& task) {
    std::unique_lock lock(mutex_);
    task_ = &task;
    count_ = count;
    grain_ = grain;
    next_ = 0;
    ++job_;
    wake_.notify_all();
    work(lock);
    idle_.wait(lock, [this] { return busy_ == 0; });
    task_ = nullptr;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    for (std::uint64_t seen = 0;; seen = job_) {
      wake_.wait(lock, [&] { return closing_ || job_ != seen; });
      if (closing_) return;
      if (task_ != nullptr) work(lock);
    }
  }

  void work(std::unique_lock<std::mutex>& lock) {
    ++busy_;
    lock.unlock();
    std::exception_ptr failure;
    try {
      for (std::size_t begin = next_.fetch_add(grain_); begin < count_;
           begin = next_.fetch_add(grain_)) {
        (*task_)(begin, std::min(begin + grain_, count_));
      }
    } catch (...) {
      failure = std::current_exception();
      next_ = count_;
    }
    lock.lock();
    if (!failure_) failure_ = failure;
    if (--busy_ == 0) idle_.notify_one();
  }

  const std::int64_t owner_ = process_id();
  std::vector<std::thread> workers_;
  std::mutex mutex_;
  std::condition_variable wake_, idle_;
  const Task* task_ = nullptr;
  std::size_t count_ = 0, grain_ = 1;
  std::atomic<std::size_t> next_ = 0;
  std::uint64_t job_ = 0;
  int busy_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
};

ThreadPool::ThreadPool(int threads) noexcept
    : threads_(static_cast<std::size_t>(std::max(threads, 1))) {}

ThreadPool::~ThreadPool() { forget_crew_after_fork(); }

// A forked child has the crew's memory but not its threads: waking or joining them would hang.
void ThreadPool::forget_crew_after_fork() noexcept {
  if (crew_ && crew_->inherited()) {
    [[maybe_unused]] const Crew* const abandoned = crew_.release();
  }
}

void ThreadPool::run(std::size_t count, std::size_t grain, const Task& task) {
  const std::size_t threads = std::min(threads_, (count + grain - 1) / grain);
  if (threads <= 1) {
    task(0, count);
    return;
  }
  forget_crew_after_fork();
  if (!crew_) crew_ = std::make_unique<Crew>();
  crew_->hire(threads - 1);
  crew_->run(count, grain, task);
}

}  // namespace terra
