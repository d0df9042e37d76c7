#pragma once

// Between JavaScript's values and C++'s. Coordinates and counts are JavaScript's big integers.

#include <algorithm>
#include <emscripten/val.h>

#include "petri/petri.h"

namespace petri::app {

using emscripten::val;

inline std::optional<std::string> textAt(const val& object, const char* key) {
  const val value = object[key];
  return value.isUndefined() ? std::nullopt : std::optional(value.as<std::string>());
}

inline BigInt countOf(const val& number) {
  return BigInt::parse(number.call<std::string>("toString")).value_or(0);
}

/// What is too far to be a position becomes the farthest one.
inline Point pointOf(const val& point, std::int64_t reach = maxCoordinate) {
  const auto along = [&](const char* key) {
    return std::clamp<BigInt>(countOf(point[key]), -reach, reach).toInt64().value_or(0);
  };
  return {along("x"), along("y"), along("z")};
}

inline Box boxOf(const val& box) {
  return {pointOf(box["first"]), pointOf(box["size"], 2 * maxCoordinate)};
}

inline val valueOf(const BigInt& count) { return val::global("BigInt")(count.toString()); }

inline val objectOf(std::initializer_list<std::pair<const char*, val>> fields) {
  val object = val::object();
  for (const auto& [key, value] : fields) {
    object.set(key, value);
  }
  return object;
}

inline val valueOf(std::string_view text) { return val(std::string(text)); }

inline val valueOf(Point point) {
  return objectOf({{"x", valueOf(point.x)}, {"y", valueOf(point.y)}, {"z", valueOf(point.z)}});
}

inline val valueOf(const Box& box) {
  return objectOf({{"first", valueOf(box.first)}, {"size", valueOf(box.size)}});
}

template <class List, class Convert> val arrayOf(const List& items, Convert convert) {
  val array = val::array();
  for (const auto& item : items) {
    array.call<void>("push", convert(item));
  }
  return array;
}

template <class List> val arrayOf(const List& items) {
  return arrayOf(items, [](const auto& item) { return val(item); });
}

/// A copy, since a view would be spoilt when memory grows.
template <class List> val bytesOf(const List& items) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(items.data());
  return val(emscripten::typed_memory_view(items.size() * sizeof *items.data(), first))
      .call<val>("slice");
}

val rgbaOf(std::span<const Colour> colours);
Theme themeOf(const val& colours);
/// Reads a file in it within that much memory.
Start startOf(const val& request, std::uint64_t memory);
BigInt generationOf(const std::string& text);
/// The bytes of a picture or model.
val rendered(const Universe& universe, const val& request);
/// Gives `{value}`, or else `{problem}`.
val answer(const std::function<val()>& work);

} // namespace petri::app
