// Takes the notation's refusals across to Cython, which knows only the standard exceptions.
#pragma once

#include <string>

#include "notation/notation.hpp"

namespace terra {

struct Caught {
  std::string reason;
  std::string code;  // empty if it was no refusal
};

// Only within a handler.
inline Caught caught() {
  try {
    throw;
  } catch (const notation::Refused& refusal) {
    return {refusal.what(), std::string(refusal.code)};
  } catch (const std::exception& error) {
    return {error.what(), ""};
  }
}

}  // namespace terra
