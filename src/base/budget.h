#pragma once

#include <cstdint>
#include <memory>

namespace petri {

/// A memory limit, shared by all that hold one universe's cells at a time: the two engines between
/// which they move, or the copies that a picture is made from.
///
/// The system may refuse memory before the limit is reached. So a budget also keeps a *reserve*: a
/// block that is never touched, and is given back when the cells are to be saved.
class MemoryBudget {
public:
  explicit MemoryBudget(std::uint64_t limit) : limit_(limit) {}

  /// The user's own number, which is what a refusal quotes.
  std::uint64_t limit() const { return limit_; }

  /// Throws `std::bad_alloc` if the system refuses.
  void keepReserve() { reserveFor(toSave_); }
  void releaseReserve() {
    reserve_.reset();
    reserved_ = 0;
  }

private:
  friend class Claim;

  void reserveFor(std::uint64_t toSave);

  std::uint64_t limit_;
  std::uint64_t claimed_ = 0;
  /// What saving would take, and how much of a reserve there is for it.
  std::uint64_t toSave_ = 0;
  std::uint64_t reserved_ = 0;
  std::unique_ptr<char[]> reserve_; // NOLINT(*-avoid-c-arrays): a vector would touch it.
};

/// One holder's part of a budget. It only grows, as the memory that a process holds mostly does.
class Claim {
public:
  explicit Claim(std::shared_ptr<MemoryBudget> budget) : budget_(std::move(budget)) {}
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim() { budget_->claimed_ -= bytes_; }

  std::uint64_t limit() const { return budget_->limit_; }
  /// What the other claims leave for this one.
  std::uint64_t room() const {
    const std::uint64_t others = budget_->claimed_ - bytes_;
    return others < limit() ? limit() - others : 0;
  }

  /// Records that it holds that much, and would need `toSave` more to be saved. It does not check
  /// the limit, but throws `std::bad_alloc` if the reserve cannot be kept.
  void grow(std::uint64_t bytes, std::uint64_t toSave = 0) {
    if (bytes > bytes_) {
      enlarge(bytes, toSave);
    }
  }

private:
  void enlarge(std::uint64_t bytes, std::uint64_t toSave);

  std::shared_ptr<MemoryBudget> budget_;
  std::uint64_t bytes_ = 0;
};

} // namespace petri
