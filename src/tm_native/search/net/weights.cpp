#include "search/net/weights.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <stdexcept>

#include "search/checksum.hpp"

namespace terra::net {
namespace {

constexpr std::array<std::uint8_t, 8> kHeader{'T', 'M', 'N', 'N', 2, 0, 0, 0};
constexpr int kMostNumbers = 1 << 25;  // rows of zeros take no room, so the file sets no limit

[[noreturn]] void damaged(const std::string& how) {
  throw std::invalid_argument("the weights file is damaged: " + how);
}

class Reader {
 public:
  explicit Reader(std::span<const std::uint8_t> bytes) noexcept : rest_(bytes) {}

  std::span<const std::uint8_t> take(std::uint64_t size) {
    if (size > rest_.size()) damaged("it ends too soon");
    const auto taken = rest_.first(static_cast<std::size_t>(size));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }
  int count() {
    const auto bytes = take(4);
    if (bytes[3] != 0) damaged("a count is too large");
    return bytes[0] | bytes[1] << 8U | bytes[2] << 16U;
  }
  void row(std::span<std::int16_t> numbers) {
    const unsigned bits = take(1).front();
    if (bits > 16) damaged("its numbers have too many bits");
    auto byte = take((numbers.size() * bits + 7) / 8).begin();
    std::uint32_t held = 0;
    unsigned count = 0;
    for (std::int16_t& number : numbers) {
      for (; count < bits; count += 8) held |= std::uint32_t{*byte++} << count;
      const auto raised = static_cast<int>(held & ((1U << bits) - 1));
      number = static_cast<std::int16_t>(raised - (1 << bits) / 2);
      held >>= bits;
      count -= bits;
    }
  }
  std::string text() {
    const auto bytes = take(count());
    return {bytes.begin(), bytes.end()};
  }
  [[nodiscard]] bool is_done() const noexcept { return rest_.empty(); }

 private:
  std::span<const std::uint8_t> rest_;
};

// Hands out a file's tensors, and knows which nobody asked for.
class Tensors {
 public:
  explicit Tensors(const WeightsFile& file) noexcept : file_(file) {}

  const Tensor& exactly(const std::string& name, int rows, int columns) {
    const Tensor* tensor = up_to(name, rows, columns);
    if (tensor == nullptr || tensor->rows != rows) damaged(name + " is missing or too short");
    return *tensor;
  }

  const Tensor* up_to(const std::string& name, int rows, int columns) {
    const auto found = file_.tensors.find(name);
    if (found == file_.tensors.end()) return nullptr;
    const Tensor& tensor = found->second;
    if (tensor.rows > rows || tensor.columns != columns) refuse_newer(name);
    taken_.insert(name);
    return &tensor;
  }

  void expect_no_more() const {
    for (const auto& [name, tensor] : file_.tensors) {
      if (!taken_.contains(name)) refuse_newer(name);
    }
  }

 private:
  [[noreturn]] static void refuse_newer(std::string name) {
    std::erase_if(name, [](char letter) { return letter < ' ' || letter > '~'; });
    throw std::invalid_argument("the weights are for a later release: this one has no place for " +
                                name.substr(0, 40) + " in that shape");
  }

  const WeightsFile& file_;
  std::set<std::string> taken_;
};

Numbers rows_of(Tensors& tensors, std::span<const Block> blocks, int width) {
  Numbers rows(static_cast<std::size_t>(place_of(blocks).row) * width);
  std::int16_t* next = rows.data();
  for (const Block& block : blocks) {
    if (const Tensor* tensor = tensors.up_to(std::string(block.name), block.rows(), width)) {
      std::ranges::copy(tensor->numbers, next);
    }
    next += static_cast<std::ptrdiff_t>(block.rows()) * width;
  }
  return rows;
}

// The tensor has a row for each output, with the bias last.
Layer layer_of(Tensors& tensors, const std::string& name, int inputs, int outputs) {
  const Tensor& tensor = tensors.exactly(name, outputs, inputs + 1);
  Layer layer{Numbers(static_cast<std::size_t>(inputs) * outputs), {}};
  auto number = tensor.numbers.begin();
  for (int output = 0; output < outputs; ++output) {
    for (int input = 0; input < inputs; ++input) {
      layer.weights.data()[(input / 2 * outputs + output) * 2 + input % 2] = *number++;
    }
    layer.bias.push_back(*number++ * (1 << kWeightBits) + (1 << (kWeightBits - 1)));
  }
  return layer;
}

void put_row(std::span<const std::int16_t> numbers, std::vector<std::uint8_t>& bytes) {
  unsigned bits = 0;
  for (const int number : numbers) {
    const auto size = static_cast<unsigned>(number < 0 ? -number - 1 : number);
    if (number != 0) bits = std::max(bits, 1 + static_cast<unsigned>(std::bit_width(size)));
  }
  bytes.push_back(static_cast<std::uint8_t>(bits));
  std::uint32_t held = 0;
  unsigned count = 0;
  for (const int number : numbers) {
    held |= static_cast<std::uint32_t>(number + (1 << bits) / 2) << count;
    for (count += bits; count >= 8; count -= 8, held >>= 8U) {
      bytes.push_back(static_cast<std::uint8_t>(held));
    }
  }
  if (count != 0) bytes.push_back(static_cast<std::uint8_t>(held));
}

}  // namespace

std::vector<std::uint8_t> write_weights(const WeightsFile& file) {
  std::vector<std::uint8_t> bytes(kHeader.begin(), kHeader.end());
  const auto put = [&](std::size_t number, unsigned size) {
    for (unsigned i = 0; i < size; ++i)
      bytes.push_back(static_cast<std::uint8_t>(number >> (8 * i)));
  };
  const auto put_text = [&](const std::string& text) {
    put(text.size(), 4);
    bytes.insert(bytes.end(), text.begin(), text.end());
  };
  put_text(file.provenance);
  put(file.tensors.size(), 4);
  for (const auto& [name, tensor] : file.tensors) {
    put_text(name);
    put(tensor.rows, 4);
    put(tensor.columns, 4);
    for (int row = 0; row < tensor.rows; ++row) {
      put_row(std::span(tensor.numbers).subspan(row * tensor.columns, tensor.columns), bytes);
    }
  }
  for (const std::uint8_t byte : checksum(bytes)) bytes.push_back(byte);
  return bytes;
}

WeightsFile read_weights(std::span<const std::uint8_t> bytes) {
  if (!ends_with_checksum(bytes)) damaged("its length or checksum is wrong");
  Reader reader(bytes.first(bytes.size() - kChecksumBytes));
  if (!std::ranges::equal(reader.take(kHeader.size()), kHeader)) {
    throw std::invalid_argument("these are not weights of version 2");
  }
  WeightsFile file{reader.text(), {}};
  std::int64_t numbers = 0;
  for (int left = reader.count(); left > 0; --left) {
    Tensor& tensor = file.tensors[reader.text()];
    tensor.rows = reader.count();
    tensor.columns = reader.count();
    numbers += std::int64_t{tensor.rows} * tensor.columns;
    if (numbers > kMostNumbers) damaged("it has too many numbers");
    tensor.numbers.resize(static_cast<std::size_t>(tensor.rows) * tensor.columns);
    for (int row = 0; row < tensor.rows; ++row) {
      reader.row(std::span(tensor.numbers).subspan(row * tensor.columns, tensor.columns));
    }
  }
  if (!reader.is_done()) damaged("something follows its last tensor");
  return file;
}

Weights::Weights(const WeightsFile& file) {
  const auto first = file.tensors.find(kSeatBlocks.front().name);
  width = first == file.tensors.end() ? 0 : first->second.columns;
  if (width == 0 || width > kMaxWidth || width % kWidthStep != 0) {
    damaged("its width is not a multiple of 64 up to 1024");
  }
  Tensors tensors(file);
  seat_rows = rows_of(tensors, kSeatBlocks, width);
  action_rows = rows_of(tensors, kActionBlocks, kActionUnits);
  for (int index = 0; index < kStages; ++index) {
    Stage& stage = stages[index];
    const std::string suffix = std::to_string(index);
    stage.value = layer_of(tensors, "layer.value." + suffix, width, kValueUnits);
    stage.deeper = layer_of(tensors, "layer.deeper." + suffix, kValueUnits, kValueUnits);
    stage.policy = layer_of(tensors, "layer.policy." + suffix, width, kPolicyUnits);
    auto number =
        tensors.exactly("layer.outputs." + suffix, 2, 2 * kValueUnits + 1).numbers.begin();
    for (auto& output : stage.outputs) {
      for (std::int16_t& weight : output) weight = *number++;
    }
  }
  context = layer_of(tensors, "layer.context", kPolicyUnits, 2 * kActionUnits);
  std::ranges::copy(tensors.exactly("halvings", 1, kMaxPlayers + 1).numbers, halvings.begin());
  tensors.expect_no_more();
}

}  // namespace terra::net
