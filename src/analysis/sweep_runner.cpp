#include "analysis/sweep_runner.h"

#include <fmt/format.h>

#include "analysis/sweep_lists.h"
#include "base/boxes.h"
#include "base/machine.h"
#include "base/text.h"
#include "kernel/kernel.h"
#include "rule/notation.h"
#include "universe/setup.h"

namespace petri {
namespace {

std::string listOfChances(const std::vector<double>& chances) {
  std::vector<std::string> texts(chances.size());
  std::transform(chances.begin(), chances.end(), texts.begin(),
                 [](double chance) { return fmt::format("{}", chance); });
  return chances.empty() ? "by default" : join(texts, ",");
}

void putTexts(Packet& packet, const std::vector<std::string>& texts) {
  packet.put(texts.size());
  for (const std::string& text : texts) {
    packet.put(text);
  }
}

std::vector<std::string> takeTexts(Packet& packet) {
  std::vector<std::string> texts(packet.take<std::size_t>());
  std::generate(texts.begin(), texts.end(), [&] { return packet.take<std::string>(); });
  return texts;
}

} // namespace

SweepRunner::SweepRunner(SweepOptions options, const Resources& resources)
    : options_(std::move(options)), resources_(resources),
      pool_(ThreadPool::sizeFor(resources.threads)), fills_(chancesIn(options_.fills, "a fill")),
      noises_(chancesIn(options_.noises, "noise")),
      updateRates_(chancesIn(options_.updateRates, "an update rate")) {
  resources_.network = nullptr;
  if (options_.generations < 0 || options_.generations > maxCoordinate) {
    throw Error(Subject::Generations, "a sweep runs for 0 to 2^60 generations");
  }
  if (options_.seeds == 0 || options_.firstSeed + options_.seeds - 1 < options_.firstSeed) {
    throw Error(Subject::Seed, "a sweep needs at least one seed, and all below 2^64");
  }
  noises_.resize(std::max<std::size_t>(noises_.size(), 1), 0);
  updateRates_.resize(std::max<std::size_t>(updateRates_.size(), 1), 1);
  readSpaces();
  total_ = options_.seeds;
  for (const std::uint64_t count : {spaces_.size(), std::max<std::size_t>(fills_.size(), 1),
                                    noises_.size(), updateRates_.size()}) {
    if (total_ > maxRuns / count) {
      refuseManyRuns();
    }
    total_ *= count;
  }
}

void SweepRunner::readSpaces() {
  const auto orDefault = [](const auto& given) {
    std::vector<std::optional<std::string>> texts(given.begin(), given.end());
    texts.resize(std::max<std::size_t>(texts.size(), 1));
    return texts;
  };
  const auto rules = orDefault(listedRules(options_.rules, options_.findRule));
  const auto sizes = orDefault(itemsIn(options_.sizes));
  if (rules.size() > maxSpaces / sizes.size()) {
    refuseManyRuns();
  }
  const Setup::DefaultGrid defaultGrid = [](int dimensions, Edges edges) {
    return dimensions == 2 ? Grid::flat(128, 128, edges) : Grid::solid({32, 32, 32}, edges);
  };
  for (const std::optional<std::string>& rule : rules) {
    for (const std::optional<std::string>& size : sizes) {
      const Setup space = Setup::parse(
          {.rule = rule, .size = size, .edges = options_.edges, .findRule = options_.findRule},
          defaultGrid);
      requireSameDimensions(*space.rule, *space.grid);
      if (!space.grid->isBounded()) {
        throw Error(Subject::Size, "a sweep measures densities, so it needs bounded grids");
      }
      if (!space.warnings.empty()) {
        throw Error(Subject::Rule, space.warnings.front());
      }
      spaces_.push_back(space);
    }
  }
}

std::string SweepRunner::description() const {
  std::string lines;
  for (const Setup& space : spaces_) {
    lines +=
        fmt::format("rule {}{} on {}{}\n", space.rule->text(), space.grid->suffix(),
                    space.grid->sizeText(), space.grid->edges() == Edges::Dead ? ", dead" : "");
  }
  return lines +
         fmt::format("fill {}\nnoise {}\nupdate rate {}\n{} seeds from {}\n{} generations\n",
                     listOfChances(fills_), listOfChances(noises_), listOfChances(updateRates_),
                     options_.seeds, options_.firstSeed, options_.generations);
}

Setup SweepRunner::setupOf(std::uint64_t index) const {
  const std::uint64_t seed = options_.firstSeed + index % options_.seeds;
  index /= options_.seeds;
  const auto next = [&](const std::vector<double>& values) -> std::optional<double> {
    if (values.empty()) {
      return std::nullopt;
    }
    return values[std::exchange(index, index / values.size()) % values.size()];
  };
  const std::optional<double> updateRate = next(updateRates_);
  const std::optional<double> noise = next(noises_);
  const std::optional<double> fill = next(fills_);
  return {.rule = spaces_[index].rule,
          .grid = spaces_[index].grid,
          .fill = fill,
          .seed = seed,
          .noise = noise,
          .updateRate = updateRate};
}

SweepRow SweepRunner::rowOf(std::uint64_t index, const Ending& ending) const {
  const Setup setup = setupOf(index);
  const Grid& grid = *setup.grid;
  return {setup.rule->text() + (hasPlainSides(grid) ? "" : grid.suffix()),
          grid.sizeText(),
          ResolvedSetup(setup).soup->fill,
          {*setup.noise, *setup.updateRate, *setup.seed},
          options_.generations,
          ending.population,
          static_cast<double>(ending.population) / volumeOf(grid.box()),
          ending.period > 0 ? std::optional(Settling{ending.settledAt, ending.period})
                            : std::nullopt,
          grid.edges()};
}

std::optional<Ending> SweepRunner::runOne(std::uint64_t index, const Resources& share,
                                          const Monitor& monitor) const {
  Universe universe = Universe::from(setupOf(index), share);
  const std::optional<Settling> settling =
      universe.noise() ? std::nullopt : universe.settle(options_.generations, monitor);
  const std::int64_t left = options_.generations - *universe.generation().toInt64();
  universe.advance(settling ? left % settling->period : std::max<std::int64_t>(left, 0), monitor);
  if (monitor.isStopped()) {
    return std::nullopt;
  }
  return Ending{*universe.population().toInt64(), settling ? *settling->generation.toInt64() : 0,
                settling ? settling->period : 0};
}

void SweepRunner::run(std::uint64_t first, std::uint64_t end, std::vector<Ending>& endings,
                      const Monitor& monitor) {
  const auto members = static_cast<int>(std::clamp<std::uint64_t>(end - first, 1, pool_.size()));
  Resources share = resources_;
  share.threads = pool_.size() / members;
  share.memory = memoryLimit(resources_.memory) / members;

  std::vector<Ending> results(end - first);
  std::vector<std::atomic<bool>> isDone(end - first);
  std::size_t appended = 0;
  endings.reserve(endings.size() + results.size());
  const auto append = [&] {
    for (; appended < results.size() && isDone[appended]; ++appended) {
      endings.push_back(results[appended]);
    }
  };
  const Monitor ofCaller{monitor.stop, [&](const BigInt& /*generations*/) {
                           append();
                           if (monitor.progress) {
                             monitor.progress(endings.size());
                           }
                         }};
  try {
    pool_.forEach(std::ssize(results), members, [&](std::int64_t index, int member) {
      if (monitor.isStopped()) {
        return;
      }
      if (const auto ending =
              runOne(first + index, share, member == 0 ? ofCaller : Monitor{monitor.stop})) {
        results[index] = *ending;
        isDone[index] = true;
      }
      if (member == 0) {
        ofCaller.progress(0);
      }
    });
  } catch (...) {
    append();
    throw;
  }
  ofCaller.progress(0);
}

Packet SweepRunner::terms() const {
  std::vector<std::string> files;
  for (const Setup& space : spaces_) {
    if (!space.rule->file().empty() && (files.empty() || files.back() != space.rule->file())) {
      files.emplace_back(space.rule->file());
    }
  }
  Packet terms = Packet::of(Kind::Sweep);
  for (const std::vector<std::string>& texts :
       {files, options_.rules, options_.sizes, options_.fills, options_.noises,
        options_.updateRates}) {
    putTexts(terms, texts);
  }
  return Packet(terms.bytes() + Packet::of(options_.edges.value_or(""), options_.seeds,
                                           options_.firstSeed, options_.generations,
                                           resources_.engine, threads(), resources_.memory,
                                           resources_.simd, resources_.device.value_or(-1))
                                    .bytes());
}

std::unique_ptr<Jobs> SweepRunner::from(Packet& terms) {
  SweepOptions options;
  options.findRule = [files = takeTexts(terms)](std::string_view name) -> std::optional<Rule> {
    for (const std::string& file : files) {
      if (Rule rule = Rule::fromFile(file); rule.text() == name) {
        return rule;
      }
    }
    return std::nullopt;
  };
  for (std::vector<std::string>* texts :
       {&options.rules, &options.sizes, &options.fills, &options.noises, &options.updateRates}) {
    *texts = takeTexts(terms);
  }
  if (const auto edges = terms.take<std::string>(); !edges.empty()) {
    options.edges = edges;
  }
  options.seeds = terms.take<std::uint64_t>();
  options.firstSeed = terms.take<std::uint64_t>();
  options.generations = terms.take<std::int64_t>();
  Resources resources{terms.take<std::string>(), terms.take<int>(), terms.take<std::uint64_t>(),
                      std::string(kernel::routinesOrBest(terms.take<std::string>()).name)};
  if (const int device = terms.take<int>(); device >= 0) {
    resources.device = device;
  }
  return std::make_unique<SweepRunner>(options, resources);
}

Packet SweepRunner::runBatch(std::uint64_t first, std::uint64_t end) {
  std::vector<Ending> endings;
  run(first, end, endings, {});
  Packet batch;
  for (const Ending& ending : endings) {
    batch.put(ending);
  }
  return batch;
}

} // namespace petri
