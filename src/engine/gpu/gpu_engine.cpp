// The GPU engine steps a bounded grid on a device, where it stays from one step to the next.
// layout.h says how, and source.cpp writes the kernel for the rule.
//
// A dense engine on the host holds the cells as they last were there, and `ahead_` counts the
// generations that the device has done since. Reading or editing cells brings the host up to date.
// If the device is lost, the host can do those generations again, so no cell and no generation is
// lost with it. A copy is taken now and then to keep that short.

#include "engine/gpu/gpu_engine.h"

#include <fmt/format.h>
#include <utility>

#include "base/stopwatch.h"
#include "engine/dense/dense_engine.h"
#include "engine/gpu/device_grid.h"

namespace petri {
namespace {

using gpu::DeviceError;
using gpu::Offer;
using Offers = std::function<std::vector<Offer>()>;

template <class Work> double secondsFor(Work work) {
  const Stopwatch watch;
  work();
  return watch.seconds();
}

class GpuEngine : public Engine {
public:
  explicit GpuEngine(const EngineSetup& setup, Coverage coverage = Coverage::Everything)
      : setup_(setup), host_(makeBitEngine(setup, setup.grid.box().first, coverage)) {}

  /// Opens the chosen device. If CUDA will not, as when its compiler is older than the card or
  /// rejects the kernel, the same card is tried through OpenCL.
  void open(const std::vector<Offer>& all, std::size_t chosen) {
    try {
      open(all[chosen]);
    } catch (const DeviceError& cudaError) {
      const Offer* twin = gpu::throughOpenCl(all, chosen);
      if (twin == nullptr) {
        throw;
      }
      try {
        open(*twin);
      } catch (const DeviceError& openClError) {
        if (openClError.cause() == cudaError.cause()) {
          throw;
        }
        throw DeviceError(cudaError.cause() + "; and through OpenCL: " + openClError.cause());
      }
    }
  }

  std::string_view name() const override { return "gpu"; }

  BigInt advance(const BigInt& max, const Stop& /*stop*/) override {
    const std::int64_t generations = *std::min<BigInt>(max, leaps_ * depth()).toInt64();
    if (device_) {
      withDevice([&] { advanceOnDevice(generations); });
    }
    if (!device_) {
      throw DeviceError(failure_);
    }
    return generations;
  }

  BigInt population() const override {
    const auto survey = surveyed();
    return survey ? survey->population : current().population();
  }

  std::optional<Bounds> bounds() const override {
    const auto survey = surveyed();
    return survey ? boundsOf(survey->occupied, setup_.grid.box().first) : current().bounds();
  }

  void write(std::span<const Run> runs, Point offset) override { edited().write(runs, offset); }
  void fill(const Box& box, const Soup& soup) override { edited().fill(box, soup); }
  void load(const std::shared_ptr<const Cells>& cells, Point offset) override {
    edited().load(cells, offset);
  }
  void readRow(Point first, std::span<State> states) const override {
    current().readRow(first, states);
  }
  void readRegion(Region& region) const override { current().readRegion(region); }
  PlacedCells snapshot() const override { return current().snapshot(); }
  void visitRuns(const RunVisitor& visit) const override { current().visitRuns(visit); }
  std::optional<BigInt> populationWith(const Cells& snapshot) const override {
    return current().populationWith(snapshot);
  }
  std::uint64_t fingerprint() const override { return current().fingerprint(); }
  std::function<bool()> remember(Claim& claim) const override {
    return [this, isSame = current().remember(claim)] {
      current();
      return isSame();
    };
  }

protected:
  const EngineSetup& setup() const { return setup_; }
  bool isOpen() const { return device_.has_value(); }
  /// Of the last batch on the device, if that was long enough to tell.
  std::optional<double> secondsPerGeneration() const { return secondsPerGeneration_; }

  Engine& edited() {
    isUploaded_ = false;
    return current();
  }

  void close() {
    current();
    device_.reset();
  }

private:
  static constexpr double batchSeconds = 0.02;
  /// The stepping between two copies to the host, as a multiple of what one takes.
  static constexpr double stepsPerCopy = 200;

  void open(const Offer& offer) {
    device_.emplace(offer, setup_.rule, setup_.grid, gpu::Layout(setup_.rule, setup_.grid));
    isUploaded_ = false;
  }

  int depth() const { return device_ ? device_->depth() : 1; }

  template <class Work> void withDevice(Work work) const {
    try {
      work();
    } catch (const DeviceError& error) {
      failure_ = error.what() + std::string("; the cells are intact");
      device_.reset();
    }
  }

  void advanceOnDevice(std::int64_t generations) {
    if (!std::exchange(isUploaded_, true)) {
      secondsPerCopy_ = secondsFor([&] { device_->upload(host_->current()); });
    } else if (secondsAhead_ > std::max(stepsPerCopy * secondsPerCopy_, 1.0)) {
      download();
    }
    const double seconds = secondsFor([&] { device_->advance(generations); });
    ahead_ += generations;
    secondsAhead_ += seconds;
    if (generations == leaps_ * depth() && seconds < batchSeconds / 2) {
      leaps_ *= 2;
    } else {
      secondsPerGeneration_ = seconds / static_cast<double>(generations);
    }
  }

  void download() const {
    device_->download(host_->spare());
    host_->swap();
    ahead_ = 0;
    secondsAhead_ = 0;
  }

  /// Nothing if the host is the one to ask.
  std::optional<gpu::DeviceGrid::Survey> surveyed() const {
    std::optional<gpu::DeviceGrid::Survey> survey;
    if (ahead_ > 0 && device_) {
      withDevice([&] { survey = device_->survey(); });
    }
    return survey;
  }

  Engine& current() const {
    if (ahead_ > 0 && device_) {
      withDevice([&] { download(); });
    }
    const std::atomic<bool> never = false;
    while (ahead_ > 0) {
      ahead_ -= *host_->advance(ahead_, {never}).toInt64();
    }
    return *host_;
  }

  EngineSetup setup_;
  std::unique_ptr<BitEngine> host_;
  mutable std::optional<gpu::DeviceGrid> device_;
  mutable std::string failure_;
  mutable std::int64_t ahead_ = 0;
  mutable double secondsAhead_ = 0;
  bool isUploaded_ = false;
  double secondsPerCopy_ = 0;
  std::optional<double> secondsPerGeneration_;
  /// The launches in a batch.
  std::int64_t leaps_ = 1;
};

/// Starts on the host, and gives a GPU one trial. A device that fails is simply left.
class FastestEngine final : public GpuEngine {
public:
  FastestEngine(const EngineSetup& setup, Offers offers, double secondsBeforeTrial)
      : GpuEngine(setup, Coverage::Activity), offers_(std::move(offers)),
        secondsBeforeTrial_(secondsBeforeTrial) {}

  std::string_view name() const override { return isOpen() ? "gpu" : "dense"; }

  BigInt advance(const BigInt& max, const Stop& stop) override {
    try {
      // Short steps are mostly followed by a read, which a device would make slower.
      if (offers_ && max >= shortStep && spent_ + pace_ * max.toDouble() >= secondsBeforeTrial_) {
        openRealGpu();
      }
      if (isOpen()) {
        BigInt done = GpuEngine::advance(max, stop);
        if (done >= shortStep && pace_ > 0 && secondsPerGeneration() > pace_) {
          close();
        }
        return done;
      }
    } catch (const DeviceError&) {
      close();
    }
    BigInt done;
    const double seconds = secondsFor([&] { done = edited().advance(max, stop); });
    spent_ += seconds;
    pace_ = done > 0 ? seconds / done.toDouble() : pace_;
    return done;
  }

private:
  static constexpr int shortStep = 8;

  void openRealGpu() {
    const std::vector<Offer> all = std::exchange(offers_, nullptr)();
    const std::size_t chosen = setup().device.value_or(0);
    if (chosen < all.size() && all[chosen].gpu.isReal) {
      open(all, chosen);
    }
  }

  /// Null once the trial is over.
  Offers offers_;
  double secondsBeforeTrial_;
  /// The host's seconds in all, and for a generation.
  double spent_ = 0;
  double pace_ = 0;
};

} // namespace

std::vector<Gpu> listGpus() {
  std::vector<Gpu> list;
  for (const Offer& offer : gpu::offers()) {
    list.push_back(offer.gpu);
  }
  return list;
}

std::unique_ptr<Engine> makeGpuEngine(const EngineSetup& setup) {
  return makeGpuEngineAmong(setup, gpu::offers());
}

std::unique_ptr<Engine> makeGpuEngineAmong(const EngineSetup& setup,
                                           const std::vector<Offer>& all) {
  if (all.empty()) {
    throw DeviceError("no GPU was found: the gpu engine needs an OpenCL driver, or NVIDIA's driver "
                      "with NVRTC");
  }
  const std::size_t chosen = setup.device.value_or(0);
  if (chosen >= all.size()) {
    throw DeviceError(fmt::format("there is no device {}; petri info lists them, from 0 to {}",
                                  *setup.device, all.size() - 1));
  }
  auto engine = std::make_unique<GpuEngine>(setup);
  engine->open(all, chosen);
  return engine;
}

std::unique_ptr<Engine> makeFastestEngineAmong(const EngineSetup& setup, Offers offers,
                                               double secondsBeforeTrial) {
  return std::make_unique<FastestEngine>(setup, std::move(offers), secondsBeforeTrial);
}

std::unique_ptr<Engine> makeFastestBoundedEngine(const EngineSetup& setup) {
  // Starting a driver and compiling take about a second.
  constexpr double secondsBeforeTrial = 2;
  return setup.rule.family() == Rule::Family::Near && hasPlainSides(setup.grid) &&
                 gpu::mayHaveCard()
             ? makeFastestEngineAmong(setup, gpu::offers, secondsBeforeTrial)
             : makeActivityEngine(setup);
}

} // namespace petri
