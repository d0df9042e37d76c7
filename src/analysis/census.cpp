#include <chrono>
#include <fmt/format.h>

#include "analysis/parallel_soups.h"
#include "analysis/sealed_text.h"
#include "base/text.h"

namespace petri {
namespace {

using Clock = std::chrono::steady_clock;

std::string describe(const Soups& soups) {
  return fmt::format("rule {}\nsymmetry {}\nseed {}\nside {}\npercent {}\n", soups.rule.text(),
                     soups.symmetry, soups.seed, soups.side, soups.percent);
}

struct Checkpoint {
  Checkpoint(std::string_view text, const std::string& source) {
    for (const std::string_view line : unsealedLines("census", text, source)) {
      read(splitWords(line));
    }
  }

  void read(const std::vector<std::string_view>& words) {
    const auto number = [&](std::size_t index) {
      return index < words.size() ? parseInteger<std::uint64_t>(words[index]).value_or(0) : 0;
    };
    const std::string_view key = words.size() > 1 ? words[0] : "";
    if (key == "rule") {
      soups.rule = Rule::parse(words[1]);
    } else if (key == "symmetry") {
      soups.symmetry = words[1];
    } else if (key == "seed") {
      soups.seed = number(1);
    } else if (key == "side" || key == "percent") {
      (key == "side" ? soups.side : soups.percent) = static_cast<int>(number(1));
    } else if (key == "soups" || key == "settled") {
      (key == "soups" ? tally.soups : tally.settled) = number(1);
    } else if (key == "object") {
      tally.objects[std::string(words[1])] = {number(2), number(3),
                                              static_cast<std::int64_t>(number(4))};
    } else if (key == "long") {
      tally.noteLife(static_cast<std::int64_t>(number(1)), number(2));
    }
  }

  Soups soups;
  Tally tally;
};

} // namespace

struct Census::Impl {
  Impl(const Soups& soups, const Resources& resources)
      : runner(soups, resources.threads, kernel::routinesFor(resources.simd)),
        network(resources.network) {}

  ParallelSoups runner;
  Network* network;
  Tally tally;
};

Census::Census(const Soups& soups, const Resources& resources)
    : impl_(std::make_unique<Impl>(soups, resources)) {}
Census::Census(Census&&) noexcept = default;
Census& Census::operator=(Census&&) noexcept = default;
Census::~Census() = default;

void Census::run(std::uint64_t total, const Monitor& monitor) {
  const Clock::time_point start = Clock::now();
  const auto left = [&] {
    return monitor.seconds.value_or(1e9) -
           std::chrono::duration<double>(Clock::now() - start).count();
  };
  std::optional<BatchScheduler> scheduler;
  if (impl_->network != nullptr && done() < total) {
    scheduler.emplace(*impl_->network, impl_->runner, done(), total,
                      [&](Packet& batch) { impl_->tally.add(ParallelSoups::tallyIn(batch)); });
  }
  while (done() < total && (monitor.stop == nullptr || !*monitor.stop)) {
    const std::chrono::microseconds turn(static_cast<std::int64_t>(1e6 * std::min(left(), 0.25)));
    if (scheduler) {
      scheduler->workUntil(Clock::now() + turn);
    } else {
      impl_->tally.add(impl_->runner.run(done(), total, Clock::now() + turn, monitor.stop));
    }
    if (monitor.progress) {
      monitor.progress(done());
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
std::uint64_t Census::done() const { return impl_->tally.soups; }
std::uint64_t Census::settled() const { return impl_->tally.settled; }
std::vector<Find> Census::finds() const { return impl_->tally.finds(impl_->runner.maker()); }

std::vector<LongLife> Census::longestLived() const {
  std::vector<LongLife> lives;
  for (const auto& [generations, soup] : impl_->tally.longest) {
    const std::string sample = impl_->runner.maker().sampleName(soup);
    if (const auto lifespan = identify(builtInPattern(sample)).lifespan) {
      lives.push_back({sample, *lifespan});
    }
  }
  std::stable_sort(lives.begin(), lives.end(),
                   [](const LongLife& a, const LongLife& b) { return a.lifespan > b.lifespan; });
  lives.resize(std::min<std::size_t>(lives.size(), 5));
  return lives;
}

std::string Census::checkpoint() const {
  std::string text = fmt::format("{}soups {}\nsettled {}\n", describe(soups()), done(), settled());
  for (const auto& [code, count] : impl_->tally.objects) {
    text += fmt::format("object {} {} {} {}\n", code, count.count, count.soup, count.generation);
  }
  for (const auto& [generations, soup] : impl_->tally.longest) {
    text += fmt::format("long {} {}\n", -generations, soup);
  }
  return sealedText("census", text);
}

Soups Census::soupsOf(std::string_view checkpoint, const std::string& source) {
  return Checkpoint(checkpoint, source).soups;
}

void Census::resume(std::string_view checkpoint, const std::string& source) {
  Checkpoint saved(checkpoint, source);
  requireSameTerms("census", split(describe(saved.soups), '\n'), describe(soups()), source);
  impl_->tally = std::move(saved.tally);
}

} // namespace petri
