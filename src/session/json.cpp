#include "session/json.h"

#include <nlohmann/json.hpp>

namespace petri::session {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t lengthBytes = 4;
/// No request comes near these. They bound the memory, time and stack that a bad one can take.
constexpr std::size_t maxJsonBytes = 1 << 20;
constexpr int maxDepth = 16;
constexpr int maxParserEvents = 4096;

struct Attachments {
  std::vector<std::string_view> parts;
  std::size_t size = 0;
};

/// With attachments for a message, and without for the command line.
Json jsonOf(const Value& value, Attachments* attachments) {
  const bool isMessage = attachments != nullptr;
  Json json;
  if (value.shape == Shape::Boolean) {
    json = value.number != 0;
  } else if (value.shape == Shape::Integer) {
    json = static_cast<std::int64_t>(value.number);
  } else if (value.shape == Shape::Real) {
    json = value.number;
  } else if (value.shape == Shape::BigInteger && isMessage) {
    json["$bigint"] = value.text;
  } else if (value.shape == Shape::BigInteger || value.shape == Shape::Text) {
    json = value.text;
  } else if (value.shape == Shape::Bytes && isMessage) {
    json["$bytes"] = {attachments->size, value.bytes.view.size()};
    attachments->parts.push_back(value.bytes.view);
    attachments->size += value.bytes.view.size();
  } else if (value.shape == Shape::List) {
    json = Json::array();
    for (const Value& item : value.items) {
      json.push_back(jsonOf(item, attachments));
    }
  } else if (value.shape == Shape::Record) {
    json = Json::object();
    for (const Value& field : value.items) {
      if (isMessage ? field.shape != Shape::Null : field.isPrinted) {
        json[field.name] = jsonOf(field, attachments);
      }
    }
  }
  return json;
}

Value valueOf(const Json& json, std::string_view attachments) {
  if (json.is_boolean()) {
    return {Shape::Boolean, json.get<bool>() ? 1.0 : 0.0};
  }
  if (json.is_number()) {
    return {Shape::Real, json.get<double>()};
  }
  if (json.is_string()) {
    return {.shape = Shape::Text, .text = json.get<std::string>()};
  }
  if (json.contains("$bigint")) {
    return {.shape = Shape::BigInteger, .text = json["$bigint"].get<std::string>()};
  }
  if (json.contains("$bytes")) {
    const auto [offset, length] = json["$bytes"].get<std::array<double, 2>>();
    if (offset < 0 || length < 0 || offset + length > static_cast<double>(attachments.size())) {
      throw Malformed("an attachment lies beyond the end of the message");
    }
    return {.shape = Shape::Bytes,
            .bytes = {attachments.substr(static_cast<std::size_t>(offset),
                                         static_cast<std::size_t>(length))}};
  }
  Value value;
  if (json.is_structured()) {
    value.shape = json.is_array() ? Shape::List : Shape::Record;
    for (const auto& item : json.items()) {
      value.items.emplace_back(valueOf(item.value(), attachments)).name = item.key();
    }
  }
  return value;
}

std::string textOf(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

std::string toJson(const Value& value) { return textOf(jsonOf(value, nullptr)) + '\n'; }

std::string encode(const Value& value) {
  Attachments attachments;
  const std::string text = textOf(jsonOf(value, &attachments));
  std::string message;
  message.reserve(lengthBytes + text.size() + attachments.size);
  for (std::size_t byte = 0; byte < lengthBytes; ++byte) {
    message += static_cast<char>(text.size() >> 8 * byte);
  }
  message += text;
  for (const std::string_view part : attachments.parts) {
    message += part;
  }
  return message;
}

Value decode(std::string_view message) {
  std::size_t length = 0;
  for (std::size_t byte = 0; byte < std::min(lengthBytes, message.size()); ++byte) {
    length |= std::size_t{static_cast<unsigned char>(message[byte])} << 8 * byte;
  }
  if (length > maxJsonBytes || lengthBytes + length > message.size()) {
    throw Malformed("the message is cut off, or has more than 1 MiB of text");
  }
  int events = 0;
  const auto limit = [&](int depth, Json::parse_event_t /*event*/, const Json& /*parsed*/) {
    return depth <= maxDepth && ++events <= maxParserEvents
               ? true
               : throw Malformed("the message has too many parts");
  };
  try {
    return valueOf(Json::parse(message.substr(lengthBytes, length), limit),
                   message.substr(lengthBytes + length));
  } catch (const Json::exception& error) {
    throw Malformed(error.what());
  }
}

} // namespace petri::session
