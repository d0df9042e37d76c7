#pragma once

#include "base/stopwatch.h"
#include "engine/hashlife/hashlife_engine.h"
#include "engine/hashlife/stream_detector.h"
#include "engine/hashlife/successor.h"
#include "engine/hashlife/team_sizes.h"

namespace petri::hashlife {

/// The threads that take a step, each with a `Successor`.
///
/// They work in rounds. Whatever needs them all to be still, such as growing a table or collecting
/// it, ends the round. The next one starts again from the root, and is soon back where the last one
/// was, since all that was found is remembered. So threads never wait at a barrier inside the
/// recursion, and a step that was stopped resumes in the same way.
template <class Leaves> class Team {
public:
  using Store = NodeStore<Leaves::dimensions>;

  Team(Store& store, const EngineSetup& setup, bool mayFindStreams,
       std::shared_ptr<HashLifeChoices> choices)
      : store_(store), setup_(setup), choices_(std::move(choices)),
        mayFindStreams_(mayFindStreams) {}

  bool findsStreams() const { return mayFindStreams_ && choices_->findsStreams; }
  /// The same cells with no colour or overlay.
  Id flattened(Id node) { return members_[0]->flattened(node); }
  /// How often the last step had to collect.
  int collections() const { return collections_; }

  /// Replaces a node with its centre after the step, unless the outcome is otherwise. The exponent
  /// is at most the level less 2. Whatever neither the node nor `kept` leads to may be freed.
  Outcome advance(Id& node, int level, Step step, std::span<const Id> kept, const Stop& stop) {
    if (!std::exchange(isResuming_, false)) {
      collections_ = 0;
      isChecked_ = true;
    }
    while (store_.tidy(stop)) {
      // With too little room, the same results would be found and thrown away without end.
      const bool isThrashing = collections_ > maxCollections && step.exponent > Leaves::level;
      if (!std::exchange(isChecked_, true) && (store_.isOverfull() || isThrashing)) {
        return Outcome::OutOfRoom;
      }
      step.findsStreams = findsStreams();
      const Ending ending = runRound(node, level, step, stop);
      if (ending.result) {
        node = *ending.result;
        store_.claim();
        return Outcome::Done;
      }
      if (ending.isFull && !store_.tryGrow()) {
        collect(node, kept);
      }
      if (stop || stop.isOverdue()) {
        break;
      }
    }
    isResuming_ = true;
    return Outcome::Stopped;
  }

private:
  static constexpr int maxCollections = 8;
  /// What a thread may need for its frames, its leases and its leaves' scratch.
  static constexpr std::uint64_t bytesPerMember = 16 << 20;

  struct Ending {
    std::optional<Id> result;
    bool isFull = false;
  };

  std::uint64_t results() const {
    std::uint64_t count = 0;
    for (const auto& member : members_) {
      count += member->results();
    }
    return count;
  }

  int membersFor(int level) const {
    const auto affordable = std::min<std::uint64_t>(store_.limit() / bytesPerMember + 1, 1024);
    return level <= Round::maxSharedLevel
               ? std::min(setup_.pool.size(), static_cast<int>(affordable))
               : 1;
  }

  Ending runRound(Id node, int level, const Step& step, const Stop& stop) {
    const int size =
        choices_->usesEveryThread ? setup_.pool.size() : sizes_.choose(membersFor(level));
    while (std::ssize(members_) < size) {
      members_.push_back(std::make_unique<Successor<Leaves>>(store_, setup_, members_.size()));
    }
    for (const auto& member : members_) {
      member->forgetRound();
    }
    // Under a small limit, batches are small too, since a collection must keep them.
    Round round{step,
                size,
                std::clamp<std::size_t>(store_.limit() / size >> 16, 1, Leaves::maxBatch),
                static_cast<std::uint16_t>(Memo::claimed | ++rounds_),
                stop.within(sizes_.secondsLeft()),
                std::vector<Round::Help>(size)};
    const Watcher idle = [](std::span<const Id> /*batch*/, int /*level*/) {};
    const Watcher watcher = [&](std::span<const Id> batch, int batchLevel) {
      if (step.isFullAt(batchLevel) && noticesStreams(batch, batchLevel)) {
        round.isOver = true;
      }
    };
    std::vector<Ending> endings(size);
    const ThreadPool::Task task = [&](std::int64_t member, int /*thread*/) {
      try {
        endings[member].result =
            members_[member]->run(node, level, round, member == 0 ? watcher : idle);
      } catch (const TableFull&) {
        endings[member].isFull = true;
      } catch (const RoundOver&) { // NOLINT(*-empty-catch): its ending says nothing.
      } catch (...) {
        round.isOver = true;
        throw;
      }
      round.isOver = true;
    };
    const std::uint64_t resultsBefore = results();
    const Stopwatch watch;
    store_.beginRound(size);
    try {
      setup_.pool.forEach(size, size, task);
    } catch (...) {
      store_.endRound();
      throw;
    }
    store_.endRound();
    sizes_.record(results() - resultsBefore, watch.seconds());
    Ending all;
    for (const Ending& ending : endings) {
      all = {all.result ? all.result : ending.result, all.isFull || ending.isFull};
    }
    return all;
  }

  /// Only the first member calls it.
  bool noticesStreams([[maybe_unused]] std::span<const Id> batch, [[maybe_unused]] int level) {
    if constexpr (Leaves::dimensions == 2) {
      if (mayFindStreams_ && !choices_->findsStreams &&
          detector_.isConvincedBy(store_, batch, level, members_[0]->results())) {
        choices_->findsStreams = true;
        return true;
      }
    }
    return false;
  }

  void collect(Id node, std::span<const Id> kept) {
    std::vector<Id> roots(kept.begin(), kept.end());
    roots.push_back(node);
    for (const auto& member : members_) {
      member->addRoots(roots);
    }
    store_.collect(std::move(roots));
    ++collections_;
    isChecked_ = false;
  }

  using Watcher = typename Successor<Leaves>::Watcher;

  Store& store_;
  const EngineSetup& setup_;
  std::shared_ptr<HashLifeChoices> choices_;
  std::vector<std::unique_ptr<Successor<Leaves>>> members_;
  TeamSizes sizes_;
  StreamDetector detector_;
  bool mayFindStreams_;
  std::uint16_t rounds_ = 0;

  // Of the step in hand, which may be stopped and taken up again many times.
  bool isResuming_ = false;
  /// Whether the last collection is known to have left enough room.
  bool isChecked_ = true;
  int collections_ = 0;
};

} // namespace petri::hashlife
