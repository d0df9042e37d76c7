#pragma once

// Reflection by visitor, as in Boost.Serialization. A record is described once, by a function
//
//   void describe(Fields& field, const Soup& soup) {
//     field.begin("Soup");
//     field("fill", soup.fill);
//   }
//
// and `toValue`, `read` and `typeOf` all work by calling it. A record that requests carry takes a
// reference that is not const. An enumeration has `Choices choicesOf(Tag<Enum>)` instead.

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "petri/bigint.h"
#include "session/value.h"

namespace petri::session {

template <class T> struct Tag {};

/// The names of an enumeration's values, in order.
struct Choices {
  const char* type;
  std::vector<std::string_view> names;
};

/// `typeOf` describes an example. A type whose default value will not do has an overload of this.
template <class T> T exampleOf(Tag<T> /*type*/) { return T{}; }

template <class T> Value toValue(const T& from);
/// Throws `Malformed` if the value is not of that type.
template <class T> void read(const Value& from, T& to);
template <class T> Type typeOf();

/// Visits a record's fields: to make a value, to read one, or to make a type.
class Fields {
public:
  Fields() = default;
  explicit Fields(const Value& source) : source_(&source) { source.require(Shape::Record); }
  explicit Fields(Type& type) : type_(&type) { type.shape = Shape::Record; }

  void begin(const char* name, const char* doc = "") {
    record_.text = name;
    if (type_ != nullptr) {
      type_->name = name;
      type_->doc = doc;
    }
  }

  /// The command line prints it unless it is an empty optional.
  template <class T> void operator()(const char* name, T&& member) {
    using Member = std::remove_reference_t<T>;
    if (type_ != nullptr) {
      Type& type = type_->items.emplace_back(typeOf<std::remove_const_t<Member>>());
      type.field = name;
      type.isAddedLater = isAddedLater_;
    } else if (source_ == nullptr) {
      Value& value = record_.items.emplace_back(toValue(member));
      value.name = name;
      value.isPrinted = value.shape != Shape::Null;
    } else if constexpr (std::is_lvalue_reference_v<T> && !std::is_const_v<Member>) {
      try {
        read((*source_)[name], member);
      } catch (const Malformed& error) {
        throw Malformed(std::string(name) + ": " + error.what());
      }
    }
  }

  /// A request may leave it out, and the member then keeps its default.
  template <class T> void optional(const char* name, T& member) {
    std::optional<T> given = member;
    (*this)(name, given);
    member = given.value_or(member);
  }

  /// These are for results. They say when the command line prints a field.
  template <class T> void unlessEmpty(const char* name, const T& member) {
    printedIf(!member.empty(), name, member);
  }
  template <class T> void evenIfNull(const char* name, const T& member) {
    printedIf(true, name, member);
  }
  template <class T> void notPrinted(const char* name, const T& member) {
    printedIf(false, name, member);
  }

  /// The fields that follow are newer than the Python class, and so need defaults there.
  void addedLater() { isAddedLater_ = true; }

  Value take() { return std::move(record_); }

private:
  template <class T> void printedIf(bool isPrinted, const char* name, const T& member) {
    (*this)(name, member);
    if (!record_.items.empty()) {
      record_.items.back().isPrinted = isPrinted;
    }
  }

  Value record_{Shape::Record};
  const Value* source_ = nullptr;
  Type* type_ = nullptr;
  bool isAddedLater_ = false;
};

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

template <class T> constexpr Shape shapeOf() {
  if constexpr (std::is_same_v<T, bool>) {
    return Shape::Boolean;
  } else if constexpr (std::is_arithmetic_v<T>) {
    return std::is_integral_v<T> ? Shape::Integer : Shape::Real;
  } else if constexpr (std::is_same_v<T, BigInt>) {
    return Shape::BigInteger;
  } else if constexpr (std::is_convertible_v<T, std::string_view> || std::is_enum_v<T>) {
    return Shape::Text;
  } else if constexpr (std::is_same_v<T, Bytes>) {
    return Shape::Bytes;
  } else if constexpr (requires(T list) { list.begin(); }) {
    return Shape::List;
  } else {
    return std::is_same_v<T, Value> ? Shape::Null : Shape::Record;
  }
}

template <class T> Value toValue(const T& from) {
  constexpr Shape shape = shapeOf<T>();
  Value value{shape};
  if constexpr (Optional<T>) {
    return from ? toValue(*from) : Value();
  } else if constexpr (shape == Shape::Null) {
    return from;
  } else if constexpr (std::is_arithmetic_v<T>) {
    value.number = static_cast<double>(from);
  } else if constexpr (shape == Shape::BigInteger) {
    value.text = from.toString();
  } else if constexpr (std::is_enum_v<T>) {
    value.text = choicesOf(Tag<T>()).names.at(static_cast<std::size_t>(from));
  } else if constexpr (shape == Shape::Text) {
    value.text = from;
  } else if constexpr (shape == Shape::Bytes) {
    value.bytes = from;
  } else if constexpr (shape == Shape::List) {
    for (const auto& item : from) {
      value.items.push_back(toValue(item));
    }
  } else {
    Fields fields;
    std::conditional_t<requires { describe(fields, from); }, const T&, T> record = from;
    describe(fields, record);
    value = fields.take();
  }
  return value;
}

template <class T> void read(const Value& from, T& to) {
  constexpr Shape shape = shapeOf<T>();
  // JavaScript has one kind of number.
  if constexpr (!Optional<T>) {
    from.require(shape == Shape::Integer ? Shape::Real : shape);
  }
  if constexpr (Optional<T>) {
    if (from.shape == Shape::Null) {
      to.reset();
    } else {
      read(from, to.emplace());
    }
  } else if constexpr (std::is_arithmetic_v<T>) {
    constexpr double max = std::min(static_cast<double>(std::numeric_limits<T>::max()), 0x1p53);
    if (shape == Shape::Integer &&
        (from.number != std::trunc(from.number) || from.number < 0 || from.number > max)) {
      throw Malformed("expected a whole number from 0 to " + std::to_string(std::llround(max)));
    }
    to = static_cast<T>(from.number);
  } else if constexpr (shape == Shape::BigInteger) {
    const std::optional<BigInt> number = BigInt::parse(from.text);
    to = number ? *number : throw Malformed("expected digits");
  } else if constexpr (std::is_enum_v<T>) {
    const auto [type, names] = choicesOf(Tag<T>());
    const auto found = std::find(names.begin(), names.end(), from.text);
    to = found != names.end()
             ? static_cast<T>(found - names.begin())
             : throw Malformed(std::string("expected one of the names of ") + type);
  } else if constexpr (shape == Shape::Text) {
    to = from.text;
  } else if constexpr (shape == Shape::Bytes) {
    to = from.bytes;
  } else if constexpr (shape == Shape::List) {
    if constexpr (requires { to.resize(0); }) {
      to.resize(from.items.size());
    }
    if (from.items.size() != to.size()) {
      throw Malformed("the list has the wrong length");
    }
    for (std::size_t index = 0; index < to.size(); ++index) {
      read(from.items[index], to[index]);
    }
  } else {
    Fields fields(from);
    describe(fields, to);
  }
}

template <class T> Type typeOf() {
  Type type{shapeOf<T>()};
  if constexpr (Optional<T>) {
    type = typeOf<typename T::value_type>();
    type.isOptional = true;
  } else if constexpr (std::is_enum_v<T>) {
    const Choices choices = choicesOf(Tag<T>());
    type.name = choices.type;
    type.choices = choices.names;
  } else if constexpr (shapeOf<T>() == Shape::List) {
    type.items.push_back(typeOf<typename T::value_type>());
    if constexpr (requires { std::tuple_size<T>::value; }) {
      type.length = std::tuple_size_v<T>;
    }
  } else if constexpr (shapeOf<T>() == Shape::Record) {
    Fields fields(type);
    T example = exampleOf(Tag<T>());
    describe(fields, example);
  }
  return type;
}

} // namespace petri::session
