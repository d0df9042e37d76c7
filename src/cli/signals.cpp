#include "signals.h"

#include <csignal>
#include <utility>

#include "complaints.h"
#include "report.h"

namespace petri::cli {
namespace {

/// `timeout` and job schedulers send one signal twice, to the process and to its group.
constexpr std::chrono::milliseconds echoTime(200);
constexpr std::chrono::milliseconds graceTime(300);
constexpr Clock::time_point neverTime = Clock::time_point::max();

std::atomic<bool> wasInterrupted = false;
std::atomic<bool> isOnlySaving = false;
std::atomic<Clock::time_point> interruptedAt = neverTime;
std::atomic<Clock::time_point> savesEndAt = neverTime;

void noteSignal(int number) {
  const Clock::time_point now = Clock::now();
  const bool isFurther = wasInterrupted && now - interruptedAt.load() > echoTime;
  const bool endsSaves =
      isFurther ? number != SIGHUP : number == SIGINT && isOnlySaving && !wasInterrupted;
  if (endsSaves && savesEndAt.load() == neverTime) {
    savesEndAt = now + graceTime;
  }
  if (!wasInterrupted) {
    interruptedAt = now;
    wasInterrupted = true;
  }
}

} // namespace

const std::atomic<bool>& catchInterrupts() {
  std::signal(SIGINT, noteSignal);
  std::signal(SIGTERM, noteSignal);
  if (std::signal(SIGHUP, noteSignal) == SIG_IGN) {
    std::signal(SIGHUP, SIG_IGN); // As nohup asked.
  }
  return wasInterrupted;
}

void beginLastSaves() { isOnlySaving = true; }

bool isSaveGivenUp() {
  if (!wasInterrupted) {
    return false;
  }
  static bool hasExplained = false;
  const Clock::time_point now = Clock::now();
  if (savesEndAt.load() == neverTime && now - interruptedAt.load() > graceTime &&
      !std::exchange(hasExplained, true)) {
    say("saving; press Ctrl-C to give that up");
  }
  return now > savesEndAt.load();
}

} // namespace petri::cli
