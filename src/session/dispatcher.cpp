#include "session/dispatcher.h"

#include "base/text.h"
#include "session/json.h"

namespace petri::session {

Report dispatch(Player& player, std::string_view message) {
  Report report;
  std::optional<std::int64_t> keepFrom;
  std::map<std::int64_t, Report>& kept = player.keptAnswers();
  report.problem = problemIn([&] {
    const Value arguments = decode(message);
    Fields field(arguments);
    std::int64_t id = 0;
    std::string type;
    field("id", id);
    report.id = id;
    field("type", type);
    field("keepFrom", keepFrom);
    const auto found = std::find_if(requests().begin(), requests().end(),
                                    [&](const Request& each) { return each.name == type; });
    if (found == requests().end()) {
      throw Malformed("there is no request " + quote(type));
    }
    if (!kept.contains(id)) {
      report.value = found->run(*found, player, arguments);
    }
  });
  report.remarks = player.takeRemarks();
  if (report.id && keepFrom) {
    kept.erase(kept.begin(), kept.lower_bound(*keepFrom));
    report = kept.try_emplace(*report.id, report).first->second;
  }
  report.activity = player.newActivity();
  return report;
}

std::string encode(const Report& report) {
  if (report.isEmpty()) {
    return {};
  }
  std::string message;
  // There may be no memory for a large message.
  const auto problem = problemIn([&] { message = encode(toValue(report)); });
  return problem ? encode(toValue(Report{.id = report.id, .problem = problem})) : message;
}

} // namespace petri::session
