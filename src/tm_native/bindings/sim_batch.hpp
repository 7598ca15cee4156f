// A batch as Python holds it, for its own calls and those of a search.
#pragma once

#include <mutex>
#include <optional>

#include "bindings/sim_support.hpp"
#include "sim/batch.hpp"

namespace terra::python {

using Numbers = Array<std::int64_t>;

class Selection {
 public:
  explicit Selection(const std::optional<Numbers>& indices) {
    if (indices) indices_ = copy_of(*indices);
  }
  [[nodiscard]] Indices get() const noexcept { return indices_ ? Indices(*indices_) : Indices(); }

 private:
  std::optional<std::vector<std::int64_t>> indices_;
};

// Lets Python threads share a batch: they take turns.
struct SharedBatch {
  std::optional<Batch> batch;
  std::mutex mutex;

  template <typename Work>
  void use(Work work) {
    without_gil([&] {
      const std::lock_guard lock(mutex);
      work(get());
    });
  }
  [[nodiscard]] std::size_t rows(Indices indices) noexcept {
    return indices ? indices->size() : get().size();
  }
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): Python sees it only once it is filled
  Batch& get() noexcept { return *batch; }
};

}  // namespace terra::python
