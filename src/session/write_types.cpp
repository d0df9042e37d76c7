// petri_write_types FOLDER: declares the described types in TypeScript and in Python. The build
// compares what this writes with the files in the checkout.

#include <fmt/format.h>
#include <fstream>
#include <iostream>
#include <span>

#include "base/text.h"
#include "session/dispatcher.h"

namespace petri::session {
namespace {

constexpr const char* notice = "Made from src/session by the build target update_types.";

/// Lists the named types within a type, each once and after those that it uses.
void collect(const Type& type, std::vector<Type>& named) {
  for (const Type& item : type.items) {
    collect(item, named);
  }
  const auto isSame = [&](const Type& other) { return other.name == type.name; };
  if (!type.name.empty() && std::none_of(named.begin(), named.end(), isSame)) {
    named.push_back(type);
  }
}

std::string inTypeScript(const Type& type) {
  constexpr std::array plain{"unknown", "boolean", "number", "number", "bigint", "string", "Bytes"};
  if (!type.name.empty()) {
    return type.name;
  }
  if (type.shape == Shape::List) {
    const std::string item = inTypeScript(type.items[0]);
    return type.length > 0 ? "[" + join(std::vector(type.length, item), ", ") + "]" : item + "[]";
  }
  return plain.at(static_cast<std::size_t>(type.shape));
}

std::string fieldsInTypeScript(const Type& record) {
  std::vector<std::string> fields;
  fields.reserve(record.items.size());
  for (const Type& field : record.items) {
    fields.push_back(field.field + (field.isOptional ? "?: " : ": ") + inTypeScript(field));
  }
  return fields.empty() ? "object" : "{ " + join(fields, "; ") + " }";
}

void writeTypeScript(std::ostream& out) {
  std::vector<Type> named;
  collect(typeOf<Report>(), named);
  std::string table;
  for (const Request& request : requests()) {
    const auto [arguments, result] = request.types(request);
    collect(arguments, named);
    collect(result.value_or(Type()), named);
    table += fmt::format("  {}: [{}, {}{}];\n", request.name, fieldsInTypeScript(arguments),
                         result ? inTypeScript(*result) : "undefined",
                         result && result->isOptional ? " | undefined" : "");
  }
  out << "// " << notice << "\n\nexport type Bytes = Uint8Array<ArrayBuffer>;\n";
  for (const Type& type : named) {
    out << '\n' << (type.doc.empty() ? "" : "/** " + type.doc + " */\n");
    if (type.shape == Shape::Record) {
      out << "export interface " << type.name << " {\n";
      for (const Type& field : type.items) {
        out << fmt::format("  {}{}: {};\n", field.field, field.isOptional ? "?" : "",
                           inTypeScript(field));
      }
      out << "}\n";
    } else {
      const std::vector<std::string> choices(type.choices.begin(), type.choices.end());
      out << fmt::format("export type {} = \"{}\";\n", type.name, join(choices, "\" | \""));
    }
  }
  out << "\n/** What each request takes, and what it gives. */\nexport interface Requests {\n"
      << table << "}\n";
}

/// A list of numbers is a position, and so a tuple.
std::string inPython(const Type& type) {
  constexpr std::array plain{"object", "bool", "int", "float", "int", "str", "bytes"};
  if (type.shape == Shape::List) {
    const std::string item = inPython(type.items[0]);
    return item == "int" ? "tuple[int, ...]" : "list[" + item + "]";
  }
  return type.shape == Shape::Record ? type.name : plain.at(static_cast<std::size_t>(type.shape));
}

void writePython(std::ostream& out) {
  std::vector<Type> named;
  collect(typeOf<Identity>(), named);
  for (const Type& type :
       {typeOf<Census>(), typeOf<Survey>(), typeOf<PlacedObject>(), typeOf<Measurement>(),
        typeOf<Settling>(), typeOf<SweepRow>(), typeOf<SearchResult>()}) {
    collect(type, named);
  }
  out << "# " << notice
      << "\n\nfrom dataclasses import dataclass, field\nfrom typing import NamedTuple, Optional\n";
  for (const Type& type : named) {
    if (type.shape != Shape::Record) {
      continue;
    }
    // A universe's own bounds are a pair, and others must compare equal to those.
    out << (type.name == "Bounds" ? "\n\nclass Bounds(NamedTuple)"
                                  : "\n\n@dataclass(frozen=True)\nclass " + type.name)
        << fmt::format(":\n    \"\"\"{}\"\"\"\n\n", type.doc);
    for (const Type& field : type.items) {
      const bool mayBeNone = field.isOptional || field.isAddedLater;
      out << fmt::format("    {}: {}{}\n", snakeCase(field.field),
                         mayBeNone ? "Optional[" + inPython(field) + "]" : inPython(field),
                         field.isAddedLater ? " = field(default=None, compare=False)" : "");
    }
  }
}

} // namespace
} // namespace petri::session

int main(int argc, char** argv) {
  const std::string folder = argc > 1 ? argv[1] : ".";
  std::ofstream typeScript(folder + "/protocol.ts");
  std::ofstream python(folder + "/_results.py");
  const auto problem = petri::session::problemIn([&] {
    petri::session::writeTypeScript(typeScript);
    petri::session::writePython(python);
  });
  std::cerr << (problem ? problem->message + '\n' : "");
  return !problem && typeScript.flush() && python.flush() ? 0 : 1;
}
