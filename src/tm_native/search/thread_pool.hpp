// Threads that share out a range of items.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace terra {

class ThreadPool {
 public:
  // Gets items `begin` to `end` - 1.
  using Task = std::function<void(std::size_t begin, std::size_t end)>;

  // `threads` counts the caller. The others start when they are first needed.
  explicit ThreadPool(int threads) noexcept;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // Covers items 0 to `count` - 1, shared out in runs of `grain`, and rethrows a task's exception.
  // One thread calls it at a time.
  void run(std::size_t count, std::size_t grain, const Task& task);

 private:
  class Crew;
  void forget_crew_after_fork() noexcept;

  std::size_t threads_;
  std::unique_ptr<Crew> crew_;
};

}  // namespace terra
