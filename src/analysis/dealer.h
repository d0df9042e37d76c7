#pragma once

#include "analysis/soup_crew.h"
#include "engine/cluster/letter.h"

namespace petri {

/// Hands batches of soups to ranks as they fall free, and runs some itself. Batches come back in
/// any order, but are added in their own, so the tally is always of the first so many soups.
class Dealer {
public:
  Dealer(Network& network, SoupCrew& crew, Tally& tally, std::uint64_t total);
  Dealer(const Dealer&) = delete;
  Dealer& operator=(const Dealer&) = delete;
  /// Waits for the batches that are still out.
  ~Dealer();

  void workUntil(SoupCrew::Clock::time_point deadline);
  /// Deals no more, and adds what is out.
  void finish();

private:
  /// The next batch's first soup and end.
  std::pair<std::uint64_t, std::uint64_t> nextBatch(int rank);
  void deal(int rank);
  void takeReply();
  void record(int rank, std::uint64_t first, Tally batch, double seconds);

  Network& network_;
  SoupCrew& crew_;
  Tally& tally_;
  std::uint64_t next_;
  std::uint64_t total_;
  int out_ = 0;
  /// The size of each rank's batches.
  std::vector<double> sizes_;
  /// Batches that wait for earlier ones, by their first soups.
  std::map<std::uint64_t, Tally> early_;
};

/// The other end: a rank that runs the batches that it is dealt.
class SoupHand {
public:
  Letter obey(Letter& letter);

private:
  std::string terms_;
  std::optional<SoupCrew> crew_;
};

} // namespace petri
