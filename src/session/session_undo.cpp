#include "session/session.h"

namespace petri::session {

Snapshot Session::snapshot() {
  try {
    snapshot_ = snapshot_ ? snapshot_ : std::make_shared<Pattern>(universe_.snapshot());
  } catch (const Error&) {
    setting_.warnings = {"the pattern has become too large for undo"};
  }
  return snapshot_;
}

void Session::change(const std::function<void()>& action) {
  const bool wasOpen = isOpen();
  const Moment before{wasOpen ? snapshot() : nullptr, setting_};
  action();
  record(before);
  if (wasOpen && !before.snapshot) {
    remarks_.emplace_back("the pattern was too large to keep, so this cannot be undone");
  }
  noteChange();
}

void Session::record(const Moment& before) {
  history_.record(before);
  isInStroke_ = false;
}

void Session::noteChange() {
  snapshot_ = nullptr;
  dropFutureFrom(universe_.generation());
  setting_.origin.edition = ++serial_;
}

Universe& Session::untracked() {
  setting_.timeline = {};
  noteChange();
  viewer_.forget();
  return universe_;
}

void Session::restore(const Moment& moment) {
  universe_.setUp({*moment.snapshot});
  setting_ = moment.setting;
  snapshot_ = moment.snapshot;
  replay_ = {};
  isInStroke_ = false;
  viewer_.forget();
  halt();
}

void Session::undo() {
  if (history_.canUndo()) {
    const Moment now{snapshot(), setting_};
    restore(history_.previous());
    history_.undo(now);
  }
}

void Session::redo() {
  if (history_.canRedo()) {
    const Moment now{snapshot(), setting_};
    restore(history_.next());
    history_.redo(now);
  }
}

} // namespace petri::session
