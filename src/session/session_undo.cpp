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
  const Moment before{isOpen() ? snapshot() : nullptr, setting_};
  action();
  record(before);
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
    restore(history_.undo({snapshot(), setting_}));
  }
}

void Session::redo() {
  if (history_.canRedo()) {
    restore(history_.redo({snapshot(), setting_}));
  }
}

} // namespace petri::session
