#include <fmt/format.h>

#include "analysis/sealed_text.h"
#include "analysis/sweep_runner.h"
#include "base/text.h"

namespace petri {

struct Sweep::Impl {
  Impl(const SweepOptions& options, const Resources& resources)
      : runner(options, resources), network(resources.network) {}

  SweepRunner runner;
  Network* network;
  std::vector<Ending> endings;
};

Sweep::Sweep(const SweepOptions& options, const Resources& resources)
    : impl_(std::make_unique<Impl>(options, resources)) {}
Sweep::Sweep(Sweep&&) noexcept = default;
Sweep& Sweep::operator=(Sweep&&) noexcept = default;
Sweep::~Sweep() = default;

void Sweep::run(const Monitor& monitor) {
  if (impl_->network == nullptr) {
    impl_->runner.run(done(), total(), impl_->endings, monitor);
    return;
  }
  BatchScheduler scheduler(*impl_->network, impl_->runner, done(), total(), [&](Packet& batch) {
    while (!batch.isRead()) {
      impl_->endings.push_back(batch.take<Ending>());
    }
  });
  while (done() < total() && (monitor.stop == nullptr || !*monitor.stop)) {
    scheduler.workUntil(BatchScheduler::Clock::now() + std::chrono::milliseconds(250));
    if (monitor.progress) {
      monitor.progress(done());
    }
  }
  scheduler.finish();
}

std::uint64_t Sweep::total() const { return impl_->runner.total(); }
std::uint64_t Sweep::done() const { return impl_->endings.size(); }

SweepRow Sweep::row(std::uint64_t index) const {
  if (index >= done()) {
    throw Error(Subject::Other, fmt::format("the sweep has only {} rows so far", done()));
  }
  return impl_->runner.rowOf(index, impl_->endings[index]);
}

std::string Sweep::checkpoint() const {
  std::string lines = impl_->runner.description();
  for (const auto [population, settledAt, period] : impl_->endings) {
    lines += fmt::format("run {} {} {}\n", population, settledAt, period);
  }
  return sealedText("sweep", lines);
}

void Sweep::resume(std::string_view checkpoint, const std::string& source) {
  const std::vector<std::string_view> lines = unsealedLines("sweep", checkpoint, source);
  requireSameTerms("sweep", lines, impl_->runner.description(), source);
  std::vector<Ending> endings;
  for (const std::string_view line : lines) {
    if (const auto words = splitWords(line);
        words.size() == 4 && words[0] == "run" && endings.size() < total()) {
      const auto number = [&](int index) {
        return parseInteger<std::int64_t>(words[index]).value_or(0);
      };
      endings.push_back({number(1), number(2), number(3)});
    }
  }
  impl_->endings = std::move(endings);
}

} // namespace petri
