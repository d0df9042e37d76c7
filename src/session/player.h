#pragma once

#include <map>
#include <utility>

#include "session/embedded_view.h"
#include "session/framer.h"
#include "session/pacer.h"
#include "session/ray.h"

namespace petri::session {

enum class Activity { Idle, Playing, Seeking };

struct Problem {
  /// The library's `Subject`s, and two more. After `Fatal` the session cannot go on.
  enum class Cause {
    Pattern,
    Rule,
    Size,
    Fill,
    Seed,
    Generations,
    Engine,
    Other,
    Malformed,
    Fatal
  };

  Cause subject = Cause::Other;
  std::string message;
};

/// Does something, and gives what it throws as a problem.
std::optional<Problem> problemIn(const std::function<void()>& action);

/// What a session tells its page: the answer to a request, or what came of a turn.
struct Report {
  /// The request's, if it is an answer.
  std::optional<std::int64_t> id;
  std::optional<Value> value;
  std::optional<Problem> problem;
  /// What the user should know, though nothing was refused.
  std::vector<std::string> remarks;
  std::optional<Scene> scene;
  /// Only when it has changed.
  std::optional<Activity> activity;
  /// Whether a script has just paused the run.
  bool isStopped = false;

  bool isEmpty() const {
    return !isStopped && !id && !problem && remarks.empty() && !scene && !activity;
  }
};

/// Runs a session by the clock, and takes a scene whenever the page is ready for one. It has no
/// thread or timer. Its host calls `turn` after each request, and again when `wait` has passed.
class Player {
public:
  /// Gives milliseconds.
  using Clock = std::function<double()>;

  explicit Player(const Resources& resources, Clock now = {});

  Report turn();
  /// In milliseconds. Nothing if there is no work until the next request.
  std::optional<double> wait() const;
  /// For a page that may have missed some reports.
  void reconnect();
  std::optional<Activity> newActivity();
  std::vector<std::string> takeRemarks() { return session_.takeRemarks(); }
  /// The answers that the page may have missed, by their ids.
  std::map<std::int64_t, Report>& keptAnswers() { return keptAnswers_; }

  const Session& session() const { return session_; }
  /// The same, for a change that the page should see.
  Session& change();

  // The requests that are about the clock or the view. requests.cpp lists them with the others.

  void open(const Start& start, const FirstView& view);
  void openKept(const Pattern& latest, const std::vector<KeptMark>& marks, bool isEdited,
                const FirstView& view);
  /// With no speed, pauses.
  void pace(const std::optional<Speed>& speed);
  void step(const BigInt& by);
  void goTo(const std::string& generation);
  void rewind();
  /// Goes to a share of the way along the time line. One that `continues` is undone with the last.
  void scrub(double share, bool continues);
  void look(const View& view);
  void fit();
  /// The last scene is on the screen. No other is taken until then. A page with no GPU says how
  /// many milliseconds it took to paint, since that was the processor's time.
  void shown(std::optional<double> paintTime = {});
  /// Selects the cells of the layer in view.
  void selectAll();
  /// In a solid view, puts a cube on the face that a ray meets, or with state 0 removes that cube.
  void build(const Ray& ray, State state);
  std::optional<Box> cellsInView() { return framer_.cellsInView(session_); }
  /// The cells as RLE, with the present view as a script.
  std::string post(const Speed& speed, bool hasLines, bool plays) const;
  /// For a view that is embedded in another page.
  EmbeddedView::Frame show(const EmbeddedView::Order& order);

private:
  /// Generations that are being worked on, which may take many turns.
  struct Task {
    double since;
    /// 0 for a seek, which is not paced.
    std::int64_t count = 0;
  };

  /// Takes up the script of a new start, and plays it. Says whether it has stopped the run.
  bool perform(double now);
  void repeatIfOver();
  bool hasChartHoles() const;
  void fillChart();
  void wantScene();
  void seek(const std::function<void()>& aim, bool continues = false);
  void work(bool watched);
  void stop();
  std::optional<Scene> takeScene();

  Clock now_;
  Session session_;
  Pacer pacer_;
  Framer framer_;
  EmbeddedView embedded_;
  std::optional<Performer> performer_;
  /// The start that it is of, when it was last told the time, and the last speed that it asked for.
  int performedStart_ = 0;
  double performedAt_ = 0;
  std::optional<Speed> scriptSpeed_;
  /// Whether generations have passed in this run, so that a script's stop does not hold it again.
  bool hasRun_ = false;
  std::optional<Task> task_;
  /// The first view's `endsBy`, and the edition of which it is true.
  std::optional<int> endsBy_;
  int sceneEdition_ = 0;
  std::optional<Activity> activity_ = Activity::Idle;
  std::map<std::int64_t, Report> keptAnswers_;
  /// What ended the last run, for a page that was away at the time.
  std::optional<Problem> failure_;
  /// Until the page has answered that stop by pausing.
  bool isAtScriptsStop_ = false;
  /// If so, the next turn tells of the failure or the stop again.
  bool hasReconnected_ = false;
  bool pageIsReady_ = true;
  /// Whether the page's scene is out of date.
  bool isStale_ = false;
  double nextSceneAt_ = 0;
  double lastSceneAt_ = 0;
};

} // namespace petri::session
