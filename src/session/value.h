#pragma once

// Requests and results in a form that no shell owns. Each shell turns a Value into JSON, a Python
// object or a message, and knows nothing of what is in it.

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace petri::session {

/// Files and pictures are large, so their bytes are shared and never copied.
struct Bytes {
  template <class Container> static Bytes of(Container items) {
    const auto kept = std::make_shared<const Container>(std::move(items));
    return {{reinterpret_cast<const char*>(kept->data()), kept->size() * sizeof *kept->data()},
            kept};
  }

  std::string_view view;
  /// Null if the bytes are part of the message that is being obeyed.
  std::shared_ptr<const void> owner;
};

enum class Shape { Null, Boolean, Integer, Real, BigInteger, Text, Bytes, List, Record };

struct Value {
  /// A record's field, or null.
  const Value& operator[](std::string_view field) const;
  /// Throws `Malformed` unless the value has that shape.
  void require(Shape wanted) const;

  Shape shape = Shape::Null;
  /// For a boolean, an integer or a real.
  double number = 0;
  /// A text, the digits of a big integer, or the name of a record's type.
  std::string text;
  Bytes bytes;
  /// A list's items, or a record's fields.
  std::vector<Value> items;
  /// For a field: its name, and whether the command line's JSON has it.
  std::string name;
  bool isPrinted = true;
};

/// What values of one C++ type look like. The TypeScript and Python declarations are made from it.
struct Type {
  /// `Null` stands for any value.
  Shape shape = Shape::Null;
  /// Of a record or an enumeration.
  std::string name;
  std::string doc;
  std::vector<std::string_view> choices;
  /// A list's one type of item, or a record's fields.
  std::vector<Type> items;
  /// Of a list whose length is fixed.
  std::size_t length = 0;
  /// For a field.
  std::string field;
  bool isOptional = false;
  bool isAddedLater = false;
};

/// A message that does not follow the description, which is a fault of the program that sent it.
struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `finalPopulation` as `final_population`.
std::string snakeCase(std::string_view name);

} // namespace petri::session
