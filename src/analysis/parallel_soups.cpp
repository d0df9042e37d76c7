#include "analysis/parallel_soups.h"

#include "kernel/kernel.h"

namespace petri {
namespace {

/// Part of what a checkpoint's version means, since they decide how soups are counted.
constexpr Budget ownBudget{.generations = 100'000, .population = 30'000, .work = 1'500'000};
constexpr Budget catagolueBudget{.generations = 200'000, .population = 30'000, .work = 8'000'000};

} // namespace

ParallelSoups::ParallelSoups(const Soups& soups, int threads, const kernel::Routines& routines)
    : maker_(soups), routines_(routines), pool_(ThreadPool::sizeFor(threads)),
      members_(pool_.size()) {
  requireCensusRule(soups.rule);
}

Tally ParallelSoups::run(std::uint64_t first, std::uint64_t end, Clock::time_point deadline,
                         const std::atomic<bool>* stop) {
  std::atomic<std::uint64_t> next = first;
  std::vector<Tally> tallies(pool_.size());
  pool_.forEach(pool_.size(), pool_.size(), [&](std::int64_t index, int /*member*/) {
    std::unique_ptr<Member> member = std::move(members_[index]);
    member = member ? std::move(member)
                    : std::unique_ptr<Member>(new Member{maker_, {maker_.soups(), routines_}});
    bool hasBegun = false;
    const auto nextSoup = [&]() -> std::optional<std::uint64_t> {
      const bool isOver =
          std::exchange(hasBegun, true) && (Clock::now() >= deadline || (stop != nullptr && *stop));
      const std::uint64_t soup = isOver ? end : next++;
      return soup < end ? std::optional(soup) : std::nullopt;
    };
    const Budget& budget = maker_.soups().root.empty() ? ownBudget : catagolueBudget;
    tallies[index] = member->runner.run(member->maker, budget, nextSoup);
    members_[index] = std::move(member);
  });
  Tally all;
  for (const Tally& part : tallies) {
    all.add(part);
  }
  return all;
}

Packet ParallelSoups::terms() const {
  const Soups& soups = maker_.soups();
  return Packet::of(Kind::Soups, soups.rule.text(), soups.symmetry, soups.seed, soups.side,
                    soups.percent, soups.root, threads(), std::string(routines_.name));
}

std::unique_ptr<Jobs> ParallelSoups::from(Packet& terms) {
  const Soups soups{Rule::parse(terms.take<std::string>()),
                    terms.take<std::string>(),
                    terms.take<std::uint64_t>(),
                    terms.take<int>(),
                    terms.take<int>(),
                    terms.take<std::string>()};
  const int threads = terms.take<int>();
  return std::make_unique<ParallelSoups>(soups, threads,
                                         kernel::routinesOrBest(terms.take<std::string>()));
}

Packet ParallelSoups::runBatch(std::uint64_t first, std::uint64_t end) {
  const Tally tally = run(first, end);
  Packet batch = Packet::of(tally.soups, tally.settled, tally.objects.size());
  for (const auto& [code, count] : tally.objects) {
    batch.put(code);
    batch.put(count);
  }
  for (const auto& [generations, soup] : tally.longest) {
    batch.put(-generations);
    batch.put(soup);
  }
  return batch;
}

Tally ParallelSoups::tallyIn(Packet& batch) {
  Tally tally{batch.take<std::uint64_t>(), batch.take<std::uint64_t>()};
  for (auto left = batch.take<std::size_t>(); left > 0; --left) {
    Tally::Count& count = tally.objects[batch.take<std::string>()];
    count = batch.take<Tally::Count>();
  }
  while (!batch.isRead()) {
    const auto generations = batch.take<std::int64_t>();
    tally.noteLife(generations, batch.take<std::uint64_t>());
  }
  return tally;
}

} // namespace petri
