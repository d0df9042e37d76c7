#include "session/value.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace petri::session {

const Value& Value::operator[](std::string_view field) const {
  static const Value missing;
  const auto found =
      std::find_if(items.begin(), items.end(), [&](const Value& it) { return it.name == field; });
  return found != items.end() ? *found : missing;
}

void Value::require(Shape wanted) const {
  constexpr std::array names{"nothing", "a boolean", "an integer", "a number", "a big integer",
                             "a text",  "bytes",     "a list",     "an object"};
  if (shape != wanted) {
    throw Malformed(std::string("expected ") + names[static_cast<std::size_t>(wanted)]);
  }
}

std::string snakeCase(std::string_view name) {
  std::string words;
  for (const char letter : name) {
    words += letter == lower(letter) ? std::string{letter} : std::string{'_', lower(letter)};
  }
  return words;
}

} // namespace petri::session
