#include "session/dispatcher.h"

#include "base/text.h"
#include "session/json.h"

namespace petri::session {

Report dispatch(Player& player, std::string_view message) {
  Report report;
  report.problem = problemIn([&] {
    const Value arguments = decode(message);
    Fields field(arguments);
    std::int64_t id = 0;
    std::string type;
    field("id", id);
    report.id = id;
    field("type", type);
    const auto found = std::find_if(requests().begin(), requests().end(),
                                    [&](const Request& each) { return each.name == type; });
    if (found == requests().end()) {
      throw Malformed("there is no request " + quote(type));
    }
    // After a lost connection, the page sends again whatever it has no answer to.
    if (!player.hasSeen(id) || !found->isChange) {
      report.value = found->run(*found, player, arguments);
    }
  });
  report.activity = player.newActivity();
  return report;
}

std::string encode(const Report& report) {
  if (report.isEmpty()) {
    return {};
  }
  std::string message;
  // Describing a scene counts the cells, which may fail.
  const auto problem = problemIn([&] { message = encode(toValue(report)); });
  return problem ? encode(toValue(Report{.id = report.id, .problem = problem})) : message;
}

} // namespace petri::session
