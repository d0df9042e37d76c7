#pragma once

// The one door to a session, for the app's worker, the npm package and the server alike.

#include <tuple>

#include "session/messages.h"

namespace petri::session {

/// A request's name, its arguments' names, and the function that it calls.
struct Request {
  std::string_view name;
  std::vector<const char*> argumentNames;
  Value (*run)(const Request& self, Player& player, const Value& arguments);
  /// The record of its arguments, and its result if it has one.
  std::pair<Type, std::optional<Type>> (*types)(const Request& self);
};

/// All of them, from requests.cpp.
const std::vector<Request>& requests();

/// Obeys a message that has an `id`, a `type` and that request's arguments. A page whose connection
/// may drop adds `keepFrom`, the first id to which it has had no answer. The answers from there on
/// are kept, so that a request which is sent again is answered again, but obeyed only once.
Report dispatch(Player& player, std::string_view message);
/// As a message, or empty if the report is.
std::string encode(const Report& report);

/// The part of a player that a request's function takes first.
template <class Target> Target& partOf(Player& player) {
  if constexpr (std::is_same_v<Target, Session>) {
    return player.change();
  } else if constexpr (std::is_same_v<Target, const Session>) {
    return player.session();
  } else {
    return player;
  }
}

/// Binds a function to a request, as pybind11 does. The types come from its signature.
template <auto function, class = decltype(function)> struct Binding;

template <auto function, class Target, class Result, class... Arguments>
struct Binding<function, Result (*)(Target&, Arguments...)> {
  static constexpr std::size_t arity = sizeof...(Arguments);
  static constexpr bool hasResult = !std::is_void_v<Result>;

  static auto visit(const Request& self, Fields&& fields) {
    std::tuple<std::remove_cvref_t<Arguments>...> arguments;
    [[maybe_unused]] auto name = self.argumentNames.begin();
    std::apply([&](auto&... argument) { (fields(*name++, argument), ...); }, arguments);
    return arguments;
  }

  static Value run(const Request& self, Player& player, const Value& message) {
    const auto call = [&](const auto&... arguments) -> Result {
      return std::invoke(function, partOf<Target>(player), arguments...);
    };
    if constexpr (!hasResult) {
      std::apply(call, visit(self, Fields(message)));
      return {};
    } else {
      return toValue(std::apply(call, visit(self, Fields(message))));
    }
  }

  static std::pair<Type, std::optional<Type>> types(const Request& self) {
    std::pair<Type, std::optional<Type>> both;
    visit(self, Fields(both.first));
    if constexpr (hasResult) {
      both.second = typeOf<std::remove_cvref_t<Result>>();
    }
    return both;
  }
};

template <auto method, class Target, class Result, class... Arguments>
struct Binding<method, Result (Target::*)(Arguments...)>
    : Binding<method, Result (*)(Target&, Arguments...)> {};

template <auto method, class Target, class Result, class... Arguments>
struct Binding<method, Result (Target::*)(Arguments...) const>
    : Binding<method, Result (*)(const Target&, Arguments...)> {};

template <auto function> Request request(std::string_view name, auto... argumentNames) {
  using Bound = Binding<function>;
  static_assert(sizeof...(argumentNames) == Bound::arity, "each argument needs a name");
  return {name, {argumentNames...}, Bound::run, Bound::types};
}

} // namespace petri::session
