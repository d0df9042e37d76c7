#include "session/player.h"

#include "base/stopwatch.h"
#include "session/post.h"
#include "view/facets.h"

namespace petri::session {
namespace {

/// When generations are being skipped, stepping gets this many times what pictures take.
constexpr double steppingPerPicture = 12;
/// Flat out, it also gets this many times what the page takes to paint them in software.
constexpr double steppingPerPaint = 10;
constexpr double maxRestForPaint = 1000;
/// How often a script's camera moves while no generations pass, in milliseconds.
constexpr double frameInterval = 16;
/// How often the way to a generation is shown, in milliseconds.
constexpr double glimpseInterval = 300;

} // namespace

static_assert(static_cast<int>(Problem::Cause::Other) == static_cast<int>(Subject::Other));

std::optional<Problem> problemIn(const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    return Problem{static_cast<Problem::Cause>(error.subject()), error.what()};
  } catch (const Malformed& error) {
    return Problem{Problem::Cause::Malformed, error.what()};
  } catch (const std::bad_alloc&) {
    return Problem{Problem::Cause::Fatal, "it ran out of memory"};
  } catch (const std::exception& error) {
    return Problem{Problem::Cause::Fatal, error.what()};
  }
}

Player::Player(const Resources& resources, Clock now)
    : now_(now ? std::move(now) : [watch = Stopwatch()] { return 1000 * watch.seconds(); }),
      session_(resources) {}

Report Player::turn() {
  Report report;
  if (!session_.isOpen()) {
    return report;
  }
  const double start = now_();
  const bool shows = pageIsReady_ && start >= nextSceneAt_;
  report.problem = problemIn([&] {
    repeatIfOver();
    report.isStopped = perform(start) || (hasReconnected_ && isAtScriptsStop_);
    isAtScriptsStop_ = isAtScriptsStop_ || report.isStopped;
    const std::int64_t allowed = performer_ ? performer_->allowance() : 2 * maxCoordinate;
    if (const std::int64_t count = task_ ? 0 : std::min(pacer_.due(start), allowed); count > 0) {
      hasRun_ = true;
      session_.aimAt(session_.destination() + count);
      task_ = {start, count};
    }
    // The picture comes first, so the chart waits for a turn that has none to take.
    if (!(isStale_ && pageIsReady_) && hasChartHoles()) {
      fillChart();
    }
    work(shows || !pacer_.skips());
  });
  if (report.problem) {
    failure_ = report.problem;
  } else if (std::exchange(hasReconnected_, false)) {
    report.problem = failure_;
  }
  if (isStale_ && pageIsReady_ && (shows || nextSceneAt_ == 0)) {
    if (const auto problem = problemIn([&] { report.scene = takeScene(); })) {
      report.problem = problem;
    }
  }
  report.remarks = takeRemarks();
  report.activity = newActivity();
  return report;
}

std::optional<double> Player::wait() const {
  if (task_ || hasChartHoles()) {
    return 0;
  }
  const bool runs = pacer_.isPlaying() && session_.isOpen();
  if (runs && performer_ && performer_->isPausing()) {
    return frameInterval;
  }
  return runs ? std::optional(pacer_.wait(now_())) : std::nullopt;
}

void Player::reconnect() {
  pageIsReady_ = true;
  hasReconnected_ = true;
  activity_.reset();
  framer_.resendPalettes();
  wantScene();
}

std::optional<Activity> Player::newActivity() {
  const Activity unpaced = task_ ? Activity::Seeking : Activity::Idle;
  const Activity activity = pacer_.isPlaying() ? Activity::Playing : unpaced;
  return std::exchange(activity_, activity) != activity ? activity_ : std::nullopt;
}

Session& Player::change() {
  failure_.reset();
  wantScene();
  pacer_.forgetCost();
  return session_;
}

void Player::open(const Start& start, const FirstView& view) {
  change().open(start);
  endsBy_ = view.endsBy;
  sceneEdition_ = session_.setting().origin.edition;
  framer_.begin(session_, view);
}

void Player::openKept(const Pattern& latest, const std::vector<KeptMark>& marks, bool isEdited,
                      const FirstView& view) {
  change().openKept(latest, marks, isEdited);
  framer_.begin(session_, view);
}

void Player::pace(const std::optional<Speed>& speed) {
  if (!pacer_.isPlaying()) {
    session_.beginRun();
    hasRun_ = false;
    performedAt_ = now_();
  }
  failure_.reset();
  isAtScriptsStop_ = false;
  stop();
  pacer_.setSpeed(speed, now_());
}

void Player::step(const BigInt& by) {
  seek([&] { session_.goTo(session_.destination() + by); });
}

void Player::goTo(const std::string& generation) {
  // A reversible rule's time line may start below 0.
  const std::optional<BigInt> number = BigInt::parse(generation);
  const bool isKnownPast = number && *number < 0 && *number >= session_.setting().timeline.start();
  seek([&] { session_.goTo(isKnownPast ? *number : parseGeneration(generation)); });
}

void Player::rewind() {
  seek([&] { session_.rewind(); });
}

void Player::scrub(double share, bool continues) {
  seek([&] { session_.revisit(generationAlong(session_.setting().timeline, share)); }, continues);
}

void Player::look(const View& view) {
  framer_.look(view);
  session_.confineSelectionTo(framer_.layer(session_));
  session_.setScreen(view.viewport.gridSize());
  wantScene();
}

void Player::fit() {
  framer_.fit();
  wantScene();
}

void Player::shown(std::optional<double> paintTime) {
  pageIsReady_ = true;
  if (paintTime && pacer_.isFlatOut() && nextSceneAt_ > 0) {
    const double rest = std::min(*paintTime * steppingPerPaint, maxRestForPaint);
    nextSceneAt_ = std::max(nextSceneAt_, now_() + rest);
  }
}

void Player::selectAll() {
  const std::optional<Box> cells = nearBounds(session_.universe());
  if (const std::optional<std::int64_t> z = framer_.layer(session_); cells && z) {
    change().select({cells->first.x, cells->first.y, *z}, cells->last());
  }
}

void Player::build(const Ray& ray, State state) {
  const Universe& universe = session_.universe();
  const std::optional<View>& view = framer_.view();
  if (!view || framer_.layer(session_)) {
    return;
  }
  const Picture& picture = session_.viewer().solid(universe);
  if (picture.zoom() > 0) {
    throw Error(Subject::Other, "each cube here stands for many cells, so draw in a slice");
  }
  const std::optional<Hit> hit = firstHit(ray, picture, keptBy(view->solid.cuts, picture.size()));
  if (!hit && universe.bounds()) {
    throw Error(Subject::Other, "tap the face of a cube");
  }
  // The first cube of all goes in the middle.
  const Point cell = hit ? (state == 0 ? hit->cube : hit->inFront) : Point{};
  if (!universe.grid().box().contains(cell)) {
    throw Error(Subject::Other, "a cube there would lie outside the grid");
  }
  change().stroke(cell, cell, state, false);
}

std::string Player::post(const Speed& speed, bool hasLines, bool plays) const {
  return postOf(session_, framer_.view().value_or(View()), speed, hasLines, plays);
}

EmbeddedView::Frame Player::show(const EmbeddedView::Order& order) {
  return embedded_.show(session_.untracked(), order);
}

bool Player::perform(double now) {
  const Universe& universe = session_.universe();
  if (performedStart_ != session_.setting().startNumber) {
    performedStart_ = session_.setting().startNumber;
    performer_ = Performer::of(universe);
    scriptSpeed_ = performer_ ? performer_->speed() : std::nullopt;
    hasRun_ = false;
  }
  const double seconds = (now - std::exchange(performedAt_, now)) / 1000;
  if (!performer_ || task_) {
    return false;
  }
  const bool wasPausing = performer_->isPausing();
  performer_->update(universe.generation(), pacer_.isPlaying() ? seconds : 0);
  if (!pacer_.isPlaying()) {
    return false;
  }
  if (hasRun_ && performer_->isAtStop()) {
    stop();
    return true;
  }
  if (performer_->isAtLoop() && session_.setting().timeline.start() < universe.generation()) {
    session_.rewind();
    work(true);
    performer_->update(universe.generation(), 0);
    isStale_ = true;
  }
  if (const std::optional<Speed> speed = performer_->speed(); speed && speed != scriptSpeed_) {
    scriptSpeed_ = speed;
    pacer_.setSpeed(scriptSpeed_, now);
  }
  if (wasPausing) {
    pacer_.dropBacklog(now);
    isStale_ = true;
  }
  return false;
}

void Player::repeatIfOver() {
  const bool isWatched = pacer_.isPlaying() && !pacer_.skips() && !task_;
  // It lingers for a fifth as long again, so that the finished shape is seen.
  if (isWatched && endsBy_ && session_.lastEdition() == sceneEdition_ &&
      session_.universe().generation() * 5 >= BigInt(*endsBy_) * 6) {
    session_.rewind();
    isStale_ = true;
  }
}

bool Player::hasChartHoles() const {
  return framer_.view() && !task_ && !pacer_.isPlaying() && session_.hasChartHoles();
}

void Player::fillChart() {
  session_.fillChart(Pacer::slice / 2000);
  if (!session_.hasChartHoles() || now_() > lastSceneAt_ + glimpseInterval) {
    wantScene();
  }
}

void Player::wantScene() {
  isStale_ = true;
  nextSceneAt_ = 0;
}

void Player::seek(const std::function<void()>& aim, bool continues) {
  if (Session& session = change(); !continues) {
    session.beginRun();
  }
  aim();
  task_ = {now_()};
  nextSceneAt_ = task_->since + glimpseInterval;
  // A short seek is thus done before the next request, and is a change of its own to undo.
  work(true);
}

void Player::work(bool watched) {
  if (!task_) {
    return;
  }
  const Task task = *task_;
  try {
    if (!session_.work(Pacer::slice / 1000, watched)) {
      isStale_ = isStale_ || now_() - task.since > glimpseInterval;
      return;
    }
  } catch (...) {
    stop();
    throw;
  }
  task_.reset();
  if (task.count > 0) {
    isStale_ = true;
    pacer_.record(task.count, task.since, now_());
  } else {
    wantScene();
  }
}

void Player::stop() {
  session_.halt();
  task_.reset();
  pacer_.setSpeed(std::nullopt, 0);
  wantScene();
}

std::optional<Scene> Player::takeScene() {
  const double start = now_();
  isStale_ = false;
  if (performer_) {
    performer_->update(session_.universe().generation(), 0);
  }
  std::optional<Scene> scene = framer_.scene(session_, performer_ ? &*performer_ : nullptr);
  if (scene) {
    scene->rate = pacer_.rate();
    pageIsReady_ = false;
    const double end = lastSceneAt_ = now_();
    const double rest = pacer_.skips() || task_ ? (end - start) * steppingPerPicture : 0;
    nextSceneAt_ = end + std::max(rest, task_ && task_->count == 0 ? glimpseInterval : 0);
  }
  return scene;
}

} // namespace petri::session
