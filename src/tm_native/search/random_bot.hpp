#pragma once

#include <memory>

#include "search/bot.hpp"

namespace terra {

[[nodiscard]] std::unique_ptr<Bot> make_random_bot();

}  // namespace terra
