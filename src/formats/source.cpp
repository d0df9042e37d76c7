#include "formats/source.h"

#include <algorithm>
#include <fmt/format.h>

#include "petri/geometry.h"

namespace petri {
namespace {

bool startsCharacter(char byte) { return (byte & 0xc0) != 0x80; }

} // namespace

TooLarge::TooLarge(std::string_view what, std::uint64_t room, std::uint64_t memory, Place place)
    : Error(Subject::Pattern,
            fmt::format("{} beyond the {} that a memory limit of {} leaves for it", what,
                        bytesText(static_cast<double>(room)),
                        bytesText(static_cast<double>(memory))),
            std::move(place)) {}

std::string_view Source::takeLine() { return petri::takeLine(rest_); }

std::string_view Source::takeBytes(std::uint64_t count) {
  if (count > rest_.size()) {
    fail(nullptr, "the file is cut off");
  }
  const std::string_view bytes = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return bytes;
}

std::int64_t Source::coordinate(std::string_view word, std::string_view what) const {
  word = trim(word);
  const auto value = parseInteger<std::int64_t>(word.substr(word.starts_with('+') ? 1 : 0));
  if (!value || *value < -maxCoordinate || *value > maxCoordinate) {
    fail(word.data(),
         fmt::format("{} must be a whole number within 2^60 of 0, not {}", what, quote(word)));
  }
  return *value;
}

void Source::requireRoom(std::uint64_t bytes, const char* at) const {
  if (bytes > room_) {
    throw TooLarge("the pattern is", room_, memory_, placeOf(at));
  }
}

void Source::failUnexpected(const char* at, std::string_view where) const {
  const char* end = std::find_if(at + 1, text_.data() + text_.size(), startsCharacter);
  fail(at, fmt::format("unexpected {} {}", quote({at, static_cast<std::size_t>(end - at)}), where));
}

Source Source::onCopy(std::string_view copy) const {
  Source other = *this;
  other.text_ = other.rest_ = copy;
  other.cellsStart_ = copy.data();
  return other;
}

Place Source::placeOf(const char* at) const {
  if (at == nullptr) {
    return {name_};
  }
  const std::string_view before = original_.substr(0, at - text_.data());
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  return {name_,
          static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')) + firstLine_,
          static_cast<std::size_t>(std::count_if(line.begin(), line.end(), startsCharacter)) + 1};
}

void Source::fail(const char* at, const std::string& cause) const {
  throw Error(Subject::Pattern, cause, placeOf(at));
}

} // namespace petri
