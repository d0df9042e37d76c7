#pragma once

#include "session/value.h"

namespace petri::session {

/// One line, as the command line prints it. Big integers become strings.
std::string toJson(const Value& value);

/// A message between a page and a session, as in web/src/message.ts. It is four bytes of length,
/// the low one first, then that much JSON, and then attachments. In the JSON a big integer is
/// `{"$bigint": "12"}`, and bytes are `{"$bytes": [offset, length]}` among the attachments.
std::string encode(const Value& value);
/// Throws `Malformed`. Bytes in the value are views of the message.
Value decode(std::string_view message);

} // namespace petri::session
