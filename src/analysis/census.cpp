#include <chrono>
#include <fmt/format.h>

#include "analysis/names.h"
#include "analysis/parallel_soups.h"
#include "analysis/saved_census.h"
#include "analysis/sealed_text.h"
#include "base/text.h"
#include "petri/library.h"

namespace petri {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t longLivesShown = 5;

} // namespace

struct Census::Impl {
  /// The counts of other soups, which have been merged in.
  struct Other {
    SoupMaker maker;
    Tally tally;
    std::string source;
  };

  Impl(const Soups& soups, const Resources& resources)
      : runner(soups, resources.threads, kernel::routinesFor(resources.simd)),
        network(resources.network) {}

  template <class Visit> void forEachTally(Visit visit) const {
    visit(tally, runner.maker());
    for (const Other& other : others) {
      visit(other.tally, other.maker);
    }
  }

  ParallelSoups runner;
  Network* network;
  Tally tally;
  std::vector<Other> others;
  /// The results are asked for again and again as a census goes on, so what is slow is kept.
  std::map<std::string, Find> knownFinds;
  std::map<std::string, std::optional<std::int64_t>> knownLifespans;
};

Census::Census(const Soups& soups, const Resources& resources)
    : impl_(std::make_unique<Impl>(soups, resources)) {}
Census::Census(Census&&) noexcept = default;
Census& Census::operator=(Census&&) noexcept = default;
Census::~Census() = default;

void Census::run(std::uint64_t total, const Monitor& monitor) {
  const std::uint64_t& done = impl_->tally.soups;
  const Clock::time_point start = Clock::now();
  const auto left = [&] {
    return monitor.seconds.value_or(1e9) -
           std::chrono::duration<double>(Clock::now() - start).count();
  };
  std::optional<BatchScheduler> scheduler;
  if (impl_->network != nullptr && done < total) {
    scheduler.emplace(*impl_->network, impl_->runner, done, total,
                      [&](Packet& batch) { impl_->tally.add(ParallelSoups::tallyIn(batch)); });
  }
  while (done < total && (monitor.stop == nullptr || !*monitor.stop)) {
    const std::chrono::microseconds turn(static_cast<std::int64_t>(1e6 * std::min(left(), 0.25)));
    if (scheduler) {
      scheduler->workUntil(Clock::now() + turn);
    } else {
      impl_->tally.add(impl_->runner.run(done, total, Clock::now() + turn, monitor.stop));
    }
    if (monitor.progress) {
      monitor.progress(done);
    }
    if (left() <= 0) {
      break;
    }
  }
  if (scheduler) {
    scheduler->finish();
  }
}

const Soups& Census::soups() const { return impl_->runner.maker().soups(); }

std::uint64_t Census::done() const {
  std::uint64_t count = 0;
  impl_->forEachTally(
      [&](const Tally& tally, const SoupMaker& /*maker*/) { count += tally.soups; });
  return count;
}

std::uint64_t Census::settled() const {
  std::uint64_t count = 0;
  impl_->forEachTally(
      [&](const Tally& tally, const SoupMaker& /*maker*/) { count += tally.settled; });
  return count;
}

std::vector<Find> Census::finds() const {
  std::map<std::string, std::uint64_t> counts;
  impl_->forEachTally([&](const Tally& tally, const SoupMaker& maker) {
    for (const auto& [code, count] : tally.objects) {
      counts[code] += count.count;
      if (!impl_->knownFinds.contains(code)) {
        impl_->knownFinds.emplace(code, findOf(code, count, maker));
      }
    }
  });
  std::vector<Find> list;
  list.reserve(counts.size());
  for (const auto& [code, count] : counts) {
    list.emplace_back(impl_->knownFinds.at(code)).count = count;
  }
  sortCommonestFirst(list);
  return list;
}

std::vector<LongLife> Census::longestLived() const {
  // A soup's run ends after its life, which is found by running it again.
  std::vector<LongLife> runs;
  impl_->forEachTally([&](const Tally& tally, const SoupMaker& maker) {
    for (const auto& [generations, soup] : tally.longest) {
      runs.push_back({maker.sampleName(soup), -generations});
    }
  });
  const auto isLonger = [](const LongLife& a, const LongLife& b) {
    return a.lifespan > b.lifespan;
  };
  std::stable_sort(runs.begin(), runs.end(), isLonger);
  std::vector<LongLife> lives;
  for (const auto& [sample, length] : runs) {
    if (lives.size() == longLivesShown && lives.back().lifespan >= length) {
      break;
    }
    if (!impl_->knownLifespans.contains(sample)) {
      impl_->knownLifespans[sample] = identify(builtInPattern(sample)).lifespan;
    }
    if (const std::optional<std::int64_t> lifespan = impl_->knownLifespans[sample]) {
      const LongLife life{sample, *lifespan};
      lives.insert(std::upper_bound(lives.begin(), lives.end(), life, isLonger), life);
      lives.resize(std::min(lives.size(), longLivesShown));
    }
  }
  return lives;
}

std::string Census::checkpoint() const { return SavedCensus{soups(), impl_->tally}.checkpoint(); }

std::string Census::haul() const {
  if (soups().root.empty()) {
    throw Error(Subject::Other, "a haul is of Catagolue's soups, so it needs a root");
  }
  return haulOf({soups(), impl_->tally});
}

Soups Census::soupsOf(std::string_view checkpoint, const std::string& source) {
  return SavedCensus::read(checkpoint, source).soups;
}

void Census::resume(std::string_view checkpoint, const std::string& source) {
  SavedCensus saved = SavedCensus::read(checkpoint, source);
  requireSameTerms("census", split(termsOf(saved.soups), '\n'), termsOf(soups()), source);
  impl_->tally = std::move(saved.tally);
  impl_->knownFinds.clear();
}

/// A soup's seed is its root and then its number, so number 10 of `k_x` is number 0 of `k_x1`.
static bool runsInto(const std::string& root, std::uint64_t count, const std::string& other) {
  const std::string digits = other.starts_with(root) ? other.substr(root.size()) : "";
  const auto first = parseInteger<std::uint64_t>(digits + "0");
  return !digits.empty() && digits[0] != '0' && first && *first < count;
}

void Census::merge(std::string_view checkpoint, const std::string& source) {
  SavedCensus saved = SavedCensus::read(checkpoint, source);
  const SoupMaker maker(saved.soups);
  const Soups& theirs = maker.soups();
  // Our soups and Catagolue's are not counted alike, and some symmetries are not made alike.
  Soups alike = theirs;
  alike.seed = soups().seed;
  alike.root = theirs.root.empty() || soups().root.empty() ? theirs.root : soups().root;
  requireSameTerms("census", split(termsOf(alike), '\n'), termsOf(soups()), source);
  const auto requireApartFrom = [&](const Soups& others, std::uint64_t count,
                                    const std::string& name) {
    if (runsInto(others.root, count, theirs.root) ||
        runsInto(theirs.root, saved.tally.soups, others.root)) {
      throw Error(
          Subject::Other,
          fmt::format(
              "its root and that of {} differ only by digits, so soups would be counted twice",
              name),
          {source});
    }
    if (termsOf(others) == termsOf(theirs)) {
      throw Error(Subject::Other,
                  fmt::format("it has the same {} as {}, so soups would be counted twice",
                              theirs.root.empty() ? "seed" : "root", name),
                  {source});
    }
  };
  requireApartFrom(soups(), impl_->tally.soups, "the first");
  for (const Impl::Other& other : impl_->others) {
    requireApartFrom(other.maker.soups(), other.tally.soups, other.source);
  }
  impl_->others.push_back({maker, std::move(saved.tally), source});
}

} // namespace petri
