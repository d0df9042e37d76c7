#include "analysis/dealer.h"

#include "base/stopwatch.h"
#include "engine/cluster/slab.h"

namespace petri {
namespace {

using Clock = SoupCrew::Clock;

void putTally(Letter& letter, const Tally& tally) {
  letter.put(tally.soups);
  letter.put(tally.settled);
  letter.put(tally.objects.size());
  for (const auto& [code, count] : tally.objects) {
    letter.put(code);
    letter.put(count);
  }
  for (const auto& [generations, soup] : tally.longest) {
    letter.put(-generations);
    letter.put(soup);
  }
}

Tally takeTally(Letter& letter) {
  Tally tally{letter.take<std::uint64_t>(), letter.take<std::uint64_t>()};
  for (auto left = letter.take<std::size_t>(); left > 0; --left) {
    Tally::Count& count = tally.objects[letter.take<std::string>()];
    count = letter.take<Tally::Count>();
  }
  while (!letter.isRead()) {
    const auto generations = letter.take<std::int64_t>();
    tally.noteLife(generations, letter.take<std::uint64_t>());
  }
  return tally;
}

} // namespace

Dealer::Dealer(Network& network, SoupCrew& crew, Tally& tally, std::uint64_t total)
    : network_(network), crew_(crew), tally_(tally), next_(tally.soups), total_(total),
      sizes_(network.ranks(), crew.threads()) {
  // With a second in hand, a rank never waits for the dealer.
  for (int batch = 0; batch < 2 * (network.ranks() - 1); ++batch) {
    deal(1 + batch % (network.ranks() - 1));
  }
}

Dealer::~Dealer() {
  for (; out_ > 0; --out_) {
    network_.receive(Network::anyRank);
  }
}

std::pair<std::uint64_t, std::uint64_t> Dealer::nextBatch(int rank) {
  // Batches shrink towards the end, so that all ranks finish together.
  const std::uint64_t share = (total_ - next_) / (4 * sizes_.size()) + crew_.threads();
  const std::uint64_t size =
      std::min({static_cast<std::uint64_t>(sizes_[rank]), share, total_ - next_});
  next_ += size;
  return {next_ - size, next_};
}

void Dealer::deal(int rank) {
  if (next_ < total_) {
    const Soups& soups = crew_.maker().soups();
    const Letter terms =
        Letter::of(soups.rule.text(), soups.symmetry, soups.seed, soups.side, soups.percent,
                   crew_.threads(), std::string(crew_.routines().name));
    const auto [first, end] = nextBatch(rank);
    network_.send({rank, Letter::of(Order::Soups, terms.bytes(), first, end).bytes()});
    ++out_;
  }
}

void Dealer::record(int rank, std::uint64_t first, Tally batch, double seconds) {
  // The dealer looks up often. The more ranks it has to hear, the more rarely each may speak.
  const double wanted = rank == 0 ? 0.02 : std::max(0.1, 0.002 * network_.ranks());
  const double fitting = static_cast<double>(batch.soups) * wanted / std::max(seconds, 1e-6);
  sizes_[rank] = std::clamp<double>(fitting, crew_.threads(), 4 * sizes_[rank]);
  early_[first] = std::move(batch);
  while (const auto due = early_.extract(tally_.soups)) {
    tally_.add(due.mapped());
  }
}

void Dealer::takeReply() {
  Network::Message message = network_.receive(Network::anyRank);
  --out_;
  Letter reply = openReply(std::move(message.bytes));
  const auto first = reply.take<std::uint64_t>();
  const auto seconds = reply.take<double>();
  record(message.rank, first, takeTally(reply), seconds);
  deal(message.rank);
}

void Dealer::workUntil(Clock::time_point deadline) {
  do {
    if (next_ < total_) {
      const Stopwatch watch;
      const auto [first, end] = nextBatch(0);
      Tally batch = crew_.run(first, end);
      record(0, first, std::move(batch), watch.seconds());
    }
    while (out_ > 0 && (next_ == total_ || network_.hasMessage())) {
      takeReply();
    }
  } while (next_ < total_ && Clock::now() < deadline);
}

void Dealer::finish() {
  total_ = next_;
  workUntil({});
}

Letter SoupHand::obey(Letter& letter) {
  if (const auto text = letter.take<std::string>(); text != terms_ || !crew_) {
    terms_ = text;
    Letter terms(text);
    const Soups soups{Rule::parse(terms.take<std::string>()), terms.take<std::string>(),
                      terms.take<std::uint64_t>(), terms.take<int>(), terms.take<int>()};
    const int threads = terms.take<int>();
    crew_.emplace(soups, threads, routinesLike(terms.take<std::string>()));
  }
  const Stopwatch watch;
  const auto first = letter.take<std::uint64_t>();
  const Tally batch = crew_->run(first, letter.take<std::uint64_t>());
  Letter reply = Letter::of(first, watch.seconds());
  putTally(reply, batch);
  return reply;
}

} // namespace petri
