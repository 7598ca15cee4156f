// The forms of commands. In a form, these stand for parts of the command:
//   #  a number of up to four digits    @  letters    $  a word    &  several words
//   {A|B}  one of these                 [...]  what may be left out    *  anything further
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "notation/words.hpp"

namespace terra::notation {

// What stands for each #, @, $, & and {} in turn; empty where it is left out.
using Words = std::array<std::string_view, 5>;

[[nodiscard]] constexpr bool belongs(char c, char sign) noexcept {
  if (sign == '#') return is_digit(c);
  if (sign == '@') return is_letter(c);
  return is_letter(c) || is_digit(c) || c == '_' || (sign == '&' && (c == ' ' || c == '-'));
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the form is long
[[nodiscard]] constexpr bool fits(std::string_view form, std::string_view text,
                                  std::span<std::string_view> words) noexcept {
  constexpr std::string_view kSigns = "#@$&{";
  constexpr std::size_t kMostDigits = 4;
  if (form.empty()) return text.empty();
  const char sign = form.front();
  const std::string_view rest = form.substr(1);
  const auto takes = [&](std::size_t length, std::string_view after) {  // NOLINT(misc-no-recursion)
    words[0] = text.substr(0, length);
    return fits(after, text.substr(length), words.subspan(1));
  };
  switch (sign) {
    case '*': return true;
    case ']': return fits(rest, text, words);
    case '[': {
      if (fits(rest, text, words)) return true;
      const std::string_view part = rest.substr(0, rest.find(']'));
      const auto count = std::ranges::count_if(
          part, [&](char c) { return kSigns.find(c) != std::string_view::npos; });
      std::fill_n(words.begin(), count, std::string_view());
      return fits(rest.substr(part.size()), text, words.subspan(count));
    }
    case '{': {
      const std::size_t end = rest.find('}');
      for (std::size_t from = 0; from < end;) {
        const std::string_view choice = rest.substr(from, rest.find_first_of("|}", from) - from);
        if (text.starts_with(choice) && takes(choice.size(), rest.substr(end + 1))) return true;
        from += choice.size() + 1;
      }
      return false;
    }
    case '#':
    case '@':
    case '$':
    case '&': {
      std::size_t length = 0;
      while (length < text.size() && belongs(text[length], sign)) ++length;
      if (sign == '#') return length != 0 && length <= kMostDigits && takes(length, rest);
      while (length != 0 && !takes(length, rest)) --length;
      return length != 0;
    }
    default: return text.starts_with(sign) && fits(rest, text.substr(1), words);
  }
}

}  // namespace terra::notation
